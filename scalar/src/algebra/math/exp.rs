//! Exponentials.

use core::f32::consts::LOG2_E;

use super::basic::{clamp, min, nearest_integer, polynomial};
use super::coefficients::{
    EXP_TAIL, EXP2_TAIL, EXTREME_EXPONENT, FULL_DECAY, LN_2_PARTS, ORDINARY_EXPONENT,
};

/// Returns `e^x`.
///
/// Within 1.4 ULP for every `x`. The result is infinite above 88.72, subnormal below -87.34 and zero
/// below -103.97.
#[doc(alias = "Exp")]
#[inline]
#[must_use]
pub fn exp(x: f32) -> f32 {
    exponential(x, split_exp)
}

/// Returns `2^x`.
///
/// Within 1.1 ULP for every `x`, and exact for integers. The result is infinite from 128, subnormal
/// below -126 and zero from -150 down.
#[inline]
#[must_use]
pub fn exp2(x: f32) -> f32 {
    exponential(x, split_exp2)
}

/// Multiplies out what `split` makes of `x`.
#[inline]
fn exponential(x: f32, split: impl Fn(f32) -> (u32, f32)) -> f32 {
    if x.abs() > ORDINARY_EXPONENT {
        // The power of two may not fit in an `f32`, but each half of it does.
        let (exponent, excess) = split(clamp(x, -EXTREME_EXPONENT, EXTREME_EXPONENT));
        let half = (exponent.cast_signed() >> 1).cast_unsigned();
        return (1.0 + excess) * power_of_two(half) * power_of_two(exponent.wrapping_sub(half));
    }
    let (exponent, excess) = split(x);
    (1.0 + excess) * power_of_two(exponent)
}

/// Returns `1 - e^-x` for `x >= 0`, without the cancellation that subtracting would bring to a small `x`.
#[inline]
pub(crate) fn decayed_fraction(x: f32) -> f32 {
    decay(min(x, FULL_DECAY)).0
}

/// Returns `1 - e^-x` and `e^-x`, each to full precision, for `x` in `0..=87`.
#[inline]
pub(crate) fn decay(x: f32) -> (f32, f32) {
    let (exponent, rest) = reduce(-x);
    let excess = rest + rest * rest * polynomial(rest, &EXP_TAIL);
    let scale = power_of_two(exponent);
    ((1.0 - scale) - scale * excess, scale + scale * excess)
}

/// Writes `e^x` as `2^exponent * (1 + excess)`.
#[inline]
fn split_exp(x: f32) -> (u32, f32) {
    let (exponent, rest) = reduce(x);
    // Horner's rule rounds less, but each of its steps has to wait for the last.
    let [a, b, c, d, e] = EXP_TAIL;
    let square = rest * rest;
    let low = rest + square * (rest * b + a);
    (exponent, low + square * square * (rest * d + c + square * e))
}

/// Writes `e^x` as `2^exponent * e^rest`, with `|rest| <= ln(2) / 2`.
#[inline]
fn reduce(x: f32) -> (u32, f32) {
    let (doublings, exponent) = nearest_integer(x * LOG2_E);
    (exponent, (x - doublings * LN_2_PARTS[0]) - doublings * LN_2_PARTS[1])
}

/// Writes `2^x` as `2^exponent * (1 + excess)`.
#[inline]
fn split_exp2(x: f32) -> (u32, f32) {
    let (doublings, exponent) = nearest_integer(x);
    let rest = x - doublings;
    (exponent, rest * polynomial(rest, &EXP2_TAIL))
}

/// Returns `2^exponent` for a two's complement exponent from -126 to 127.
#[inline]
fn power_of_two(exponent: u32) -> f32 {
    f32::from_bits(exponent.wrapping_add(127) << 23)
}
