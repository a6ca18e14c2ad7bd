//! Exponentials.

use core::f32::consts::LOG2_E;

use swathe_scalar::shared::{
    EXP_TAIL, EXP2_TAIL, EXTREME_EXPONENT, FULL_DECAY, LN_2_PARTS, ORDINARY_EXPONENT,
};

use super::basic::{clamp, min, nearest_integer, polynomial};
use crate::{IntLanes, LaneMask, Lanes};

/// [`math::exp`](swathe_scalar::math::exp) on each lane.
#[inline(always)]
#[must_use]
pub fn exp<L: Lanes>(x: L) -> L {
    if is_extreme(x) { scale_by_halves(split_exp(limit(x))) } else { scale(split_exp(x)) }
}

/// [`math::exp2`](swathe_scalar::math::exp2) on each lane.
#[inline(always)]
#[must_use]
pub fn exp2<L: Lanes>(x: L) -> L {
    if is_extreme(x) { scale_by_halves(split_exp2(limit(x))) } else { scale(split_exp2(x)) }
}

#[inline(always)]
pub(crate) fn decayed_fraction<L: Lanes>(x: L) -> L {
    decay(min(x, FULL_DECAY)).0
}

#[inline(always)]
pub(crate) fn decay<L: Lanes>(x: L) -> (L, L) {
    let (exponent, rest) = reduce(-x);
    let excess = rest + rest * rest * polynomial(rest, &EXP_TAIL);
    let scale = power_of_two::<L>(exponent);
    ((L::splat(1.0) - scale) - scale * excess, scale + scale * excess)
}

/// NaN counts, since [`scale`] would turn it into a number.
#[inline(always)]
fn is_extreme<L: Lanes>(x: L) -> bool {
    !x.abs().cmple(ORDINARY_EXPONENT).all()
}

#[inline(always)]
fn limit<L: Lanes>(x: L) -> L {
    clamp(x, -EXTREME_EXPONENT, EXTREME_EXPONENT)
}

#[inline(always)]
fn scale<L: Lanes>((exponent, excess): (L::Bits, L)) -> L {
    L::from_bits((excess + 1.0).to_bits() + (exponent << 23))
}

/// Both products are exact in an ordinary lane, so it gets what [`scale`] would give.
#[inline(always)]
fn scale_by_halves<L: Lanes>((exponent, excess): (L::Bits, L)) -> L {
    // The shift brings in a wrong top bit, which `power_of_two` shifts out again.
    let half = exponent >> 1;
    (excess + 1.0) * power_of_two::<L>(half) * power_of_two::<L>(exponent - half)
}

#[inline(always)]
fn split_exp<L: Lanes>(x: L) -> (L::Bits, L) {
    let (exponent, rest) = reduce(x);
    let [a, b, c, d, e] = EXP_TAIL;
    let square = rest * rest;
    let low = rest + square * (rest * b + a);
    (exponent, low + square * square * (rest * d + c + square * e))
}

#[inline(always)]
fn reduce<L: Lanes>(x: L) -> (L::Bits, L) {
    let (doublings, exponent) = nearest_integer(x * LOG2_E);
    (exponent, (x - doublings * LN_2_PARTS[0]) - doublings * LN_2_PARTS[1])
}

#[inline(always)]
fn split_exp2<L: Lanes>(x: L) -> (L::Bits, L) {
    let (doublings, exponent) = nearest_integer(x);
    let rest = x - doublings;
    (exponent, rest * polynomial(rest, &EXP2_TAIL))
}

#[inline(always)]
fn power_of_two<L: Lanes>(exponent: L::Bits) -> L {
    L::from_bits((exponent + L::Bits::splat(127)) << 23)
}
