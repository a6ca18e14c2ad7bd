//! The length of a 4D vector.

use super::Vec4;
use crate::algebra::vector::length;
use crate::algebra::vector::thresholds::UNIT_SLACK;

impl Vec4 {
    /// Returns the squared length.
    #[doc(alias = "sqrMagnitude")]
    #[inline]
    #[must_use]
    pub fn length_squared(self) -> f32 {
        self.dot(self)
    }

    /// Returns the length, within `2e-7` of itself, even where its square would leave `f32`.
    #[doc(alias = "magnitude")]
    #[inline]
    #[must_use]
    pub fn length(self) -> f32 {
        length::length(self)
    }

    /// Returns the squared distance to `rhs`.
    #[inline]
    #[must_use]
    pub fn distance_squared(self, rhs: Self) -> f32 {
        (self - rhs).length_squared()
    }

    /// Returns the distance to `rhs`: the [`length`](Self::length) of the difference.
    #[inline]
    #[must_use]
    pub fn distance(self, rhs: Self) -> f32 {
        (self - rhs).length()
    }

    /// Returns the unit vector in this direction, at any finite magnitude, within `3e-7` in each
    /// component. Zero gives zero, and a vector that is not finite gives one with a NaN.
    #[doc(alias = "normalized")]
    #[inline]
    #[must_use]
    pub fn normalize(self) -> Self {
        self.normalize_and_length().0
    }

    /// Returns both [`normalize`](Self::normalize) and [`length`](Self::length), for the price of
    /// one.
    #[inline]
    #[must_use]
    pub fn normalize_and_length(self) -> (Self, f32) {
        length::split(self, Self::ZERO)
    }

    /// Like [`normalize`](Self::normalize), but `None` if the vector is zero or not finite.
    #[inline]
    #[must_use]
    pub fn try_normalize(self) -> Option<Self> {
        length::try_normalize(self)
    }

    /// Like [`normalize`](Self::normalize), but `fallback` if the vector is zero or not finite.
    #[inline]
    #[must_use]
    pub fn normalize_or(self, fallback: Self) -> Self {
        self.try_normalize().unwrap_or(fallback)
    }

    /// Like [`normalize`](Self::normalize), but zero if the vector is not finite.
    #[inline]
    #[must_use]
    pub fn normalize_or_zero(self) -> Self {
        self.normalize_or(Self::ZERO)
    }

    /// Returns whether the length is within about `1e-4` of 1.
    #[inline]
    #[must_use]
    pub fn is_normalized(self) -> bool {
        (self.length_squared() - 1.0).abs() <= UNIT_SLACK
    }

    /// Returns the vector with its length held within `min..=max`, as [`math::clamp`] would.
    ///
    /// A vector within the limits keeps its bits, and any other is within `3e-7` of its new length.
    /// Zero has no direction and stays zero. A negative `max` counts as zero.
    ///
    /// [`math::clamp`]: crate::math::clamp
    #[inline]
    #[must_use]
    pub fn clamp_length(self, min: f32, max: f32) -> Self {
        length::clamp(self, min, max)
    }

    /// Like [`clamp_length`](Self::clamp_length), with only an upper limit.
    #[doc(alias = "ClampMagnitude")]
    #[inline]
    #[must_use]
    pub fn clamp_length_max(self, max: f32) -> Self {
        self.clamp_length(0.0, max)
    }

    /// Like [`clamp_length`](Self::clamp_length), with only a lower limit.
    #[inline]
    #[must_use]
    pub fn clamp_length_min(self, min: f32) -> Self {
        self.clamp_length(min, f32::INFINITY)
    }
}
