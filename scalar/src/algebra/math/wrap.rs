//! Folding the number line into a range.

use super::basic::{min, nearest_integer};
use super::coefficients::{MANY_PERIODS, PERIOD_HEAD_BITS};

/// Wraps `x` into `0..length`. The result is never `length` itself.
///
/// Exact for any `x` from zero up, and within 1 ULP below that. A `length` of zero or less gives 0.
///
/// ```
/// # use swathe_scalar::math::repeat;
/// assert_eq!(repeat(370.0, 360.0), 10.0);
/// assert_eq!(repeat(-30.0, 360.0), 330.0);
/// ```
#[doc(alias = "Repeat")]
#[inline]
#[must_use]
pub fn repeat(x: f32, length: f32) -> f32 {
    if length <= 0.0 {
        return 0.0;
    }
    let rest = remainder(x, length);
    let just_below = f32::from_bits(length.to_bits() - 1);
    if rest < 0.0 { min(rest + length, just_below) } else { rest.abs() }
}

/// Runs from 0 up to `length` and back down, over and over, as `x` moves away from zero.
///
/// Exact for any `x`. A `length` of zero or less gives 0.
#[doc(alias = "PingPong")]
#[inline]
#[must_use]
pub fn ping_pong(x: f32, length: f32) -> f32 {
    if length <= 0.0 {
        return 0.0;
    }
    let rest = remainder(x, 2.0 * length).abs();
    if rest > length { length - (rest - length) } else { rest }
}

/// Takes whole periods from `x`, with no rounding error, until it is less than one from zero.
#[inline]
pub(super) fn remainder(x: f32, period: f32) -> f32 {
    let limit = period * MANY_PERIODS;
    if x.abs() > limit || limit == f32::INFINITY {
        // IEEE 754 makes this exact, so every target agrees.
        return x % period;
    }
    let (count, _) = nearest_integer(x / period);
    let head = f32::from_bits(period.to_bits() & PERIOD_HEAD_BITS);
    (x - count * head) - count * (period - head)
}
