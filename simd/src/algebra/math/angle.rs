//! Angles, which take the shorter way round.

use core::f32::consts::{PI, TAU};

use super::interpolate::{lerp, lerp_clamped, move_towards};
use super::wrap::remainder;
use crate::motion::damp::{damp, damp_half_life};
use crate::motion::spring::smooth_damp;
use crate::{LaneMask, Lanes};

/// [`math::wrap_angle`](swathe_scalar::math::wrap_angle) on each lane.
#[inline(always)]
#[must_use]
pub fn wrap_angle<L: Lanes>(angle: L) -> L {
    let rest = remainder(angle, L::splat(TAU));
    rest.cmpgt(PI).select(rest - TAU, rest.cmple(-PI).select(rest + TAU, rest))
}

/// [`math::delta_angle`](swathe_scalar::math::delta_angle) on each lane.
#[inline(always)]
#[must_use]
pub fn delta_angle<L: Lanes>(from: L, to: L) -> L {
    wrap_angle(to - from)
}

/// [`math::lerp_angle`](swathe_scalar::math::lerp_angle) on each lane.
#[inline(always)]
#[must_use]
pub fn lerp_angle<L: Lanes>(a: L, b: L, t: impl Into<L>) -> L {
    lerp(a, nearest_to(a, b), t.into())
}

/// [`math::lerp_angle_clamped`](swathe_scalar::math::lerp_angle_clamped) on each lane.
#[inline(always)]
#[must_use]
pub fn lerp_angle_clamped<L: Lanes>(a: L, b: L, t: impl Into<L>) -> L {
    lerp_clamped(a, nearest_to(a, b), t.into())
}

/// [`math::move_towards_angle`](swathe_scalar::math::move_towards_angle) on each lane.
#[inline(always)]
#[must_use]
pub fn move_towards_angle<L: Lanes>(current: L, target: L, max_delta: impl Into<L>) -> L {
    let max_delta = max_delta.into();
    let goal = nearest_to(current, target);
    let next = move_towards(current, goal, max_delta);
    (max_delta.cmpgt(0.0) & next.cmpeq(goal)).select(target, next)
}

/// [`math::damp_angle`](swathe_scalar::math::damp_angle) on each lane.
#[inline(always)]
#[must_use]
pub fn damp_angle<L: Lanes>(current: L, target: L, sharpness: impl Into<L>, dt: impl Into<L>) -> L {
    damp(current, nearest_to(current, target), sharpness, dt)
}

/// [`math::damp_angle_half_life`](swathe_scalar::math::damp_angle_half_life) on each lane.
#[inline(always)]
#[must_use]
pub fn damp_angle_half_life<L: Lanes>(
    current: L,
    target: L,
    half_life: impl Into<L>,
    dt: impl Into<L>,
) -> L {
    damp_half_life(current, nearest_to(current, target), half_life, dt)
}

/// [`math::smooth_damp_angle`](swathe_scalar::math::smooth_damp_angle) on each lane.
#[inline(always)]
#[must_use]
pub fn smooth_damp_angle<L: Lanes>(
    current: L,
    target: L,
    velocity: &mut L,
    smooth_time: impl Into<L>,
    max_speed: impl Into<L>,
    dt: impl Into<L>,
) -> L {
    smooth_damp(current, nearest_to(current, target), velocity, smooth_time, max_speed, dt)
}

#[inline(always)]
fn nearest_to<L: Lanes>(anchor: L, angle: L) -> L {
    let gap = angle - anchor;
    angle - (gap - wrap_angle(gap))
}
