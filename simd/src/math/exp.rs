//! Exponentials.

use core::f32::consts::LOG2_E;

use swathe_scalar::shared::{EXP_TAIL, FULL_DECAY, LN_2_PARTS};

use super::basic::{min, nearest_integer, polynomial};
use crate::{IntLanes, Lanes};

#[inline(always)]
pub(crate) fn decayed_fraction<L: Lanes>(x: L) -> L {
    let (exponent, excess) = split_exp(-min(x, FULL_DECAY));
    let scale = power_of_two::<L>(exponent);
    (L::splat(1.0) - scale) - scale * excess
}

#[inline(always)]
fn split_exp<L: Lanes>(x: L) -> (L::Bits, L) {
    let (doublings, exponent) = nearest_integer(x * LOG2_E);
    let rest = (x - doublings * LN_2_PARTS[0]) - doublings * LN_2_PARTS[1];
    (exponent, rest + rest * rest * polynomial(rest, &EXP_TAIL))
}

#[inline(always)]
fn power_of_two<L: Lanes>(exponent: L::Bits) -> L {
    L::from_bits((exponent + L::Bits::splat(127)) << 23)
}
