//! The critically damped spring.

use core::array;

use swathe_scalar::shared::{EXP_TAIL, FULL_SWING, LEAST_STEP, SETTLED, SHORT_SWING, Spring};

use crate::math::basic::{clamp, min, polynomial};
use crate::math::exp::decay;
use crate::{LaneMask, Lanes};

/// [`math::smooth_damp`](swathe_scalar::math::smooth_damp) on each lane.
#[inline(always)]
#[must_use]
pub fn smooth_damp<L: Lanes>(
    current: L,
    target: L,
    velocity: &mut L,
    smooth_time: impl Into<L>,
    max_speed: impl Into<L>,
    dt: impl Into<L>,
) -> L {
    let (step, moves) = SpringxN::new(smooth_time.into(), max_speed.into(), dt.into());
    let before = *velocity;
    let next = step.apply(current, target, velocity);
    *velocity = moves.select(*velocity, before);
    moves.select(next, current)
}

/// A [`Spring`] for each lane.
#[derive(Clone, Copy, Debug)]
pub struct SpringxN<L> {
    fraction: L,
    coast: L,
    pull: L,
    keep: L,
    pub(crate) reach: L,
}

impl<L: Lanes> SpringxN<L> {
    /// Puts `step` in every lane.
    #[inline(always)]
    #[must_use]
    pub fn splat(step: Spring) -> Self {
        Self {
            fraction: L::splat(step.fraction),
            coast: L::splat(step.coast),
            pull: L::splat(step.pull),
            keep: L::splat(step.keep),
            reach: L::splat(step.reach),
        }
    }

    /// Returns the steps, and the lanes in which they apply.
    #[inline(always)]
    #[must_use]
    pub fn new(smooth_time: L, max_speed: L, dt: L) -> (Self, L::Mask) {
        let rate = L::splat(2.0) / (smooth_time + 0.0);
        let swing = rate * dt;
        let (gone, left) = decay(min(swing, FULL_SWING));
        let lag = swing * left;
        let series =
            swing * swing * (L::splat(1.0) - (swing + 1.0) * polynomial(-swing, &EXP_TAIL));
        let fraction = swing.cmplt(SHORT_SWING).select(series, gone - lag);
        let reach = max_speed * (dt * (gone / fraction));
        let mut step =
            Self { fraction, coast: dt * left, pull: rate * lag, keep: left - lag, reach };

        let whole = swing.cmpgt(FULL_SWING);
        if whole.any() {
            step = Self {
                fraction: whole.select(1.0, step.fraction),
                coast: whole.select(0.0, step.coast),
                pull: whole.select(0.0, step.pull),
                keep: whole.select(0.0, step.keep),
                reach: whole.select(max_speed * dt, step.reach),
            };
        }
        (step, dt.cmpgt(0.0) & swing.cmpgt(0.0) & max_speed.cmpgt(0.0))
    }

    /// Returns `current` after the step.
    #[inline(always)]
    #[must_use]
    pub fn apply(self, current: L, target: L, velocity: &mut L) -> L {
        let stretch = clamp(target - current, -self.reach, self.reach);
        self.advance([current], [target], [stretch], array::from_mut(velocity))[0]
    }

    #[inline(always)]
    pub(crate) fn advance<const N: usize>(
        self,
        current: [L; N],
        target: [L; N],
        stretch: [L; N],
        velocity: &mut [L; N],
    ) -> [L; N] {
        let mut next = current;
        let mut ahead = L::splat(0.0);
        let mut apart = L::Mask::splat(false);
        let mut closes = self.fraction.cmpeq(1.0);
        for axis in 0..N {
            let gap = target[axis] - current[axis];
            (next[axis], velocity[axis]) =
                self.advance_axis(current[axis], target[axis], stretch[axis], velocity[axis]);
            ahead += gap * (target[axis] - next[axis]);
            apart |= gap.abs().cmpgt(0.0);
            closes &= stretch[axis].cmpeq(gap);
        }
        let arrived = (apart & ahead.cmple(0.0)) | closes;
        for axis in 0..N {
            next[axis] = arrived.select(target[axis], next[axis]);
            velocity[axis] = arrived.select(0.0, velocity[axis]);
        }
        next
    }

    #[inline(always)]
    fn advance_axis(self, current: L, target: L, stretch: L, velocity: L) -> (L, L) {
        let step = stretch * self.fraction + velocity * self.coast;
        let velocity = stretch * self.pull + velocity * self.keep;

        let least = current.abs() * LEAST_STEP;
        let next = current + step.abs().cmplt(least).select(clamp(stretch, -least, least), step);

        let settled = (target - next).abs().cmple(SETTLED) & velocity.abs().cmple(SETTLED);
        (settled.select(target, next), settled.select(0.0, velocity))
    }
}
