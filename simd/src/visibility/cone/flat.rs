//! A packet of points against a flattened cone.

use swathe_scalar::shared::{ConeTest, SHRINK, cone_test, flat_cone_across};
use swathe_scalar::{Cone, FlatCone};

use crate::{LaneMask, Lanes, Vec2xN, Vec3xN, math};

impl<L: Lanes> Vec3xN<L> {
    /// [`FlatCone::contains`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_in_flat_cone(self, cone: &FlatCone) -> L::Mask {
        let test = cone_test(cone.level_cone());
        let ground = on_ground(cone, self - test.apex);
        let distance_squared = ground.length_squared();
        let at_apex = distance_squared.cmple(test.apex_radius_squared);
        let in_range = distance_squared.cmple(test.reach * test.reach);
        let inside = in_range & (at_apex | faces(test, ground));
        let safe = distance_squared.cmplt(f32::INFINITY);
        if safe.all() {
            return inside;
        }
        // Shrinking makes slow subnormals of the other lanes, so it is not done for NaN.
        if (safe | !self.is_finite()).all() {
            return safe & inside;
        }

        let ground = on_ground(cone, self * SHRINK - test.apex * SHRINK);
        let distance = ground.length();
        let at_apex = distance.cmple(Cone::APEX_RADIUS * SHRINK);
        let in_range = distance.cmple(math::min(L::splat(test.reach * SHRINK), f32::MAX));
        (safe & inside) | (!safe & in_range & (at_apex | faces(test, ground)))
    }
}

#[inline(always)]
fn on_ground<L: Lanes>(cone: &FlatCone, offset: Vec3xN<L>) -> Vec2xN<L> {
    let along = offset.dot(Vec3xN::splat(cone.level_cone().axis()));
    Vec2xN::new(along, offset.dot(Vec3xN::splat(flat_cone_across(cone))).abs())
}

#[inline(always)]
fn faces<L: Lanes>(test: &ConeTest, ground: Vec2xN<L>) -> L::Mask {
    (ground.y * test.cos).cmple(ground.x * test.sin)
}
