//! Constant velocity, and semi-implicit Euler.

use crate::algebra::linear::Linear;
use crate::algebra::operators::twin_of;
use crate::packet::select;
use crate::{LaneMask, Lanes, Vec2xN, Vec3xN, math};

/// [`math::advance`](swathe_scalar::math::advance) on each lane.
#[inline(always)]
#[must_use]
pub fn advance<L: Lanes>(position: L, velocity: L, dt: impl Into<L>) -> L {
    drift::<L, L>(position, velocity, dt.into())
}

/// [`math::integrate`](swathe_scalar::math::integrate) on each lane.
#[inline(always)]
#[must_use]
pub fn integrate<L: Lanes>(position: L, velocity: &mut L, acceleration: L, dt: impl Into<L>) -> L {
    let dt: L = dt.into();
    kick_and_drift(position, velocity, acceleration * dt, dt)
}

/// [`math::integrate_force`](swathe_scalar::math::integrate_force) on each lane.
#[inline(always)]
#[must_use]
pub fn integrate_force<L: Lanes>(
    position: L,
    velocity: &mut L,
    force: L,
    mass: impl Into<L>,
    dt: impl Into<L>,
) -> L {
    let dt: L = dt.into();
    kick_and_drift(position, velocity, force * kick_per_force(mass.into(), dt), dt)
}

macro_rules! integration {
    ($packet:ident of $vector:ident) => {
        impl<L: Lanes> $packet<L> {
            #[doc = twin_of!($vector::advance)]
            #[inline(always)]
            #[must_use]
            pub fn advance(self, velocity: Self, dt: impl Into<L>) -> Self {
                drift::<L, Self>(self, velocity, dt.into())
            }

            #[doc = twin_of!($vector::integrate)]
            #[inline(always)]
            #[must_use]
            pub fn integrate(
                self,
                velocity: &mut Self,
                acceleration: Self,
                dt: impl Into<L>,
            ) -> Self {
                let dt: L = dt.into();
                kick_and_drift(self, velocity, acceleration * dt, dt)
            }

            #[doc = twin_of!($vector::integrate_force)]
            #[inline(always)]
            #[must_use]
            pub fn integrate_force(
                self,
                velocity: &mut Self,
                force: Self,
                mass: impl Into<L>,
                dt: impl Into<L>,
            ) -> Self {
                let dt: L = dt.into();
                kick_and_drift(self, velocity, force * kick_per_force(mass.into(), dt), dt)
            }
        }
    };
}

integration!(Vec2xN of Vec2);
integration!(Vec3xN of Vec3);

/// Skipping the select when every lane moves doubles the speed of these light passes.
#[inline(always)]
fn drift<L: Lanes, P: Linear<L>>(position: P, velocity: P, dt: L) -> P {
    let (stepped, moves) = (position + velocity * dt, dt.cmpgt(0.0));
    if moves.all() { stepped } else { select::<L, P>(moves, &stepped, position) }
}

#[inline(always)]
fn kick_and_drift<L: Lanes, P: Linear<L>>(position: P, velocity: &mut P, kick: P, dt: L) -> P {
    let (kicked, moves) = (*velocity + kick, dt.cmpgt(0.0));
    if moves.all() {
        *velocity = kicked;
        return position + kicked * dt;
    }
    *velocity = select::<L, P>(moves, &kicked, *velocity);
    select::<L, P>(moves, &(position + kicked * dt), position)
}

#[inline(always)]
fn kick_per_force<L: Lanes>(mass: L, dt: L) -> L {
    mass.cmpgt(0.0).select(math::min(dt / mass, f32::MAX), 0.0)
}
