//! Steering towards a target.

use swathe_scalar::shared::{Approach, COASTING_MASS, FULL_DECAY, SETTLED, Steering};

use crate::algebra::operators::twin_of;
use crate::algebra::vector::{Vector, length};
use crate::math::exp::decay;
use crate::packet::components_mut;
use crate::{LaneMask, Lanes, Vec2xN, Vec3xN, math};

macro_rules! steering {
    ($packet:ident of $vector:ident) => {
        impl<L: Lanes> $packet<L> {
            #[doc = twin_of!($vector::seek)]
            #[inline(always)]
            #[must_use]
            pub fn seek(
                self,
                target: Self,
                velocity: &mut Self,
                mass: impl Into<L>,
                max_speed: impl Into<L>,
                dt: impl Into<L>,
            ) -> Self {
                let step =
                    SteeringxN::new(Approach::Seek, mass.into(), max_speed.into(), dt.into());
                self.steer_by(target, velocity, step)
            }

            #[doc = twin_of!($vector::arrive)]
            #[inline(always)]
            #[must_use]
            pub fn arrive(
                self,
                target: Self,
                velocity: &mut Self,
                mass: impl Into<L>,
                max_speed: impl Into<L>,
                dt: impl Into<L>,
            ) -> Self {
                let step =
                    SteeringxN::new(Approach::Arrive, mass.into(), max_speed.into(), dt.into());
                self.steer_by(target, velocity, step)
            }

            /// `seek` or `arrive` with a prepared step, for the passes.
            #[doc(hidden)]
            #[inline(always)]
            #[must_use]
            pub fn steer_by(self, target: Self, velocity: &mut Self, step: SteeringxN<L>) -> Self {
                step.apply(self, target, velocity)
            }
        }
    };
}

steering!(Vec2xN of Vec2);
steering!(Vec3xN of Vec3);

/// A [`Steering`] for each lane.
#[derive(Clone, Copy, Debug)]
pub struct SteeringxN<L: Lanes> {
    response: L,
    before: L,
    after: L,
    gain: L,
    max_speed: L,
    /// The lanes in which the step applies, or `None` for all of them.
    moves: Option<L::Mask>,
}

impl<L: Lanes> SteeringxN<L> {
    /// Puts `step` in every lane.
    #[inline(always)]
    #[must_use]
    pub fn splat(step: Steering) -> Self {
        Self {
            response: L::splat(step.response),
            before: L::splat(step.before),
            after: L::splat(step.after),
            gain: L::splat(step.gain),
            max_speed: L::splat(step.max_speed),
            moves: None,
        }
    }

    /// [`Steering::new`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn new(approach: Approach, mass: L, max_speed: L, dt: L) -> Self {
        let moves = Some(dt.cmpgt(0.0) & max_speed.cmpgt(0.0) & mass.cmpge(0.0));
        let mass = math::min(mass.abs(), dt * COASTING_MASS);
        let (half_gone, half_kept) = decay(math::min(dt / mass * 0.5, FULL_DECAY));
        let response = half_gone * (half_kept + 1.0);
        let full_gain = math::min(L::splat(1.0) / (response * dt), f32::MAX);
        let kept = half_kept * half_kept;
        let before = math::clamp(mass - kept * dt * (dt * full_gain), 0.0, dt * 0.5);
        let gain = match approach {
            Approach::Seek => full_gain,
            Approach::Arrive => half_gone * half_gone * full_gain,
        };
        Self { response, before, after: dt - before, gain, max_speed, moves }
    }

    #[inline(always)]
    fn apply<V: Vector<L>>(self, position: V, target: V, velocity: &mut V) -> V {
        let coast = *velocity * self.before;
        let aim = (target - position) - coast;
        let desired = aim * math::min(self.max_speed / length::length(aim), self.gain);
        let mut steered = *velocity + (desired - *velocity) * self.response;
        for speed in components_mut::<L, V>(&mut steered) {
            *speed = speed.abs().cmplt(SETTLED).select(0.0, *speed);
        }
        let mut moved = position + (coast + steered * self.after);
        if let Some(moves) = self.moves {
            (moved, steered) =
                (V::select(moves, moved, position), V::select(moves, steered, *velocity));
        }
        *velocity = steered;
        moved
    }
}
