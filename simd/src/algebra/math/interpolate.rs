//! Going part of the way from one number to another.

use super::basic::{clamp, max, min, saturate};
use crate::{LaneMask, Lanes};

/// [`math::lerp`](swathe_scalar::math::lerp) on each lane.
#[inline(always)]
#[must_use]
pub fn lerp<L: Lanes>(a: impl Into<L>, b: impl Into<L>, t: L) -> L {
    a.into() * (L::splat(1.0) - t) + b.into() * t
}

/// [`math::lerp_clamped`](swathe_scalar::math::lerp_clamped) on each lane.
#[inline(always)]
#[must_use]
pub fn lerp_clamped<L: Lanes>(a: impl Into<L>, b: impl Into<L>, t: L) -> L {
    let (a, b) = (a.into(), b.into());
    clamp(lerp(a, b, saturate(t)), min(a, b), max(a, b))
}

/// [`math::lerp_smooth`](swathe_scalar::math::lerp_smooth) on each lane.
#[inline(always)]
#[must_use]
pub fn lerp_smooth<L: Lanes>(a: impl Into<L>, b: impl Into<L>, t: L) -> L {
    lerp_clamped(a, b, hermite(saturate(t)))
}

/// [`math::inverse_lerp`](swathe_scalar::math::inverse_lerp) on each lane.
#[inline(always)]
#[must_use]
pub fn inverse_lerp<L: Lanes>(a: impl Into<L>, b: impl Into<L>, value: L) -> L {
    let (a, b) = (a.into(), b.into());
    let (part, whole) = (value - a, b - a);
    // This is infinite, or NaN if the range is empty or too wide. With shared ends it leaves the loop.
    let limit = whole.abs() * f32::INFINITY + whole * 0.0;
    if part.abs().cmplt(limit).all() {
        return part / whole;
    }
    let (huge, empty) = (max(part.abs(), whole.abs()).cmpeq(f32::INFINITY), a.cmpeq(b));
    let part = huge.select(value * 0.5 - a * 0.5, part);
    let whole = huge.select(b * 0.5 - a * 0.5, whole);
    empty.select(0.0, part / whole)
}

/// [`math::inverse_lerp_clamped`](swathe_scalar::math::inverse_lerp_clamped) on each lane.
#[inline(always)]
#[must_use]
pub fn inverse_lerp_clamped<L: Lanes>(a: impl Into<L>, b: impl Into<L>, value: L) -> L {
    saturate(inverse_lerp(a, b, value))
}

/// [`math::remap`](swathe_scalar::math::remap) on each lane.
#[inline(always)]
#[must_use]
pub fn remap<L: Lanes>(
    value: L,
    in_start: impl Into<L>,
    in_end: impl Into<L>,
    out_start: impl Into<L>,
    out_end: impl Into<L>,
) -> L {
    lerp(out_start, out_end, inverse_lerp(in_start, in_end, value))
}

/// [`math::remap_clamped`](swathe_scalar::math::remap_clamped) on each lane.
#[inline(always)]
#[must_use]
pub fn remap_clamped<L: Lanes>(
    value: L,
    in_start: impl Into<L>,
    in_end: impl Into<L>,
    out_start: impl Into<L>,
    out_end: impl Into<L>,
) -> L {
    lerp_clamped(out_start, out_end, inverse_lerp(in_start, in_end, value))
}

/// [`math::smoothstep`](swathe_scalar::math::smoothstep) on each lane.
#[inline(always)]
#[must_use]
pub fn smoothstep<L: Lanes>(x: L, edge0: impl Into<L>, edge1: impl Into<L>) -> L {
    let (edge0, edge1) = (edge0.into(), edge1.into());
    (edge0.cmpeq(edge1) & x.cmpge(edge0))
        .select(1.0, hermite(inverse_lerp_clamped(edge0, edge1, x)))
}

/// [`math::move_towards`](swathe_scalar::math::move_towards) on each lane.
#[inline(always)]
#[must_use]
pub fn move_towards<L: Lanes>(current: L, target: L, max_delta: impl Into<L>) -> L {
    let max_delta = max_delta.into();
    let gap = target - current;
    let next =
        gap.abs().cmple(max_delta).select(target, current + clamp(gap, -max_delta, max_delta));
    max_delta.cmpgt(0.0).select(next, current)
}

#[inline(always)]
pub(super) fn hermite<L: Lanes>(t: L) -> L {
    t * t * (L::splat(3.0) - t * 2.0)
}
