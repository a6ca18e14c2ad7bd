//! The operations that the other formulas are built from.

use swathe_scalar::shared::{APPROXIMATE, ROUNDER};

use crate::{IntLanes, LaneMask, Lanes};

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

/// [`math::clamp`](swathe_scalar::math::clamp) on each lane.
#[inline(always)]
#[must_use]
pub fn clamp<L: Lanes>(x: L, low: impl Into<L>, high: impl Into<L>) -> L {
    min(high.into(), max(low.into(), x))
}

/// [`math::saturate`](swathe_scalar::math::saturate) on each lane.
#[inline(always)]
#[must_use]
pub fn saturate<L: Lanes>(x: L) -> L {
    clamp(x, 0.0, 1.0)
}

/// [`math::sign`](swathe_scalar::math::sign) on each lane.
#[inline(always)]
#[must_use]
pub fn sign<L: Lanes>(x: L) -> L {
    x.cmpge(0.0).select(1.0, x.cmplt(0.0).select(-1.0, x))
}

/// [`math::approximately`](swathe_scalar::math::approximately) on each lane.
#[inline(always)]
#[must_use]
pub fn approximately<L: Lanes>(a: L, b: impl Into<L>) -> L::Mask {
    let b = b.into();
    a.cmpeq(b) | (a - b).abs().cmplt(max(max(a.abs(), b.abs()) * APPROXIMATE, f32::MIN_POSITIVE))
}

/// [`math::abs_diff_eq`](swathe_scalar::math::abs_diff_eq) on each lane.
#[inline(always)]
#[must_use]
pub fn abs_diff_eq<L: Lanes>(a: L, b: impl Into<L>, max_abs_diff: impl Into<L>) -> L::Mask {
    (a - b.into()).abs().cmple(max_abs_diff)
}

/// [`math::sqrt`](swathe_scalar::math::sqrt) on each lane.
#[inline(always)]
#[must_use]
pub fn sqrt<L: Lanes>(x: L) -> L {
    x.sqrt()
}

/// [`f32::copysign`] on each lane.
#[inline(always)]
pub(crate) fn copysign<L: Lanes>(size: L, sign: L) -> L {
    flip_sign(size.abs(), sign.to_bits())
}

/// Negates the lanes in which the top bit of `sign` is set.
#[inline(always)]
pub(crate) fn flip_sign<L: Lanes>(x: L, sign: L::Bits) -> L {
    L::from_bits(x.to_bits() ^ (sign & L::Bits::splat(1 << 31)))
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
