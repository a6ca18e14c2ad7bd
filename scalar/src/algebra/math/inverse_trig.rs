//! Angles from sines, cosines and slopes.

use super::basic::{max, polynomial, sqrt};
use super::coefficients::{ASIN_TAIL, ATAN_TAIL, QUARTER_TURN_PARTS};

/// Returns the angle in `-pi/2..=pi/2` whose sine is `x`.
///
/// Within 1.2 ULP. An `x` outside `-1..=1`, as rounding can make of a dot product, counts as the
/// nearer end, so only NaN gives NaN.
#[doc(alias = "Asin")]
#[inline]
#[must_use]
pub fn asin(x: f32) -> f32 {
    let size = x.abs();
    let angle = if size > 0.5 {
        let (sine, square) = half_angle_sine(size);
        series_from(1.0, -2.0 * sine, square, &ASIN_TAIL)
    } else {
        series_from(0.0, size, x * x, &ASIN_TAIL)
    };
    angle.copysign(x)
}

/// Returns the angle in `0..=pi` whose cosine is `x`.
///
/// Within 1.2 ULP. An `x` outside `-1..=1`, as rounding can make of a dot product, counts as the
/// nearer end, so only NaN gives NaN.
#[doc(alias = "Acos")]
#[inline]
#[must_use]
pub fn acos(x: f32) -> f32 {
    let size = x.abs();
    if size > 0.5 {
        let (sine, square) = half_angle_sine(size);
        series_from(if x < 0.0 { 2.0 } else { 0.0 }, (2.0 * sine).copysign(x), square, &ASIN_TAIL)
    } else {
        series_from(1.0, -x, x * x, &ASIN_TAIL)
    }
}

/// Returns the angle in `-pi/2..=pi/2` whose tangent is `x`. Within 1.5 ULP for every `x`.
#[doc(alias = "Atan")]
#[inline]
#[must_use]
pub fn atan(x: f32) -> f32 {
    atan2(x, 1.0)
}

/// Returns the angle in `-pi..=pi` from +X to the point `(x, y)`, with the sign of `y`.
///
/// Within 1.8 ULP at any magnitude. The origin gives zero whatever the signs of its zeros, where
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

    series_from(quarter_turns, slope, slope * slope, &ATAN_TAIL).copysign(y)
}

/// Returns the sine of half the angle with this cosine, and its square.
#[inline]
fn half_angle_sine(cosine: f32) -> (f32, f32) {
    let square = max(0.0, 0.5 - 0.5 * cosine);
    (sqrt(square), square)
}

/// Returns `quarter_turns * pi / 2 + first * (1 + square * tail(square))`.
#[inline]
fn series_from<const N: usize>(
    quarter_turns: f32,
    first: f32,
    square: f32,
    tail: &[f32; N],
) -> f32 {
    let [most, rest] = QUARTER_TURN_PARTS;
    let tail = first * square * polynomial(square, tail);
    (quarter_turns * most + first) + (quarter_turns * rest + tail)
}
