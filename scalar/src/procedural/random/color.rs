//! Colours from ranges of hue, saturation and value.

use core::ops::Range;

use super::ranges::FloatRange;
use crate::{Vec4, math};

/// The ranges that [`Random::color_hsv`](super::Random::color_hsv) draws from.
///
/// An empty range, such as `1.0..1.0`, fixes that part. The default is every opaque colour.
///
/// ```
/// # use swathe_scalar::{HsvRanges, Random};
/// let reds = HsvRanges { hue: -0.05..0.05, value: 1.0..1.0, ..HsvRanges::default() };
/// assert_eq!(Random::new(1).color_hsv(&reds).x, 1.0);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct HsvRanges {
    /// In turns, which wrap: 0 is red, a third is green and two thirds are blue.
    pub hue: Range<f32>,
    /// From 0 for grey to 1 for a pure colour. A draw outside that is clamped.
    pub saturation: Range<f32>,
    /// The brightest channel. It may exceed 1.
    pub value: Range<f32>,
    /// The fourth channel.
    pub alpha: Range<f32>,
}

impl Default for HsvRanges {
    #[inline]
    fn default() -> Self {
        Self { hue: 0.0..1.0, saturation: 0.0..1.0, value: 0.0..1.0, alpha: 1.0..1.0 }
    }
}

/// [`HsvRanges`], prepared, in the order of its fields.
#[derive(Clone, Copy, Debug)]
pub struct Palette(pub [FloatRange; 4]);

impl Palette {
    /// Prepares each range.
    #[inline]
    #[must_use]
    pub fn new(HsvRanges { hue, saturation, value, alpha }: &HsvRanges) -> Self {
        Self([hue, saturation, value, alpha].map(FloatRange::new))
    }

    /// Maps a block to red, green, blue and alpha.
    #[inline]
    #[must_use]
    pub fn pick(&self, words: [u32; 4]) -> Vec4 {
        let [hue, saturation, value, alpha] = core::array::from_fn(|i| self.0[i].pick(words[i]));
        let sixths = (hue - math::floor(hue)) * 6.0;
        let saturation = math::saturate(saturation);
        let channel = |lack: f32| value * (1.0 - saturation * math::saturate(lack));
        Vec4::new(
            channel(2.0 - (sixths - 3.0).abs()),
            channel((sixths - 2.0).abs() - 1.0),
            channel((sixths - 4.0).abs() - 1.0),
            alpha,
        )
    }
}
