//! Rounding to integers, from plain arithmetic because SSE2 has no instruction for it.
//!
//! Each function is exact for every input, and keeps its sign even when the result is zero.

use super::coefficients::{ALL_INTEGERS, ALMOST_HALF};

/// Returns the nearest integer, and the even one on a tie, as Unity does. Exact for every `x`.
#[doc(alias = "Round")]
#[inline]
#[must_use]
pub fn round_ties_even(x: f32) -> f32 {
    nearest(x.abs()).copysign(x)
}

/// Returns the nearest integer, and the one further from zero on a tie. Exact for every `x`.
#[inline]
#[must_use]
pub fn round(x: f32) -> f32 {
    // A whole half would carry 0.49999997 up to 1.
    whole_part(x.abs() + ALMOST_HALF).copysign(x)
}

/// Returns `x` without its fraction. Exact for every `x`.
#[inline]
#[must_use]
pub fn trunc(x: f32) -> f32 {
    whole_part(x.abs()).copysign(x)
}

/// Returns the largest integer that is not above `x`. Exact for every `x`.
#[doc(alias = "Floor")]
#[inline]
#[must_use]
pub fn floor(x: f32) -> f32 {
    step_down_to(round_ties_even(x), x)
}

/// Returns the smallest integer that is not below `x`. Exact for every `x`.
#[doc(alias = "Ceil")]
#[inline]
#[must_use]
pub fn ceil(x: f32) -> f32 {
    -floor(-x)
}

/// Rounds a `size` that is not negative to the nearest integer.
#[inline]
fn nearest(size: f32) -> f32 {
    if size < ALL_INTEGERS { (size + ALL_INTEGERS) - ALL_INTEGERS } else { size }
}

/// Rounds a `size` that is not negative down.
#[inline]
fn whole_part(size: f32) -> f32 {
    step_down_to(nearest(size), size)
}

/// Takes one from `rounded` if it was rounded up from `x`.
#[inline]
fn step_down_to(rounded: f32, x: f32) -> f32 {
    rounded - if rounded > x { 1.0 } else { 0.0 }
}
