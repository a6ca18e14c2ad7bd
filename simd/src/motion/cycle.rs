//! Motion that repeats, as a function of the game's clock. All lanes share the time.

use core::f32::consts::TAU;

use swathe_scalar::shared::{PERIOD_HEAD_BITS, split_time};

use crate::{IntLanes, Lanes, Vec2xN, Vec3xN, math};

/// [`math::phase`](swathe_scalar::math::phase) on each lane.
#[inline(always)]
#[must_use]
pub fn phase<L: Lanes>(frequency: L, time: f64) -> L {
    let [high, low, rest] = split_time(time);
    let head = L::from_bits(frequency.to_bits() & L::Bits::splat(PERIOD_HEAD_BITS));
    let tail = frequency - head;
    let large = fraction(head * high) + fraction(head * low);
    let small = fraction(tail * high) + (tail * low + frequency * rest);
    fraction(large + small) * TAU
}

/// [`math::bob`](swathe_scalar::math::bob) on each lane.
#[inline(always)]
#[must_use]
pub fn bob<L: Lanes>(
    center: L,
    amplitude: L,
    frequency: impl Into<L>,
    start: impl Into<L>,
    time: f64,
) -> L {
    center + amplitude * swing(frequency.into(), start.into(), time)
}

impl<L: Lanes> Vec2xN<L> {
    /// [`Vec2::bob`](swathe_scalar::Vec2::bob) on each lane.
    #[inline(always)]
    #[must_use]
    pub fn bob(
        self,
        amplitude: Self,
        frequency: impl Into<L>,
        start: impl Into<L>,
        time: f64,
    ) -> Self {
        self + amplitude * swing::<L>(frequency.into(), start.into(), time)
    }

    /// [`Vec2::orbit`](swathe_scalar::Vec2::orbit) on each lane.
    #[inline(always)]
    #[must_use]
    pub fn orbit(self, offset: Self, frequency: impl Into<L>, time: f64) -> Self {
        self + offset.rotate_angle(phase::<L>(frequency.into(), time))
    }
}

impl<L: Lanes> Vec3xN<L> {
    /// [`Vec3::bob`](swathe_scalar::Vec3::bob) on each lane.
    #[inline(always)]
    #[must_use]
    pub fn bob(
        self,
        amplitude: Self,
        frequency: impl Into<L>,
        start: impl Into<L>,
        time: f64,
    ) -> Self {
        self + amplitude * swing::<L>(frequency.into(), start.into(), time)
    }

    /// [`Vec3::orbit`](swathe_scalar::Vec3::orbit) on each lane.
    #[inline(always)]
    #[must_use]
    pub fn orbit(self, offset: Self, axis: Self, frequency: impl Into<L>, time: f64) -> Self {
        self + offset.rotate_axis(axis, phase::<L>(frequency.into(), time))
    }
}

#[inline(always)]
fn swing<L: Lanes>(frequency: L, start: L, time: f64) -> L {
    math::sin(phase(frequency, time) + start)
}

#[inline(always)]
fn fraction<L: Lanes>(turns: L) -> L {
    turns - math::round_ties_even(turns)
}
