//! The lengths of 4D vectors.

use swathe_scalar::Vec4;
use swathe_scalar::shared::UNIT_SLACK;

use super::Vec4xN;
use crate::Lanes;
use crate::algebra::vector::length;

impl<L: Lanes> Vec4xN<L> {
    /// [`Vec4::length_squared`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn length_squared(self) -> L {
        self.dot(self)
    }

    /// [`Vec4::length`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn length(self) -> L {
        length::length(self)
    }

    /// [`Vec4::distance_squared`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn distance_squared(self, rhs: Self) -> L {
        (self - rhs).length_squared()
    }

    /// [`Vec4::distance`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn distance(self, rhs: Self) -> L {
        (self - rhs).length()
    }

    /// [`Vec4::normalize`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn normalize(self) -> Self {
        self.normalize_and_length().0
    }

    /// [`Vec4::normalize_and_length`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn normalize_and_length(self) -> (Self, L) {
        length::split(self, Vec4::ZERO.into())
    }

    /// [`Vec4::try_normalize`] on each lane. The mask holds the lanes that are `Some`.
    #[inline(always)]
    #[must_use]
    pub fn try_normalize(self) -> (Self, L::Mask) {
        length::try_normalize(self)
    }

    /// [`Vec4::normalize_or`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn normalize_or(self, fallback: Self) -> Self {
        let (direction, usable) = self.try_normalize();
        Self::select(usable, direction, fallback)
    }

    /// [`Vec4::normalize_or_zero`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn normalize_or_zero(self) -> Self {
        self.normalize_or(Vec4::ZERO.into())
    }

    /// [`Vec4::is_normalized`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_normalized(self) -> L::Mask {
        (self.length_squared() - 1.0).abs().cmple(UNIT_SLACK)
    }

    /// [`Vec4::clamp_length`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn clamp_length(self, min: impl Into<L>, max: impl Into<L>) -> Self {
        length::clamp(self, min.into(), max.into())
    }

    /// [`Vec4::clamp_length_max`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn clamp_length_max(self, max: impl Into<L>) -> Self {
        self.clamp_length(0.0, max)
    }

    /// [`Vec4::clamp_length_min`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn clamp_length_min(self, min: impl Into<L>) -> Self {
        self.clamp_length(min, f32::INFINITY)
    }
}
