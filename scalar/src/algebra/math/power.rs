//! Powers, and the logarithm that undoes powers of ten.
//!
//! People expect `10^3` to be 1000, which takes more bits than an `f32` has. So these work in `f64`,
//! whose plain arithmetic is as portable, and have no vector form.

use core::f64::consts::{LN_2, LOG2_E, LOG10_2};

use super::coefficients::EXTREME_EXPONENT;
use super::log::split_float;
use super::rounding::{round_ties_even, trunc};

/// Returns `base` to the power `exponent`.
///
/// Within 0.51 ULP, so a result that an `f32` can hold is exact. Special cases are those of
/// [`f32::powf`]: anything to the power 0 is 1, and a negative base needs a whole exponent or gives
/// NaN. It takes several times as long as the standard library's, and has no lane form.
#[doc(alias = "Pow")]
#[must_use]
pub fn powf(base: f32, exponent: f32) -> f32 {
    let is_whole = |x: f32| trunc(x) == x;
    if exponent == 0.0 || base == 1.0 || (base == -1.0 && exponent.is_infinite()) {
        return 1.0;
    }
    if base < 0.0 && base.is_finite() && !is_whole(exponent) {
        return f32::NAN;
    }
    let size = wide_exp2(wide_log2(base.abs()) * f64::from(exponent)) as f32;
    let odd = is_whole(exponent) && !is_whole(exponent * 0.5);
    if odd { size.copysign(base) } else { size }
}

/// Returns the logarithm to base 10.
///
/// Within 0.51 ULP for every `x` above zero, so exact for powers of ten. Zero gives minus infinity,
/// and a negative `x` NaN.
#[doc(alias = "Log10")]
#[must_use]
pub fn log10(x: f32) -> f32 {
    (wide_log2(x) * LOG10_2) as f32
}

/// Sums the series `ln(m) = 2 * atanh((m - 1) / (m + 1))`.
fn wide_log2(x: f32) -> f64 {
    let (exponent, excess) = split_float(x);
    let ratio = f64::from(excess) / (2.0 + f64::from(excess));
    let series = (0..8).rfold(0.0, |sum, n| sum * (ratio * ratio) + 1.0 / f64::from(2 * n + 1));
    f64::from(exponent) + 2.0 * LOG2_E * ratio * series
}

/// Sums the series of `e^r`, for what is left of `x` after whole doublings.
fn wide_exp2(x: f64) -> f64 {
    let x = x.clamp(f64::from(-EXTREME_EXPONENT), f64::from(EXTREME_EXPONENT));
    let doublings = round_ties_even(x as f32);
    let rest = (x - f64::from(doublings)) * LN_2;
    let series = (1..10).rfold(1.0, |sum, n| 1.0 + sum * (rest * (1.0 / f64::from(n))));
    series * f64::from_bits((doublings as i64 + 1023).cast_unsigned() << 52)
}
