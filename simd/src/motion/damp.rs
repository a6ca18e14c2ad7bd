//! Exponential damping.

use core::f32::consts::LN_2;

use swathe_scalar::shared::{ARRIVAL_GAP, Damping, Rate};

use crate::math::exp::decayed_fraction;
use crate::{LaneMask, Lanes};

/// [`math::damp`](swathe_scalar::math::damp) on each lane.
#[inline(always)]
#[must_use]
pub fn damp<L: Lanes>(current: L, target: L, sharpness: impl Into<L>, dt: impl Into<L>) -> L {
    let (step, moves) = DampingxN::new(Rate::Sharpness, sharpness.into(), dt.into());
    moves.select(step.apply(current, target), current)
}

/// [`math::damp_half_life`](swathe_scalar::math::damp_half_life) on each lane.
#[inline(always)]
#[must_use]
pub fn damp_half_life<L: Lanes>(
    current: L,
    target: L,
    half_life: impl Into<L>,
    dt: impl Into<L>,
) -> L {
    let (step, moves) = DampingxN::new(Rate::HalfLife, half_life.into(), dt.into());
    moves.select(step.apply(current, target), current)
}

/// A [`Damping`] for each lane.
#[derive(Clone, Copy, Debug)]
pub struct DampingxN<L> {
    pub(crate) fraction: L,
    pub(crate) arrival_gap: L,
}

impl<L: Lanes> DampingxN<L> {
    /// Puts `step` in every lane.
    #[inline(always)]
    #[must_use]
    pub fn splat(step: Damping) -> Self {
        Self { fraction: L::splat(step.fraction), arrival_gap: L::splat(step.arrival_gap) }
    }

    /// Returns the steps, and the lanes in which they apply.
    #[inline(always)]
    #[must_use]
    pub fn new(kind: Rate, rate: L, dt: L) -> (Self, L::Mask) {
        let decay = match kind {
            Rate::Sharpness => rate * dt,
            Rate::HalfLife => dt / (rate + 0.0) * LN_2,
        };
        let fraction = decayed_fraction(decay);
        let arrival_gap = fraction.cmplt(1.0).select(ARRIVAL_GAP, f32::INFINITY);
        (Self { fraction, arrival_gap }, dt.cmpgt(0.0) & decay.cmpgt(0.0))
    }

    /// Returns `current` after the step.
    #[inline(always)]
    #[must_use]
    pub fn apply(self, current: L, target: L) -> L {
        let gap = target - current;
        gap.abs().cmple(self.arrival_gap).select(target, current + gap * self.fraction)
    }
}
