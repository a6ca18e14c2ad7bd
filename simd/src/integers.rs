//! Integer operations that are built on the backends' primitives.

use crate::Lanes;
use crate::backend::picks;

/// Drops each lane's fraction. A lane that is not then an `i32` gets any bits.
#[inline(always)]
#[must_use]
pub fn truncate<L: Lanes>(x: L) -> L::Bits {
    x.truncated().to_bits()
}

/// Returns the low and the high half of each lane's product with `factor`.
#[inline(always)]
#[must_use]
pub fn wide_product<L: Lanes>(x: L::Bits, factor: u32) -> [L::Bits; 2] {
    crossed_product::<L>(cross::<L>(x), factor)
}

/// Like [`wide_product`], but cheaper, and with its results [`cross`]ed.
#[inline(always)]
pub(crate) fn crossed_product<L: Lanes>(x: L::Bits, factor: u32) -> [L::Bits; 2] {
    let [low, high] = L::from_bits(x).crossed_product(factor);
    [low.to_bits(), high.to_bits()]
}

/// Swaps the middle two lanes of each quad.
#[inline(always)]
pub(crate) fn cross<L: Lanes>(x: L::Bits) -> L::Bits {
    let lanes = L::from_bits(x);
    lanes.shuffle::<{ picks(0, 2, 1, 3) }>(lanes).to_bits()
}
