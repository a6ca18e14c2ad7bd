//! Logarithms.

use core::f32::consts::{FRAC_1_SQRT_2, LOG2_E};

use swathe_scalar::shared::{ALL_INTEGERS, LN_2_PARTS, LN_TAIL, LOG2_E_FRACTION};

use super::basic::polynomial;
use crate::{IntLanes, LaneMask, Lanes};

/// [`math::ln`](swathe_scalar::math::ln) on each lane.
#[inline(always)]
#[must_use]
pub fn ln<L: Lanes>(x: L) -> L {
    let (exponent, excess, tail) = split_log(x);
    exponent * LN_2_PARTS[0] + (excess + (tail + exponent * LN_2_PARTS[1]))
}

/// [`math::log2`](swathe_scalar::math::log2) on each lane.
#[inline(always)]
#[must_use]
pub fn log2<L: Lanes>(x: L) -> L {
    let (exponent, excess, tail) = split_log(x);
    exponent + (excess + (excess * LOG2_E_FRACTION + tail * LOG2_E))
}

#[inline(always)]
fn split_log<L: Lanes>(x: L) -> (L, L, L) {
    let (exponent, excess) = split_float(x);
    (exponent, excess, excess * excess * polynomial(excess, &LN_TAIL))
}

#[inline(always)]
fn split_float<L: Lanes>(x: L) -> (L, L) {
    if (x.cmpge(f32::MIN_POSITIVE) & x.cmplt(f32::INFINITY)).all() {
        return split_normal(x);
    }
    let subnormal = x.cmplt(f32::MIN_POSITIVE);
    let (exponent, excess) = split_normal(subnormal.select(x * ALL_INTEGERS, x));
    let exponent = x.cmpgt(0.0).select(exponent - subnormal.select(23.0, 0.0), f32::NAN);
    let exponent = x.cmpeq(f32::INFINITY).select(x, exponent);
    (x.cmpeq(0.0).select(f32::NEG_INFINITY, exponent), excess)
}

#[inline(always)]
fn split_normal<L: Lanes>(x: L) -> (L, L) {
    let lowest = L::splat(FRAC_1_SQRT_2).to_bits();
    let bits = x.to_bits() + (L::splat(1.0).to_bits() - lowest);
    let mantissa = L::from_bits((bits & L::Bits::splat(0x7f_ffff)) + lowest);
    ((bits >> 23).signed_to_float() - 127.0, mantissa - 1.0)
}
