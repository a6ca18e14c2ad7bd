//! Steering towards a target.
//!
//! The force is Reynolds's: the desired velocity less the actual one. A step holds the desired
//! velocity constant and solves `mass * v' = desired - v` exactly. Near the target the desired
//! velocity is proportional to the gap, which makes the motion a spring. The gain and the
//! look-ahead give a step the very eigenvalues of that spring, so no step is too long.

use crate::algebra::vector::{Vector, length};
use crate::math::coefficients::{FULL_DECAY, SETTLED};
use crate::math::exp::decay;
use crate::{Vec2, Vec3, math};

/// A body this many times heavier than the step is long just coasts. Heavier would underflow.
pub const COASTING_MASS: f32 = 1e12;

/// Gives a vector type its `seek` and `arrive`.
macro_rules! steering {
    ($vector:ident) => {
        impl $vector {
            /// Steers towards `target` at full speed: updates `velocity`, and returns the position.
            ///
            /// The force is the desired velocity, `max_speed` towards the target, less the actual
            /// one. So `mass` is also the seconds that it takes to make 63% of a change of
            /// velocity, and a mass of zero turns at once. The body runs past the target and comes
            /// back, until only rounding stirs it. Steering never takes it over `max_speed`, and if
            /// it starts faster it slows down.
            ///
            /// A straight run is the same at any frame rate, and a curved one is right to second
            /// order in `dt`. If `dt` or `max_speed` is zero, negative or NaN, or `mass` is
            /// negative or NaN, nothing changes. The gap to the target must fit in an `f32`.
            #[inline]
            #[must_use]
            pub fn seek(
                self,
                target: Self,
                velocity: &mut Self,
                mass: f32,
                max_speed: f32,
                dt: f32,
            ) -> Self {
                Steering::new(Approach::Seek, mass, max_speed, dt)
                    .map_or(self, |step| self.steer_by(target, velocity, step))
            }

            /// Like [`seek`](Self::seek), but brakes in time to stop on the target.
            ///
            /// Braking starts `4 * mass * max_speed` away, and is critically damped. A step too
            /// small to change an `f32` is lost, so the body can rest just short of the target.
            #[inline]
            #[must_use]
            pub fn arrive(
                self,
                target: Self,
                velocity: &mut Self,
                mass: f32,
                max_speed: f32,
                dt: f32,
            ) -> Self {
                Steering::new(Approach::Arrive, mass, max_speed, dt)
                    .map_or(self, |step| self.steer_by(target, velocity, step))
            }

            /// `seek` or `arrive` with a prepared step, for the passes.
            #[doc(hidden)]
            #[inline]
            #[must_use]
            pub fn steer_by(self, target: Self, velocity: &mut Self, step: Steering) -> Self {
                step.apply(self, target, velocity)
            }
        }
    };
}

steering!(Vec2);
steering!(Vec3);

/// What a body does as it nears its target.
#[derive(Clone, Copy, Debug)]
pub enum Approach {
    /// It keeps its speed.
    Seek,
    /// It brakes.
    Arrive,
}

/// One time step of steering, ready to apply to any number of bodies.
#[derive(Clone, Copy, Debug)]
pub struct Steering {
    /// The part of the way to the desired velocity that the step goes.
    pub response: f32,
    /// The seconds of the step that count at the old velocity. The body aims from where they end.
    pub before: f32,
    /// The seconds that count at the new velocity.
    pub after: f32,
    /// The desired speed for each unit of distance.
    pub gain: f32,
    /// The limit on the desired speed.
    pub max_speed: f32,
}

impl Steering {
    /// Returns `None` if the step leaves every body as it is.
    #[inline]
    #[must_use]
    pub fn new(approach: Approach, mass: f32, max_speed: f32, dt: f32) -> Option<Self> {
        (dt > 0.0 && max_speed > 0.0 && mass >= 0.0).then(|| {
            let mass = math::min(mass.abs(), dt * COASTING_MASS);
            let (half_gone, half_kept) = decay(math::min(dt / mass * 0.5, FULL_DECAY));
            let response = half_gone * (half_kept + 1.0);
            // More gain than this would have a seeker jitter about its target.
            let full_gain = math::min(1.0 / (response * dt), f32::MAX);
            let kept = half_kept * half_kept;
            let before = math::clamp(mass - kept * dt * (dt * full_gain), 0.0, dt * 0.5);
            let gain = match approach {
                Approach::Seek => full_gain,
                Approach::Arrive => half_gone * half_gone * full_gain,
            };
            Self { response, before, after: dt - before, gain, max_speed }
        })
    }

    #[inline]
    fn apply<V: Vector>(self, position: V, target: V, velocity: &mut V) -> V {
        let coast = *velocity * self.before;
        let aim = (target - position) - coast;
        let desired = aim * math::min(self.max_speed / length::length(aim), self.gain);
        let steered = *velocity + (desired - *velocity) * self.response;
        // Left to decay, a component would come to rest on a subnormal.
        *velocity = steered.map(|speed| if speed.abs() < SETTLED { 0.0 } else { speed });
        position + (coast + *velocity * self.after)
    }
}
