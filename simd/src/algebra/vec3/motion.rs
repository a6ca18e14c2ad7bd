//! Moving 3D vectors towards others.

#[cfg(doc)]
use swathe_scalar::Vec3;
use swathe_scalar::shared::Rate;

use super::Vec3xN;
use crate::algebra::vector::motion;
use crate::{Lanes, math};

impl<L: Lanes> Vec3xN<L> {
    /// [`Vec3::lerp`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn lerp(self, rhs: Self, t: impl Into<L>) -> Self {
        let t = t.into();
        self * (L::splat(1.0) - t) + rhs * t
    }

    /// [`Vec3::lerp_clamped`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn lerp_clamped(self, rhs: Self, t: impl Into<L>) -> Self {
        self.lerp(rhs, math::saturate(t.into())).clamp(self.min(rhs), self.max(rhs))
    }

    /// [`Vec3::move_towards`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn move_towards(self, target: Self, max_distance: impl Into<L>) -> Self {
        motion::move_towards(self, target, max_distance.into())
    }

    /// [`Vec3::damp`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn damp(self, target: Self, sharpness: impl Into<L>, dt: impl Into<L>) -> Self {
        motion::damp(self, target, Rate::Sharpness, sharpness.into(), dt.into())
    }

    /// [`Vec3::damp_half_life`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn damp_half_life(self, target: Self, half_life: impl Into<L>, dt: impl Into<L>) -> Self {
        motion::damp(self, target, Rate::HalfLife, half_life.into(), dt.into())
    }
}
