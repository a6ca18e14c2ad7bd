//! Exponentials.

use core::f32::consts::LOG2_E;

use super::basic::{min, nearest_integer, polynomial};
use super::coefficients::{EXP_TAIL, FULL_DECAY, LN_2_PARTS};

/// Returns `1 - e^-x` for `x >= 0`, without the cancellation that subtracting would bring to a small `x`.
#[inline]
pub(crate) fn decayed_fraction(x: f32) -> f32 {
    let (exponent, excess) = split_exp(-min(x, FULL_DECAY));
    let scale = power_of_two(exponent);
    (1.0 - scale) - scale * excess
}

/// Writes `e^x` as `2^exponent * (1 + excess)`.
#[inline]
fn split_exp(x: f32) -> (u32, f32) {
    let (doublings, exponent) = nearest_integer(x * LOG2_E);
    let rest = (x - doublings * LN_2_PARTS[0]) - doublings * LN_2_PARTS[1];
    (exponent, rest + rest * rest * polynomial(rest, &EXP_TAIL))
}

/// Returns `2^exponent` for a two's complement exponent from -126 to 127.
#[inline]
fn power_of_two(exponent: u32) -> f32 {
    f32::from_bits(exponent.wrapping_add(127) << 23)
}
