//! Lengths and directions, at any finite magnitude.

use super::Vector;
use crate::math;
use crate::math::coefficients::{GROW, SHRINK, TINY_SQUARE};

/// How far from 1 the squared length of a "normalized" vector may be.
pub const UNIT_SLACK: f32 = 2e-4;

/// Returns whether a squared length has neither underflowed nor overflowed.
#[inline]
pub(crate) fn is_ordinary(square: f32) -> bool {
    // As bits, the range takes one comparison.
    (TINY_SQUARE.to_bits()..f32::INFINITY.to_bits()).contains(&square.to_bits())
}

/// Returns the power of two that makes a vector safe to square, given a square that was not.
#[cold]
#[inline]
fn rescue_scale(square: f32) -> f32 {
    if square < TINY_SQUARE { GROW } else { SHRINK }
}

/// A vector times a power of two that makes it safe to square.
#[derive(Clone, Copy)]
pub(crate) struct Scaled<V> {
    pub vector: V,
    /// The squared length of `vector`: ordinary, unless that is zero or not finite.
    pub square: f32,
    pub scale: f32,
}

impl<V: Vector> Scaled<V> {
    #[inline]
    pub fn new(vector: V) -> Self {
        let square = vector.dot(vector);
        if is_ordinary(square) {
            return Self { vector, square, scale: 1.0 };
        }
        let scale = rescue_scale(square);
        let vector = vector * scale;
        Self { vector, square: vector.dot(vector), scale }
    }

    #[inline]
    fn direction(self) -> V {
        self.vector * (1.0 / math::sqrt(self.square))
    }
}

#[inline]
pub(crate) fn length<V: Vector>(vector: V) -> f32 {
    let Scaled { square, scale, .. } = Scaled::new(vector);
    if scale == 1.0 { math::sqrt(square) } else { math::sqrt(square) / scale }
}

#[inline]
pub(crate) fn normalize<V: Vector>(vector: V, if_zero: V) -> V {
    let scaled = Scaled::new(vector);
    if scaled.scale != 1.0 && scaled.square == 0.0 { if_zero } else { scaled.direction() }
}

#[inline]
pub(crate) fn try_normalize<V: Vector>(vector: V) -> Option<V> {
    let scaled = Scaled::new(vector);
    is_ordinary(scaled.square).then(|| scaled.direction())
}
