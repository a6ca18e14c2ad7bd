//! Colours from ranges of hue, saturation and value.

use swathe_scalar::shared::Palette;

use super::philox::BlockxN;
use super::ranges::pick_float;
use crate::{Lanes, Vec4xN, math};

/// [`Palette::pick`] on each lane.
#[inline(always)]
#[must_use]
pub fn pick_color<L: Lanes>(Palette(ranges): &Palette, words: BlockxN<L>) -> Vec4xN<L> {
    let hue = pick_float::<L>(&ranges[0], words[0]);
    let saturation = math::saturate(pick_float::<L>(&ranges[1], words[1]));
    let value = pick_float::<L>(&ranges[2], words[2]);
    let sixths = (hue - math::floor(hue)) * 6.0;
    Vec4xN::new(
        channel(value, saturation, L::splat(2.0) - (sixths - 3.0).abs()),
        channel(value, saturation, (sixths - 2.0).abs() - 1.0),
        channel(value, saturation, (sixths - 4.0).abs() - 1.0),
        pick_float(&ranges[3], words[3]),
    )
}

#[inline(always)]
fn channel<L: Lanes>(value: L, saturation: L, lack: L) -> L {
    value * (L::splat(1.0) - saturation * math::saturate(lack))
}
