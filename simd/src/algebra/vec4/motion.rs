//! Moving 4D vectors towards others.

#[cfg(doc)]
use swathe_scalar::Vec4;
use swathe_scalar::shared::Rate;

use super::Vec4xN;
use crate::algebra::vector::motion;
use crate::{Lanes, math};

impl<L: Lanes> Vec4xN<L> {
    /// [`Vec4::lerp`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn lerp(self, rhs: Self, t: impl Into<L>) -> Self {
        let t = t.into();
        self * (L::splat(1.0) - t) + rhs * t
    }

    /// [`Vec4::lerp_clamped`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn lerp_clamped(self, rhs: Self, t: impl Into<L>) -> Self {
        self.lerp(rhs, math::saturate(t.into())).clamp(self.min(rhs), self.max(rhs))
    }

    /// [`Vec4::move_towards`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn move_towards(self, target: Self, max_distance: impl Into<L>) -> Self {
        motion::move_towards(self, target, max_distance.into())
    }

    /// [`Vec4::damp`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn damp(self, target: Self, sharpness: impl Into<L>, dt: impl Into<L>) -> Self {
        motion::damp(self, target, Rate::Sharpness, sharpness.into(), dt.into())
    }

    /// [`Vec4::damp_half_life`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn damp_half_life(self, target: Self, half_life: impl Into<L>, dt: impl Into<L>) -> Self {
        motion::damp(self, target, Rate::HalfLife, half_life.into(), dt.into())
    }
}
