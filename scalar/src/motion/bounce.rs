//! Bouncing off a plane.

use crate::{Plane, Vec3, math};

impl Vec3 {
    /// Keeps a ball at `self` in front of `plane`, and returns its position. Call it after a step.
    ///
    /// A ball that has sunk into the plane, however deep, is put back on it. If it was moving
    /// inwards, that part of `velocity` is reversed and scaled by `restitution`: 1 for a perfect
    /// bounce, and 0, a negative number or NaN for none. There is no friction. A ball whose
    /// position or radius is NaN is left alone.
    ///
    /// ```
    /// # use swathe_scalar::{Plane, Vec3};
    /// let floor = Plane { normal: Vec3::Y, d: 0.0 };
    /// let mut velocity = Vec3::new(1.0, -4.0, 0.0);
    /// let ball = Vec3::new(3.0, 0.25, 0.0).bounce(&mut velocity, floor, 0.5, 0.75);
    /// assert_eq!((ball, velocity), (Vec3::new(3.0, 0.5, 0.0), Vec3::new(1.0, 3.0, 0.0)));
    /// ```
    #[inline]
    #[must_use]
    pub fn bounce(self, velocity: &mut Self, plane: Plane, radius: f32, restitution: f32) -> Self {
        let depth = radius - plane.signed_distance(self);
        if depth > 0.0 {
            let outwards = velocity.dot(plane.normal);
            if outwards < 0.0 {
                *velocity -= plane.normal * (outwards * (math::max(restitution, 0.0) + 1.0));
            }
            self + plane.normal * depth
        } else {
            self
        }
    }
}
