//! Going part of the way from one number to another.

use super::basic::{clamp, max, min, saturate};

/// Interpolates from `a` at 0 to `b` at 1, and extrapolates beyond them.
///
/// Both ends are exact. Between them the error is at most `2e-7` of the larger end, even if the two
/// are equal; [`lerp_clamped`] never leaves their range.
#[doc(alias = "LerpUnclamped")]
#[inline]
#[must_use]
pub fn lerp(a: f32, b: f32, t: f32) -> f32 {
    a * (1.0 - t) + b * t
}

/// Like [`lerp`], but `t` is held within `0..=1`, and the result between `a` and `b`.
#[doc(alias = "Lerp")]
#[inline]
#[must_use]
pub fn lerp_clamped(a: f32, b: f32, t: f32) -> f32 {
    clamp(lerp(a, b, saturate(t)), min(a, b), max(a, b))
}

/// Like [`lerp_clamped`], but it starts and stops gently. This is Unity's `SmoothStep`.
///
/// ```
/// # use swathe_scalar::math::lerp_smooth;
/// assert_eq!(lerp_smooth(0.0, 100.0, 0.25), 15.625);
/// ```
#[doc(alias = "SmoothStep")]
#[inline]
#[must_use]
pub fn lerp_smooth(a: f32, b: f32, t: f32) -> f32 {
    lerp_clamped(a, b, hermite(saturate(t)))
}

/// Returns how far `value` is along the way from `a`, at 0, to `b`, at 1.
///
/// Both ends are exact, and the relative error is at most `2e-7`. If `a` equals `b` the result is 0.
#[inline]
#[must_use]
pub fn inverse_lerp(a: f32, b: f32, value: f32) -> f32 {
    let (mut part, mut whole) = (value - a, b - a);
    if max(part.abs(), whole.abs()) == f32::INFINITY {
        (part, whole) = (value * 0.5 - a * 0.5, b * 0.5 - a * 0.5);
    }
    if a == b { 0.0 } else { part / whole }
}

/// Like [`inverse_lerp`], but the result is held within `0..=1`.
#[doc(alias = "InverseLerp")]
#[inline]
#[must_use]
pub fn inverse_lerp_clamped(a: f32, b: f32, value: f32) -> f32 {
    saturate(inverse_lerp(a, b, value))
}

/// Carries `value` from one range to another: the [`lerp`] of its [`inverse_lerp`].
///
/// Either range may run backwards, and ends map exactly to ends. Between them the error is at most
/// `6e-7` of the larger end of the output. An empty input range gives `out_start`.
///
/// ```
/// # use swathe_scalar::math::remap;
/// let fahrenheit = remap(25.0, 0.0, 100.0, 32.0, 212.0);
/// assert_eq!(fahrenheit, 77.0);
/// ```
#[inline]
#[must_use]
pub fn remap(value: f32, in_start: f32, in_end: f32, out_start: f32, out_end: f32) -> f32 {
    lerp(out_start, out_end, inverse_lerp(in_start, in_end, value))
}

/// Like [`remap`], but the result stays within the output range.
#[inline]
#[must_use]
pub fn remap_clamped(value: f32, in_start: f32, in_end: f32, out_start: f32, out_end: f32) -> f32 {
    lerp_clamped(out_start, out_end, inverse_lerp(in_start, in_end, value))
}

/// Rises smoothly from 0 where `x` is at `edge0` to 1 where it is at `edge1`, as in a shader.
///
/// Within `4e-7`. The edges may be in either order; equal ones make a step that is 1 from the edge
/// up. For Unity's `SmoothStep`, which interpolates, see [`lerp_smooth`].
#[inline]
#[must_use]
pub fn smoothstep(x: f32, edge0: f32, edge1: f32) -> f32 {
    if edge0 == edge1 && x >= edge0 { 1.0 } else { hermite(inverse_lerp_clamped(edge0, edge1, x)) }
}

/// Moves `current` by `max_delta` towards `target`, and stops exactly on it.
///
/// If `max_delta` is zero, negative or NaN, the result is `current`. So it is if the step is under
/// half the gap between `f32`s at `current`, which then never arrives: at 40,000, a step below 0.002.
#[doc(alias = "MoveTowards")]
#[inline]
#[must_use]
pub fn move_towards(current: f32, target: f32, max_delta: f32) -> f32 {
    if max_delta > 0.0 {
        let gap = target - current;
        if gap.abs() <= max_delta { target } else { current + clamp(gap, -max_delta, max_delta) }
    } else {
        current
    }
}

/// The cubic from 0 to 1 that is level at both.
#[inline]
pub(super) fn hermite(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}
