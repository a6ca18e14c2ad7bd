//! Moving a 3D vector towards another.

use super::Vec3;
use crate::math::damp::{Damping, Rate};
use crate::vector::motion;

impl Vec3 {
    /// Interpolates from `self` at 0 to `rhs` at 1, and extrapolates beyond them.
    #[doc(alias = "LerpUnclamped")]
    #[inline]
    #[must_use]
    pub fn lerp(self, rhs: Self, t: f32) -> Self {
        self * (1.0 - t) + rhs * t
    }

    /// Applies [`math::damp`](crate::math::damp) to each component.
    #[inline]
    #[must_use]
    pub fn damp(self, target: Self, sharpness: f32, dt: f32) -> Self {
        motion::damp(self, target, Damping::new(Rate::Sharpness, sharpness, dt))
    }

    /// Applies [`math::damp_half_life`](crate::math::damp_half_life) to each component.
    #[inline]
    #[must_use]
    pub fn damp_half_life(self, target: Self, half_life: f32, dt: f32) -> Self {
        motion::damp(self, target, Damping::new(Rate::HalfLife, half_life, dt))
    }
}
