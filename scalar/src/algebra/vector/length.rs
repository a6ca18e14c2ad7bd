//! Lengths and directions, at any finite magnitude.

use super::Vector;
use super::thresholds::{MODERATE_PRODUCT, UNIT_SLACK};
use crate::math::coefficients::{GROW, SHRINK, TINY_SQUARE};
use crate::{Vec2, Vec3, Vec4, math};

macro_rules! length_methods {
    ($($vector:ident),+) => {$(
        impl $vector {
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
                length(self)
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
                split(self, Self::ZERO)
            }

            /// Like [`normalize`](Self::normalize), but `None` if the vector is zero or not finite.
            #[inline]
            #[must_use]
            pub fn try_normalize(self) -> Option<Self> {
                try_normalize(self)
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
            #[inline]
            #[must_use]
            pub fn clamp_length(self, min: f32, max: f32) -> Self {
                clamp(self, min, max)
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
    )+};
}

length_methods!(Vec2, Vec3, Vec4);

/// Returns whether a number that is not negative has neither underflowed nor overflowed.
#[inline]
pub(crate) fn is_ordinary(size: f32) -> bool {
    // As bits, the range takes one comparison.
    (TINY_SQUARE.to_bits()..f32::INFINITY.to_bits()).contains(&size.to_bits())
}

/// Returns the power of two that makes a vector safe to square, given a square that was not, and
/// its reciprocal.
#[cold]
#[inline]
fn rescue_scale(square: f32) -> (f32, f32) {
    if square < TINY_SQUARE { (GROW, 1.0 / GROW) } else { (SHRINK, 1.0 / SHRINK) }
}

/// Returns the direction of `vector`, or `if_zero`, and its length.
#[inline]
pub(crate) fn split<V: Vector>(vector: V, if_zero: V) -> (V, f32) {
    let square = vector.dot(vector);
    if is_ordinary(square) {
        let length = math::sqrt(square);
        return (vector * (1.0 / length), length);
    }
    let (scale, unscale) = rescue_scale(square);
    let scaled = vector * scale;
    let length = math::sqrt(scaled.dot(scaled));
    (if length == 0.0 { if_zero } else { scaled * (1.0 / length) }, length * unscale)
}

#[inline]
pub(crate) fn length<V: Vector>(vector: V) -> f32 {
    split(vector, V::ZERO).1
}

#[inline]
pub(crate) fn try_normalize<V: Vector>(vector: V) -> Option<V> {
    let (direction, length) = split(vector, V::ZERO);
    let usable = is_ordinary(vector.dot(vector)) || (length > 0.0 && vector.all(f32::is_finite));
    usable.then_some(direction)
}

#[inline]
pub(crate) fn clamp<V: Vector>(vector: V, min: f32, max: f32) -> V {
    let length = length(vector);
    let allowed = math::max(0.0, math::clamp(length, min, max));
    // Within the limits the ratio is exactly 1, so that case needs no branch.
    let ratio = allowed / length;
    if is_ordinary(length) && is_ordinary(ratio) {
        vector * ratio
    } else if allowed == length {
        vector
    } else {
        split(vector, V::ZERO).0 * allowed
    }
}

/// Returns two vectors in the same directions whose products can be squared safely.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn moderate<V: Vector>(a: V, b: V) -> (V, V) {
    if MODERATE_PRODUCT.contains(&(a.dot(a) * b.dot(b))) {
        (a, b)
    } else {
        (direction(a), direction(b))
    }
}

/// Returns what [`split`] does for a direction, but by one path for all magnitudes. That is little
/// enough work for the compiler to vectorise a caller's loop.
#[cfg_attr(not(debug_assertions), inline(always))]
fn direction<V: Vector>(vector: V) -> V {
    let square = vector.dot(vector);
    let scale = if square < TINY_SQUARE {
        GROW
    } else if square < f32::INFINITY {
        1.0
    } else {
        SHRINK
    };
    let scaled = vector * scale;
    let length = math::sqrt(scaled.dot(scaled));
    if length == 0.0 { V::ZERO } else { scaled * (1.0 / length) }
}

/// Returns a number with the sign of the dot product, even where that would overflow or underflow.
#[inline]
pub(crate) fn alignment<V: Vector>(a: V, b: V) -> f32 {
    let (a, b) = moderate(a, b);
    a.dot(b)
}

/// Returns what turns a dot product with `direction` into a multiple of it: one over its squared length.
///
/// It is exactly 1 for a direction that is normalized, so that rounding in its length changes no result, and for
/// one too short or too long to square.
#[inline]
pub(crate) fn per_square<V: Vector>(direction: V) -> f32 {
    let square = direction.dot(direction);
    if (square - 1.0).abs() > UNIT_SLACK && is_ordinary(square) { 1.0 / square } else { 1.0 }
}
