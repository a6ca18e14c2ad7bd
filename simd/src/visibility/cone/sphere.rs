//! A packet of spheres against a cone.

use swathe_scalar::Cone;
use swathe_scalar::shared::{ConeTest, SAFE_SQUARE, SHRINK, TOUCH_SLACK, cone_test};

use crate::{LaneMask, Lanes, SpherexN, Vec3xN, math};

impl<L: Lanes> SpherexN<L> {
    /// [`Cone::overlaps_sphere`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_in_cone(self, cone: &Cone) -> L::Mask {
        let test = cone_test(cone);
        let offset = self.center - test.apex;
        let safe = is_safe(offset, self.radius);
        let mut touching = touches(test, offset, self.radius, 1.0);
        if !safe.all() {
            touching &= safe;
            // Shrinking makes slow subnormals of the other lanes, so it is not done for NaN.
            if (!safe & self.center.extend(self.radius).is_finite()).any() {
                let (offset, radius) =
                    (self.center * SHRINK - test.apex * SHRINK, self.radius * SHRINK);
                touching |= !safe & is_safe(offset, radius) & touches(test, offset, radius, SHRINK);
            }
        }
        touching & self.radius.cmpge(0.0)
    }
}

#[inline(always)]
fn is_safe<L: Lanes>(offset: Vec3xN<L>, radius: L) -> L::Mask {
    (offset.length_squared() + radius * radius).cmplt(SAFE_SQUARE)
}

#[inline(always)]
fn touches<L: Lanes>(test: &ConeTest, offset: Vec3xN<L>, radius: L, scale: f32) -> L::Mask {
    let (range, radius) = (L::splat(test.reach * scale), radius * TOUCH_SLACK);
    let axis = Vec3xN::splat(test.axis);
    let along = offset.dot(axis);
    let across = offset.cross(axis).length_squared().sqrt();
    let past_side = across * test.cos - along * test.sin;
    let down_side = along * test.cos + across * test.sin;
    let past_ends = down_side - math::clamp(down_side, 0.0, range);

    let near_apex = math::min(L::splat(Cone::APEX_RADIUS * scale), range);
    let furthest = radius + past_side.cmple(0.0).select(range, near_apex);
    offset.length_squared().cmple(furthest * furthest)
        | (past_side * past_side + past_ends * past_ends).cmple(radius * radius)
}
