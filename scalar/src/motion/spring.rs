//! The critically damped spring.

use core::array;

use crate::math::basic::{clamp, polynomial};
use crate::math::coefficients::{EXP_TAIL, FULL_SWING, LEAST_STEP, SETTLED, SHORT_SWING};
use crate::math::exp::decay;

/// Moves `current` towards `target` on a critically damped spring, and updates `velocity`.
///
/// The spring's rate is `2 / smooth_time`: from rest it covers 59% of the way in `smooth_time`, and
/// 98% in three times that. Each step is the exact solution, so the motion is the same at any frame
/// rate while `max_speed` does not bind. Pass [`f32::INFINITY`] for no limit.
///
/// - The result is within `3e-7 * (|target - current| + |velocity| * smooth_time)` of the exact one,
///   plus 2 ULP. The velocity is within that bound times the rate.
/// - A value that is no faster than `max_speed` never becomes so, however long the step. From far
///   away it speeds up smoothly and then cruises just below the limit.
/// - It never overshoots: a step that reaches or passes the target ends on it, with no velocity.
///   A value that starts on the target with some velocity does swing out and back.
/// - It settles on exactly `target`. A step too small to change an `f32` moves it by 1 ULP, and a
///   gap and a velocity that are both `1e-15` or less vanish.
/// - A `smooth_time` of zero goes straight there, as fast as `max_speed` allows.
/// - If `dt` or `max_speed` is zero, negative or NaN, or `smooth_time` is negative, infinite or
///   NaN, nothing changes.
/// - The gap, and the speed that it calls for, must fit in an `f32`.
///
/// ```
/// # use swathe_scalar::math::smooth_damp;
/// let (mut height, mut velocity) = (0.0, 0.0);
/// for _ in 0..600 {
///     height = smooth_damp(height, 10.0, &mut velocity, 0.5, f32::INFINITY, 1.0 / 60.0);
/// }
/// assert_eq!((height, velocity), (10.0, 0.0));
/// ```
#[doc(alias = "SmoothDamp")]
#[inline]
#[must_use]
pub fn smooth_damp(
    current: f32,
    target: f32,
    velocity: &mut f32,
    smooth_time: f32,
    max_speed: f32,
    dt: f32,
) -> f32 {
    Spring::new(smooth_time, max_speed, dt)
        .map_or(current, |step| step.apply(current, target, velocity))
}

/// One time step of a spring, ready to apply to any number of values.
///
/// The step is linear in the velocity and in the stretch, which is the gap cut down to `reach`.
#[derive(Clone, Copy, Debug)]
pub struct Spring {
    /// The part of the stretch that the step closes.
    pub fraction: f32,
    /// The distance that each unit of velocity covers.
    pub coast: f32,
    /// The velocity that each unit of stretch adds.
    pub pull: f32,
    /// The part of the velocity that is left.
    pub keep: f32,
    /// The longest stretch that holds a value at the maximum speed to that speed.
    pub reach: f32,
}

impl Spring {
    /// Returns `None` if the step leaves every value as it is.
    #[inline]
    #[must_use]
    pub fn new(smooth_time: f32, max_speed: f32, dt: f32) -> Option<Self> {
        // Adding zero turns a time of -0 into +0.
        let rate = 2.0 / (smooth_time + 0.0);
        let swing = rate * dt;
        (dt > 0.0 && swing > 0.0 && max_speed > 0.0).then(|| {
            if swing > FULL_SWING {
                return Self {
                    fraction: 1.0,
                    coast: 0.0,
                    pull: 0.0,
                    keep: 0.0,
                    reach: max_speed * dt,
                };
            }
            let (gone, left) = decay(swing);
            let lag = swing * left;
            let fraction = if swing < SHORT_SWING {
                // `gone - lag`, with the terms that would cancel taken out.
                swing * swing * (1.0 - (1.0 + swing) * polynomial(-swing, &EXP_TAIL))
            } else {
                gone - lag
            };
            let reach = max_speed * (dt * (gone / fraction));
            Self { fraction, coast: dt * left, pull: rate * lag, keep: left - lag, reach }
        })
    }

    /// Returns `current` after the step.
    #[inline]
    #[must_use]
    pub fn apply(self, current: f32, target: f32, velocity: &mut f32) -> f32 {
        let stretch = clamp(target - current, -self.reach, self.reach);
        self.advance([current], [target], [stretch], array::from_mut(velocity))[0]
    }

    /// Returns the components of `current` after the step.
    #[inline(always)]
    pub(crate) fn advance<const N: usize>(
        self,
        current: [f32; N],
        target: [f32; N],
        stretch: [f32; N],
        velocity: &mut [f32; N],
    ) -> [f32; N] {
        let mut next = current;
        // The dot product of the gaps before and after.
        let mut ahead = 0.0;
        let mut apart = false;
        let mut closes = self.fraction == 1.0;
        for axis in 0..N {
            let gap = target[axis] - current[axis];
            (next[axis], velocity[axis]) =
                self.advance_axis(current[axis], target[axis], stretch[axis], velocity[axis]);
            ahead += gap * (target[axis] - next[axis]);
            apart |= gap.abs() > 0.0;
            closes &= stretch[axis] == gap;
        }
        // `current + gap` can round to beside the target, so a whole step assigns it too.
        if (apart && ahead <= 0.0) || closes {
            (next, *velocity) = (target, [0.0; N]);
        }
        next
    }

    /// Returns the position and the velocity along one axis after the step.
    #[inline]
    fn advance_axis(self, current: f32, target: f32, stretch: f32, velocity: f32) -> (f32, f32) {
        let step = stretch * self.fraction + velocity * self.coast;
        let velocity = stretch * self.pull + velocity * self.keep;

        // A step lost to rounding would leave the value short of its target for ever.
        let least = current.abs() * LEAST_STEP;
        let next = current + if step.abs() < least { clamp(stretch, -least, least) } else { step };

        let settled = (target - next).abs() <= SETTLED && velocity.abs() <= SETTLED;
        if settled { (target, 0.0) } else { (next, velocity) }
    }
}
