//! The lengths of 3D vectors.

use swathe_scalar::Vec3;
use swathe_scalar::shared::UNIT_SLACK;

use super::Vec3xN;
use crate::Lanes;
use crate::algebra::vector::length;

impl<L: Lanes> Vec3xN<L> {
    /// [`Vec3::length_squared`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn length_squared(self) -> L {
        self.dot(self)
    }

    /// [`Vec3::length`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn length(self) -> L {
        length::length(self)
    }

    /// [`Vec3::distance_squared`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn distance_squared(self, rhs: Self) -> L {
        (self - rhs).length_squared()
    }

    /// [`Vec3::distance`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn distance(self, rhs: Self) -> L {
        (self - rhs).length()
    }

    /// [`Vec3::normalize`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn normalize(self) -> Self {
        self.normalize_and_length().0
    }

    /// [`Vec3::normalize_and_length`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn normalize_and_length(self) -> (Self, L) {
        length::split(self, Vec3::ZERO.into())
    }

    /// [`Vec3::try_normalize`] on each lane. The mask holds the lanes that are `Some`.
    #[inline(always)]
    #[must_use]
    pub fn try_normalize(self) -> (Self, L::Mask) {
        length::try_normalize(self)
    }

    /// [`Vec3::normalize_or`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn normalize_or(self, fallback: Self) -> Self {
        let (direction, usable) = self.try_normalize();
        Self::select(usable, direction, fallback)
    }

    /// [`Vec3::normalize_or_zero`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn normalize_or_zero(self) -> Self {
        self.normalize_or(Vec3::ZERO.into())
    }

    /// [`Vec3::is_normalized`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_normalized(self) -> L::Mask {
        (self.length_squared() - 1.0).abs().cmple(UNIT_SLACK)
    }

    /// [`Vec3::clamp_length`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn clamp_length(self, min: impl Into<L>, max: impl Into<L>) -> Self {
        length::clamp(self, min.into(), max.into())
    }

    /// [`Vec3::clamp_length_max`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn clamp_length_max(self, max: impl Into<L>) -> Self {
        self.clamp_length(0.0, max)
    }

    /// [`Vec3::clamp_length_min`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn clamp_length_min(self, min: impl Into<L>) -> Self {
        self.clamp_length(min, f32::INFINITY)
    }
}
