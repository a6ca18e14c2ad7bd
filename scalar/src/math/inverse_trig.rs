//! Angles from sines, cosines and slopes.

use core::f32::consts::FRAC_PI_2;

use super::basic::{max, polynomial, sqrt};
use super::coefficients::{ASIN_TAIL, ATAN_TAIL, FRAC_PI_2_ERROR};

/// Returns the angle in `-pi/2..=pi/2` whose sine is `x`.
///
/// Within 2 ULP. An `x` outside `-1..=1`, as rounding can make of a dot product, counts as the
/// nearer end, so only NaN gives NaN.
#[doc(alias = "Asin")]
#[inline]
#[must_use]
pub fn asin(x: f32) -> f32 {
    let size = x.abs();
    let angle = if size > 0.5 {
        let (sine, square) = half_angle_sine(size);
        arcsine_from(1.0, -2.0 * sine, square)
    } else {
        arcsine_from(0.0, size, x * x)
    };
    angle.copysign(x)
}

/// Returns the angle in `0..=pi` whose cosine is `x`.
///
/// Within 2 ULP. An `x` outside `-1..=1`, as rounding can make of a dot product, counts as the
/// nearer end, so only NaN gives NaN.
#[doc(alias = "Acos")]
#[inline]
#[must_use]
pub fn acos(x: f32) -> f32 {
    let size = x.abs();
    if size > 0.5 {
        let (sine, square) = half_angle_sine(size);
        arcsine_from(if x < 0.0 { 2.0 } else { 0.0 }, (2.0 * sine).copysign(x), square)
    } else {
        arcsine_from(1.0, -x, x * x)
    }
}

/// Returns the angle in `-pi/2..=pi/2` whose tangent is `x`. Within 2 ULP for every `x`.
#[doc(alias = "Atan")]
#[inline]
#[must_use]
pub fn atan(x: f32) -> f32 {
    atan2(x, 1.0)
}

/// Returns the angle in `-pi..=pi` from +X to the point `(x, y)`, with the sign of `y`.
///
/// Within 2 ULP at any magnitude. The origin gives zero whatever the signs of its zeros, where
/// [`f32::atan2`] can give pi. Only NaN gives NaN.
#[doc(alias = "Atan2")]
#[inline]
#[must_use]
pub fn atan2(y: f32, x: f32) -> f32 {
    // The slope is measured from the nearest axis, so that it is within -1..=1.
    let height = y.abs();
    let (quarter_turns, rise, run) = if height > x.abs() {
        (1.0, -x, height)
    } else {
        (if x < 0.0 { 2.0 } else { 0.0 }, height, x)
    };
    let mut slope = rise / run;
    if slope.is_nan() && height == x.abs() {
        slope = if x == 0.0 { 0.0 } else { 1.0_f32.copysign(x) };
    }

    let square = slope * slope;
    let tail = slope * square * polynomial(square, &ATAN_TAIL);
    (quarter_turns * FRAC_PI_2 + (slope + (tail + quarter_turns * FRAC_PI_2_ERROR))).copysign(y)
}

/// Returns the sine of half the angle with this cosine, and its square.
#[inline]
fn half_angle_sine(cosine: f32) -> (f32, f32) {
    let square = max(0.0, 0.5 - 0.5 * cosine);
    (sqrt(square), square)
}

/// Returns `quarter_turns * pi / 2 + k * asin(s)`, given `k * s` and `s^2`, for `|s| <= 1 / 2`.
#[inline]
fn arcsine_from(quarter_turns: f32, scaled_sine: f32, square: f32) -> f32 {
    let tail = scaled_sine * square * polynomial(square, &ASIN_TAIL);
    (quarter_turns * FRAC_PI_2 + scaled_sine) + (tail + quarter_turns * FRAC_PI_2_ERROR)
}
