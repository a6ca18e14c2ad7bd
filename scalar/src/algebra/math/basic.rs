//! The operations that the other formulas are built from.

use super::coefficients::{APPROXIMATE, ROUNDER};

/// Returns `a` if `a < b`, otherwise `b`.
///
/// Unlike [`f32::min`], this fixes the result for zeros of opposite sign and for NaN: it is `b`.
#[inline]
#[must_use]
pub fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// Returns `a` if `a > b`, otherwise `b`.
///
/// Unlike [`f32::max`], this fixes the result for zeros of opposite sign and for NaN: it is `b`.
#[inline]
#[must_use]
pub fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Returns `x` held within `low..=high`.
///
/// Unlike [`f32::clamp`], this never panics: if the bounds cross the result is `high`, and a NaN
/// bound is no bound. A NaN `x` stays NaN.
#[doc(alias = "Clamp")]
#[inline]
#[must_use]
pub fn clamp(x: f32, low: f32, high: f32) -> f32 {
    min(high, max(low, x))
}

/// Returns `x` held within `0..=1`. NaN stays NaN.
#[doc(alias = "Clamp01")]
#[inline]
#[must_use]
pub fn saturate(x: f32) -> f32 {
    clamp(x, 0.0, 1.0)
}

/// Returns -1 if `x` is below zero and otherwise 1, even for a zero of either sign. NaN stays NaN.
#[doc(alias = "Sign")]
#[inline]
#[must_use]
pub fn sign(x: f32) -> f32 {
    match x {
        0.0.. => 1.0,
        ..0.0 => -1.0,
        _ => x,
    }
}

/// Returns whether `a` and `b` differ by less than a millionth of the larger.
///
/// The test is relative, so only zero and the subnormals are approximately zero: use
/// [`abs_diff_eq`] there. An infinity matches only itself, and NaN nothing.
#[doc(alias = "Approximately")]
#[inline]
#[must_use]
pub fn approximately(a: f32, b: f32) -> bool {
    a == b || (a - b).abs() < max(max(a.abs(), b.abs()) * APPROXIMATE, f32::MIN_POSITIVE)
}

/// Returns whether `a` and `b` differ by no more than `max_abs_diff`. NaN matches nothing.
#[inline]
#[must_use]
pub fn abs_diff_eq(a: f32, b: f32, max_abs_diff: f32) -> bool {
    (a - b).abs() <= max_abs_diff
}

/// Returns the correctly rounded square root, or NaN if `x` is negative.
#[inline]
#[must_use]
pub fn sqrt(x: f32) -> f32 {
    cfg_if::cfg_if! {
        if #[cfg(feature = "std")] {
            x.sqrt()
        } else if #[cfg(feature = "libm")] {
            libm::sqrtf(x)
        } else {
            compile_error!("swathe needs a square root: enable its `std` or `libm` feature")
        }
    }
}

/// Rounds `x`, below 2^22 in magnitude, to the nearest integer: as a float, and in two's complement.
#[inline]
pub(crate) fn nearest_integer(x: f32) -> (f32, u32) {
    let shifted = x + ROUNDER;
    (shifted - ROUNDER, shifted.to_bits().wrapping_sub(ROUNDER.to_bits()))
}

/// Evaluates a polynomial by Horner's rule. The constant term comes first.
#[inline]
pub(crate) fn polynomial<const N: usize>(x: f32, coefficients: &[f32; N]) -> f32 {
    let (lower, highest) = coefficients.split_at(N - 1);
    lower.iter().rfold(highest[0], |sum, coefficient| sum * x + coefficient)
}
