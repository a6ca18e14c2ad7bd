//! Constant velocity, and semi-implicit Euler.

use crate::algebra::linear::Linear;
use crate::{Vec2, Vec3, math};

/// Returns `position` after `dt` seconds at `velocity`.
///
/// If `dt` is zero, negative or NaN, the result is `position`.
#[inline]
#[must_use]
pub fn advance(position: f32, velocity: f32, dt: f32) -> f32 {
    drift(position, velocity, dt)
}

/// Takes a step of semi-implicit Euler: accelerates `velocity`, and returns `position` moved by
/// the new velocity.
///
/// Under constant acceleration the velocity is exact but for rounding, and after `t` seconds the
/// position is `acceleration * t * dt / 2` past the true parabola. If `dt` is zero, negative or
/// NaN, nothing changes.
///
/// ```
/// # use swathe_scalar::math::integrate;
/// let mut speed = 0.0;
/// let height = integrate(10.0, &mut speed, -8.0, 0.25);
/// assert_eq!((height, speed), (9.5, -2.0));
/// ```
#[inline]
#[must_use]
pub fn integrate(position: f32, velocity: &mut f32, acceleration: f32, dt: f32) -> f32 {
    kick_and_drift(position, velocity, acceleration * dt, dt)
}

/// Like [`integrate`], with an acceleration of `force / mass`.
///
/// No force acts on a mass that is zero, negative, infinite or NaN: it keeps its velocity.
#[inline]
#[must_use]
pub fn integrate_force(position: f32, velocity: &mut f32, force: f32, mass: f32, dt: f32) -> f32 {
    kick_and_drift(position, velocity, force * kick_per_force(mass, dt), dt)
}

/// Gives a vector type the same three functions.
macro_rules! integration {
    ($vector:ident) => {
        impl $vector {
            /// Applies [`math::advance`] to each component.
            #[inline]
            #[must_use]
            pub fn advance(self, velocity: Self, dt: f32) -> Self {
                drift(self, velocity, dt)
            }

            /// Applies [`math::integrate`] to each component.
            #[inline]
            #[must_use]
            pub fn integrate(self, velocity: &mut Self, acceleration: Self, dt: f32) -> Self {
                kick_and_drift(self, velocity, acceleration * dt, dt)
            }

            /// Applies [`math::integrate_force`] to each component.
            #[doc(alias = "AddForce")]
            #[inline]
            #[must_use]
            pub fn integrate_force(
                self,
                velocity: &mut Self,
                force: Self,
                mass: f32,
                dt: f32,
            ) -> Self {
                kick_and_drift(self, velocity, force * kick_per_force(mass, dt), dt)
            }
        }
    };
}

integration!(Vec2);
integration!(Vec3);

#[inline]
fn drift<V: Linear>(position: V, velocity: V, dt: f32) -> V {
    if dt > 0.0 { position + velocity * dt } else { position }
}

#[inline]
fn kick_and_drift<V: Linear>(position: V, velocity: &mut V, kick: V, dt: f32) -> V {
    if dt > 0.0 {
        *velocity = *velocity + kick;
    }
    drift(position, *velocity, dt)
}

#[inline]
fn kick_per_force(mass: f32, dt: f32) -> f32 {
    // Kept finite, so that no force on the least of masses is no kick.
    if mass > 0.0 { math::min(dt / mass, f32::MAX) } else { 0.0 }
}
