//! Folding the number line into a range.

use swathe_scalar::shared::{MANY_PERIODS, PERIOD_HEAD_BITS};

use super::basic::{min, nearest_integer};
use crate::{IntLanes, LaneMask, Lanes};

/// [`math::repeat`](swathe_scalar::math::repeat) on each lane.
#[inline(always)]
#[must_use]
pub fn repeat<L: Lanes>(x: L, length: impl Into<L>) -> L {
    let length = length.into();
    let rest = remainder(x, length);
    let just_below = L::from_bits(length.to_bits() - L::Bits::splat(1));
    length
        .cmple(0.0)
        .select(0.0, rest.cmplt(0.0).select(min(rest + length, just_below), rest.abs()))
}

/// [`math::ping_pong`](swathe_scalar::math::ping_pong) on each lane.
#[inline(always)]
#[must_use]
pub fn ping_pong<L: Lanes>(x: L, length: impl Into<L>) -> L {
    let length = length.into();
    let rest = remainder(x, length * 2.0).abs();
    length.cmple(0.0).select(0.0, rest.cmpgt(length).select(length - (rest - length), rest))
}

#[inline(always)]
pub(super) fn remainder<L: Lanes>(x: L, period: L) -> L {
    let (count, _) = nearest_integer(x / period);
    let head = L::from_bits(period.to_bits() & L::Bits::splat(PERIOD_HEAD_BITS));
    let rest = (x - count * head) - count * (period - head);

    let limit = period * MANY_PERIODS;
    let far = x.abs().cmpgt(limit) | limit.cmpeq(f32::INFINITY);
    if far.any() { far.select(long_remainder(x, period), rest) } else { rest }
}

/// Inlined, this has no side effect to keep it behind its branch, and every lane would pay for it.
#[inline(never)]
fn long_remainder<L: Lanes>(x: L, period: L) -> L {
    L::from_fn(|lane| x.lane(lane) % period.lane(lane))
}
