//! Angles, which take the shorter way round.
//!
//! A turn is `f32`'s own `TAU`, so that angles built from that constant wrap exactly.

use core::f32::consts::{PI, TAU};

use super::interpolate::{lerp, lerp_clamped, move_towards};
use super::wrap::remainder;
use crate::motion::damp::{damp, damp_half_life};
use crate::motion::spring::smooth_damp;

/// Returns the same direction as an angle above `-PI` and up to `PI`.
///
/// It takes away an exact multiple of [`TAU`], which is `1.7e-7` more than a true turn.
#[inline]
#[must_use]
pub fn wrap_angle(angle: f32) -> f32 {
    let rest = remainder(angle, TAU);
    if rest > PI {
        rest - TAU
    } else if rest <= -PI {
        rest + TAU
    } else {
        rest
    }
}

/// Returns the shortest turn from one angle to another: the [`wrap_angle`] of `to - from`.
///
/// Half a turn counts as positive. The difference must fit in an `f32`.
///
/// ```
/// # use swathe_scalar::math::delta_angle;
/// let turn = delta_angle(10_f32.to_radians(), 350_f32.to_radians());
/// assert_eq!(turn.to_degrees().round(), -20.0);
/// ```
#[doc(alias = "DeltaAngle")]
#[inline]
#[must_use]
pub fn delta_angle(from: f32, to: f32) -> f32 {
    wrap_angle(to - from)
}

/// Like [`lerp`], along [`delta_angle`]. The result carries on from `a` and is not wrapped.
#[inline]
#[must_use]
pub fn lerp_angle(a: f32, b: f32, t: f32) -> f32 {
    lerp(a, nearest_to(a, b), t)
}

/// Like [`lerp_angle`], but `t` is held within `0..=1`.
#[doc(alias = "LerpAngle")]
#[inline]
#[must_use]
pub fn lerp_angle_clamped(a: f32, b: f32, t: f32) -> f32 {
    lerp_clamped(a, nearest_to(a, b), t)
}

/// Like [`move_towards`], along [`delta_angle`].
///
/// The result carries on from `current` and is not wrapped, until it arrives: then it is `target`
/// itself, so `==` tells that the turn is over.
#[doc(alias = "MoveTowardsAngle")]
#[inline]
#[must_use]
pub fn move_towards_angle(current: f32, target: f32, max_delta: f32) -> f32 {
    let goal = nearest_to(current, target);
    let next = move_towards(current, goal, max_delta);
    if max_delta > 0.0 && next == goal { target } else { next }
}

/// Like [`damp`], along [`delta_angle`]. The result carries on from `current` and is not wrapped.
#[inline]
#[must_use]
pub fn damp_angle(current: f32, target: f32, sharpness: f32, dt: f32) -> f32 {
    damp(current, nearest_to(current, target), sharpness, dt)
}

/// Like [`damp_angle`], at the rate of [`damp_half_life`].
#[inline]
#[must_use]
pub fn damp_angle_half_life(current: f32, target: f32, half_life: f32, dt: f32) -> f32 {
    damp_half_life(current, nearest_to(current, target), half_life, dt)
}

/// Like [`smooth_damp`], along [`delta_angle`]. The result carries on from `current` and is not
/// wrapped.
#[doc(alias = "SmoothDampAngle")]
#[inline]
#[must_use]
pub fn smooth_damp_angle(
    current: f32,
    target: f32,
    velocity: &mut f32,
    smooth_time: f32,
    max_speed: f32,
    dt: f32,
) -> f32 {
    smooth_damp(current, nearest_to(current, target), velocity, smooth_time, max_speed, dt)
}

/// Moves `angle` by whole turns to within half a turn of `anchor`.
///
/// Unlike `anchor + delta`, this gives the same bits as `anchor` moves, so a motion can settle on it.
#[inline]
fn nearest_to(anchor: f32, angle: f32) -> f32 {
    let gap = angle - anchor;
    angle - (gap - wrap_angle(gap))
}
