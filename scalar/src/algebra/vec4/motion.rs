//! Moving a 4D vector towards another.

use super::Vec4;
use crate::algebra::vector::motion;
use crate::math;
use crate::motion::damp::{Damping, Rate};

impl Vec4 {
    /// Applies [`math::lerp`] to each component: `self` at 0, `rhs` at 1, and on beyond them.
    #[doc(alias = "LerpUnclamped")]
    #[inline]
    #[must_use]
    pub fn lerp(self, rhs: Self, t: f32) -> Self {
        self * (1.0 - t) + rhs * t
    }

    /// Applies [`math::lerp_clamped`] to each component.
    #[doc(alias = "Lerp")]
    #[inline]
    #[must_use]
    pub fn lerp_clamped(self, rhs: Self, t: f32) -> Self {
        self.lerp(rhs, math::saturate(t)).clamp(self.min(rhs), self.max(rhs))
    }

    /// Moves straight towards `target` by `max_distance`, and lands on it exactly once it is within
    /// reach. If `max_distance` is zero, negative or NaN, the result is `self`.
    #[doc(alias = "MoveTowards")]
    #[inline]
    #[must_use]
    pub fn move_towards(self, target: Self, max_distance: f32) -> Self {
        motion::move_towards(self, target, max_distance)
    }

    /// Applies [`math::damp()`] to each component.
    #[inline]
    #[must_use]
    pub fn damp(self, target: Self, sharpness: f32, dt: f32) -> Self {
        motion::damp(self, target, Damping::new(Rate::Sharpness, sharpness, dt))
    }

    /// Applies [`math::damp_half_life`] to each component.
    #[inline]
    #[must_use]
    pub fn damp_half_life(self, target: Self, half_life: f32, dt: f32) -> Self {
        motion::damp(self, target, Damping::new(Rate::HalfLife, half_life, dt))
    }
}
