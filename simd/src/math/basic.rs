//! The operations that the other formulas are built from.

use swathe_scalar::shared::ROUNDER;

use crate::{IntLanes, Lanes};

/// [`math::min`](swathe_scalar::math::min) on each lane.
#[inline(always)]
#[must_use]
pub fn min<L: Lanes>(a: L, b: impl Into<L>) -> L {
    a.lesser(b.into())
}

/// [`math::max`](swathe_scalar::math::max) on each lane.
#[inline(always)]
#[must_use]
pub fn max<L: Lanes>(a: L, b: impl Into<L>) -> L {
    a.greater(b.into())
}

#[inline(always)]
pub(crate) fn nearest_integer<L: Lanes>(x: L) -> (L, L::Bits) {
    let shifted = x + ROUNDER;
    (shifted - ROUNDER, shifted.to_bits() - L::Bits::splat(ROUNDER.to_bits()))
}

#[inline(always)]
pub(crate) fn polynomial<L: Lanes, const N: usize>(x: L, coefficients: &[f32; N]) -> L {
    let mut sum = L::splat(coefficients[N - 1]);
    for &coefficient in coefficients[..N - 1].iter().rev() {
        sum = sum * x + coefficient;
    }
    sum
}
