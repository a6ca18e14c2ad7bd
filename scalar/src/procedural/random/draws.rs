//! The distributions. Each method makes one draw, whatever its arguments.

use core::ops::Range;

use super::color::{HsvRanges, Palette};
use super::ranges::{FloatRange, below, unit};
use super::{Random, shapes};
use crate::{Quat, Vec2, Vec3, Vec4};

impl Random {
    /// Draws 32 bits.
    #[inline]
    #[must_use]
    pub fn next_u32(&mut self) -> u32 {
        self.word()
    }

    /// Draws 64 bits.
    #[inline]
    #[must_use]
    pub fn next_u64(&mut self) -> u64 {
        let [low, high, ..] = self.block();
        u64::from(high) << 32 | u64::from(low)
    }

    /// Draws a multiple of 2^-24 from `0..1`. It is never 1.
    #[doc(alias = "value")]
    #[inline]
    #[must_use]
    pub fn next_f32(&mut self) -> f32 {
        unit(self.word())
    }

    /// Draws from a half-open range: one of 2^24 evenly spaced values, rounded, and never the end.
    ///
    /// An empty or reversed range gives its start. A bound that is infinite or NaN gives NaN.
    #[doc(alias = "Range")]
    #[inline]
    #[must_use]
    pub fn range_f32(&mut self, range: Range<f32>) -> f32 {
        FloatRange::new(&range).pick(self.word())
    }

    /// Draws from a half-open range, with exactly the same odds for every value.
    ///
    /// An empty or reversed range gives its start.
    #[inline]
    #[must_use]
    pub fn range_u32(&mut self, range: Range<u32>) -> u32 {
        let draw = self.next;
        range.start + below(range.end.saturating_sub(range.start), self.word(), draw)
    }

    /// Like [`range_u32`](Self::range_u32), for signed integers.
    #[doc(alias = "Range")]
    #[inline]
    #[must_use]
    pub fn range_i32(&mut self, range: Range<i32>) -> i32 {
        let count = if range.is_empty() { 0 } else { range.end.abs_diff(range.start) };
        range.start.wrapping_add_unsigned(self.range_u32(0..count))
    }

    /// Returns true with the given probability, rounded up to a multiple of 2^-24.
    ///
    /// It is never true for zero, less or NaN, and always true for 1 or more.
    #[inline]
    #[must_use]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.next_f32() < probability
    }

    /// Draws a direction in the plane, uniformly. Its length is within 2e-7 of 1.
    #[inline]
    #[must_use]
    pub fn on_unit_circle(&mut self) -> Vec2 {
        shapes::on_unit_circle(self.block())
    }

    /// Draws a point of the unit disc, uniformly by area. Its length is below `1 + 2e-7`.
    #[doc(alias = "insideUnitCircle")]
    #[inline]
    #[must_use]
    pub fn in_unit_circle(&mut self) -> Vec2 {
        shapes::in_unit_circle(self.block())
    }

    /// Draws a direction in space, uniformly. Its length is within 2e-7 of 1.
    #[doc(alias = "onUnitSphere")]
    #[inline]
    #[must_use]
    pub fn on_unit_sphere(&mut self) -> Vec3 {
        shapes::on_unit_sphere(self.block())
    }

    /// Draws a point of the unit ball, uniformly by volume. Its length is below `1 + 2e-7`.
    #[doc(alias = "insideUnitSphere")]
    #[inline]
    #[must_use]
    pub fn in_unit_sphere(&mut self) -> Vec3 {
        shapes::in_unit_sphere(self.block())
    }

    /// Draws a rotation, with no orientation likelier than another. Its length is within 2e-7 of 1.
    #[doc(alias = "rotationUniform")]
    #[inline]
    #[must_use]
    pub fn rotation(&mut self) -> Quat {
        shapes::rotation(self.block())
    }

    /// Draws each of hue, saturation, value and alpha as [`range_f32`](Self::range_f32) would, and
    /// returns red, green, blue and alpha. No gamma is applied.
    #[doc(alias = "ColorHSV")]
    #[inline]
    #[must_use]
    pub fn color_hsv(&mut self, ranges: &HsvRanges) -> Vec4 {
        Palette::new(ranges).pick(self.block())
    }
}
