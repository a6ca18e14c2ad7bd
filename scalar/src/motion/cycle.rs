//! Motion that repeats, as a function of the game's clock.

use core::f32::consts::TAU;

use crate::math::coefficients::PERIOD_HEAD_BITS;
use crate::{Vec2, Vec3, math};

/// Returns the angle, in `-pi..=pi`, of something that has made `frequency` turns a second for
/// `time` seconds.
///
/// The time is an `f64` because after a day an `f32` counts in steps of half a frame. Whole turns
/// are taken out exactly, so for the first 10 million turns the result is within `2e-6` of the true
/// angle. Either argument may be negative. The time and the count of turns must fit in an `f32`.
///
/// ```
/// # use swathe_scalar::math::phase;
/// let a_week = 7.0 * 86_400.0;
/// assert!((phase(2.5, a_week + 0.1).to_degrees() - 90.0).abs() < 1e-4);
/// ```
#[inline]
#[must_use]
pub fn phase(frequency: f32, time: f64) -> f32 {
    let [high, low, rest] = split_time(time);
    let (head, tail) = halves(frequency);
    let large = fraction(head * high) + fraction(head * low);
    let small = fraction(tail * high) + (tail * low + frequency * rest);
    fraction(large + small) * TAU
}

/// Returns `center + amplitude * sin(phase(frequency, time) + start)`. See [`phase`].
#[inline]
#[must_use]
pub fn bob(center: f32, amplitude: f32, frequency: f32, start: f32, time: f64) -> f32 {
    center + amplitude * math::sin(phase(frequency, time) + start)
}

impl Vec2 {
    /// Applies [`math::bob`] to each component, with `self` as the centre.
    #[inline]
    #[must_use]
    pub fn bob(self, amplitude: Self, frequency: f32, start: f32, time: f64) -> Self {
        self + amplitude * math::sin(phase(frequency, time) + start)
    }

    /// Returns the point that was at `self + offset` at time zero, and has since circled `self`
    /// from +X towards +Y by [`math::phase`].
    #[inline]
    #[must_use]
    pub fn orbit(self, offset: Self, frequency: f32, time: f64) -> Self {
        self + offset.rotate_angle(phase(frequency, time))
    }
}

impl Vec3 {
    /// Applies [`math::bob`] to each component, with `self` as the centre.
    #[inline]
    #[must_use]
    pub fn bob(self, amplitude: Self, frequency: f32, start: f32, time: f64) -> Self {
        self + amplitude * math::sin(phase(frequency, time) + start)
    }

    /// Returns the point that was at `self + offset` at time zero, and has since circled `axis`
    /// through `self` by [`math::phase`].
    ///
    /// The axis may have any length. A zero axis gives `self + offset`.
    #[doc(alias = "RotateAround")]
    #[inline]
    #[must_use]
    pub fn orbit(self, offset: Self, axis: Self, frequency: f32, time: f64) -> Self {
        self + offset.rotate_axis(axis, phase(frequency, time))
    }
}

/// Writes `time` as a sum: the two halves of the nearest `f32`, and what that leaves.
#[inline]
#[must_use]
pub fn split_time(time: f64) -> [f32; 3] {
    let nearest = time as f32;
    let (high, low) = halves(nearest);
    [high, low, (time - f64::from(nearest)) as f32]
}

/// Splits `x` into two numbers of 12 bits. The product of two such numbers is exact.
#[inline]
fn halves(x: f32) -> (f32, f32) {
    let head = f32::from_bits(x.to_bits() & PERIOD_HEAD_BITS);
    (head, x - head)
}

#[inline]
fn fraction(turns: f32) -> f32 {
    turns - math::round_ties_even(turns)
}
