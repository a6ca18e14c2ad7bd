//! Logarithms.

use core::f32::consts::{FRAC_1_SQRT_2, LOG2_E};

use super::basic::polynomial;
use super::coefficients::{ALL_INTEGERS, LN_2_PARTS, LN_TAIL, LOG2_E_FRACTION};

/// Returns the natural logarithm.
///
/// Within 1 ULP for every `x` above zero. Zero gives minus infinity, and a negative `x` NaN.
#[doc(alias = "Log")]
#[inline]
#[must_use]
pub fn ln(x: f32) -> f32 {
    let (exponent, excess, tail) = split_log(x);
    exponent * LN_2_PARTS[0] + (excess + (tail + exponent * LN_2_PARTS[1]))
}

/// Returns the logarithm to base 2.
///
/// Within 1.6 ULP for every `x` above zero, and exact for powers of two. Zero gives minus infinity,
/// and a negative `x` NaN.
#[inline]
#[must_use]
pub fn log2(x: f32) -> f32 {
    let (exponent, excess, tail) = split_log(x);
    exponent + (excess + (excess * LOG2_E_FRACTION + tail * LOG2_E))
}

/// Writes `ln(x)` as `exponent * ln(2) + excess + tail`, where `x = 2^exponent * (1 + excess)`.
#[inline]
fn split_log(x: f32) -> (f32, f32, f32) {
    let (exponent, excess) = split_float(x);
    (exponent, excess, excess * excess * polynomial(excess, &LN_TAIL))
}

/// Writes `x` as `2^exponent * (1 + excess)`, with `1 + excess` within a factor of `sqrt(2)` of 1.
///
/// Where there is no such form, `exponent` is the logarithm: infinite or NaN.
#[inline]
pub(super) fn split_float(x: f32) -> (f32, f32) {
    let (normal, bias) = if x < f32::MIN_POSITIVE { (x * ALL_INTEGERS, 150.0) } else { (x, 127.0) };
    let lowest = FRAC_1_SQRT_2.to_bits();
    let bits = normal.to_bits().wrapping_add(1_f32.to_bits() - lowest);
    let exponent = match x {
        0.0 => f32::NEG_INFINITY,
        f32::INFINITY => x,
        0.0.. => (bits >> 23) as f32 - bias,
        _ => f32::NAN,
    };
    (exponent, f32::from_bits((bits & 0x7f_ffff) + lowest) - 1.0)
}
