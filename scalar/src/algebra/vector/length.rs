//! Lengths and directions, at any finite magnitude.

use super::Vector;
use super::thresholds::MODERATE_PRODUCT;
use crate::math;
use crate::math::coefficients::{GROW, SHRINK, TINY_SQUARE};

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
#[inline]
pub(crate) fn moderate<V: Vector>(a: V, b: V) -> (V, V) {
    if MODERATE_PRODUCT.contains(&(a.dot(a) * b.dot(b))) {
        (a, b)
    } else {
        (split(a, V::ZERO).0, split(b, V::ZERO).0)
    }
}

/// Returns a number with the sign of the dot product, even where that would overflow or underflow.
#[inline]
pub(crate) fn alignment<V: Vector>(a: V, b: V) -> f32 {
    let (a, b) = moderate(a, b);
    a.dot(b)
}
