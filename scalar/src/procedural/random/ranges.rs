//! From a random word to a number in a range.

use core::ops::Range;

use super::philox::Draw;
use crate::math;

/// 2^-24: the distance between the values of [`unit()`].
pub const UNIT_STEP: f32 = 1.0 / 16_777_216.0;

/// Maps a word's top 24 bits to `0..1`, exactly.
#[inline]
#[must_use]
pub fn unit(word: u32) -> f32 {
    (word >> 8) as f32 * UNIT_STEP
}

/// A half-open range of floats, prepared so that no range needs a branch.
#[derive(Clone, Copy, Debug)]
pub struct FloatRange {
    /// The start, over `scale`.
    pub start: f32,
    /// The width, over `scale`.
    pub width: f32,
    /// 2 if the width is too large for an `f32`, and otherwise 1.
    pub scale: f32,
    /// The largest value, which stands in for any that rounds up to the end.
    pub last: f32,
}

impl FloatRange {
    /// Prepares any range at all.
    #[inline]
    #[must_use]
    pub fn new(&Range { start, end }: &Range<f32>) -> Self {
        let (width, last) = (end - start, end.next_down());
        if width > 0.0 && width.is_finite() {
            Self { start, width, scale: 1.0, last }
        } else if !start.is_finite() || !end.is_finite() {
            Self { start: f32::NAN, width: 0.0, scale: 1.0, last }
        } else if width > 0.0 {
            Self { start: start * 0.5, width: end * 0.5 - start * 0.5, scale: 2.0, last }
        } else {
            Self { start, width: 0.0, scale: 1.0, last: start }
        }
    }

    /// Maps a word into the range.
    #[inline]
    #[must_use]
    pub fn pick(&self, word: u32) -> f32 {
        math::min(self.last, (self.start + self.width * unit(word)) * self.scale)
    }
}

/// Maps a draw's word to `0..count` without bias, by Lemire's method. A `count` of zero gives zero.
#[inline]
#[must_use]
pub fn below(count: u32, word: u32, draw: Draw) -> u32 {
    let product = u64::from(word) * u64::from(count);
    // Every surplus word fails this test, and few others do, so the division is seldom needed.
    if product as u32 >= count { (product >> 32) as u32 } else { below_checked(count, word, draw) }
}

/// A surplus word is replaced by one of the draw's own, so that no later draw moves. Each has
/// better than even odds of being accepted.
#[cold]
fn below_checked(count: u32, word: u32, draw: Draw) -> u32 {
    let surplus = surplus_words(count);
    let accept = |word: u32| {
        let product = u64::from(word) * u64::from(count);
        (product as u32 >= surplus).then_some((product >> 32) as u32)
    };
    accept(word).unwrap_or_else(|| draw.find_own_word(accept))
}

/// Returns how many of the 2^32 words are left over when they are shared among `count` values.
#[inline]
#[must_use]
pub fn surplus_words(count: u32) -> u32 {
    count.wrapping_neg().checked_rem(count).unwrap_or(0)
}
