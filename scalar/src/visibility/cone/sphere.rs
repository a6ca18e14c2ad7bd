//! Spheres against a cone.

use super::{Cone, ConeTest};
use crate::math::coefficients::SHRINK;
use crate::{Sphere, Vec3, math};

/// Rounding must not part a sphere from a cone that it touches, so lengths grow by this factor.
pub const TOUCH_SLACK: f32 = 1.0 + 16.0 * f32::EPSILON;
/// Below this sum of squares, no square in the test of a sphere overflows.
pub const SAFE_SQUARE: f32 = 1e38;

impl Cone {
    /// Returns whether some of `sphere` is in the cone, as for the things that a spot light may
    /// light. The test is exact at the apex, the rim and the round far end, and for any half-angle.
    ///
    /// Touching counts. A sphere is outside once the gap is `6e-6` of the sum of its radius and its
    /// distance from the apex. One that is empty or not finite is outside.
    ///
    /// ```
    /// # use swathe_scalar::{Cone, Sphere, Vec3};
    /// let light = Cone::new(Vec3::ZERO, Vec3::Z, 0.5, 10.0)?;
    /// assert!(light.overlaps_sphere(Sphere::new(Vec3::Z * 11.0, 1.0)));
    /// assert!(!light.overlaps_sphere(Sphere::new(Vec3::Z * -2.0, 1.9)));
    /// # Ok::<(), swathe_scalar::ConeError>(())
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn overlaps_sphere(&self, Sphere { center, radius }: Sphere) -> bool {
        let offset = center - self.test.apex;
        let touches = if is_safe(offset, radius) {
            self.test.touches(offset, radius, 1.0)
        } else {
            self.test.touches_distant(center.x, center.y, center.z, radius)
        };
        touches & (radius >= 0.0)
    }
}

#[inline(always)]
fn is_safe(offset: Vec3, radius: f32) -> bool {
    offset.length_squared() + radius * radius < SAFE_SQUARE
}

impl ConeTest {
    #[cold]
    fn touches_distant(&self, x: f32, y: f32, z: f32, radius: f32) -> bool {
        let (offset, radius) = (Vec3::new(x, y, z) * SHRINK - self.apex * SHRINK, radius * SHRINK);
        is_safe(offset, radius) && self.touches(offset, radius, SHRINK)
    }

    /// Works in the plane through the axis and the centre, with the cone at `scale`.
    #[inline(always)]
    fn touches(&self, offset: Vec3, radius: f32, scale: f32) -> bool {
        let (range, radius) = (self.reach * scale, radius * TOUCH_SLACK);
        let along = offset.dot(self.axis);
        let across = math::sqrt(offset.cross(self.axis).length_squared());
        let past_side = across * self.cos - along * self.sin;
        let down_side = along * self.cos + across * self.sin;
        let past_ends = down_side - math::clamp(down_side, 0.0, range);

        let near_apex = math::min(Cone::APEX_RADIUS * scale, range);
        let furthest = radius + if past_side <= 0.0 { range } else { near_apex };
        (offset.length_squared() <= furthest * furthest)
            | (past_side * past_side + past_ends * past_ends <= radius * radius)
    }
}
