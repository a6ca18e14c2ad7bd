//! Velocity, acceleration, spin and bounces.

use swathe_simd::shared::splat;

use crate::engine::{passes, sealed};
use crate::{Input, Kernels, Output, Plane, Quat, Vec2, Vec3};

impl Kernels {
    /// Moves each position by [`math::advance`](crate::math::advance), or its type's `advance`.
    ///
    /// ```
    /// # use swathe::{Kernels, Vec3};
    /// let mut bullets = [Vec3::ZERO, Vec3::Y];
    /// Kernels::detect().advance(&mut bullets, Vec3::X * 100.0, 0.25);
    /// assert_eq!(bullets[1], Vec3::new(25.0, 1.0, 0.0));
    /// ```
    #[track_caller]
    pub fn advance<T: Integrate>(
        self,
        positions: &mut (impl Output<T> + ?Sized),
        velocities: impl Input<T>,
        dt: f32,
    ) {
        let (mut positions, velocities) = (positions.view_mut(), velocities.view());
        // Each component moves alone, so rows need no transposing.
        match (positions.as_floats_mut(velocities.len()), velocities.as_floats()) {
            (Some(mut floats), Some(rates)) => self.drift("advance", &mut floats, rates, dt),
            _ => self.drift("advance", &mut positions, velocities, dt),
        }
    }

    /// Updates each position and velocity by [`math::integrate`](crate::math::integrate), or its
    /// type's `integrate`. The acceleration can be shared, as gravity is, or per entity.
    ///
    /// ```
    /// # use swathe::{Kernels, Vec3};
    /// let (mut sparks, mut velocities) = ([Vec3::ZERO; 2], [Vec3::X, Vec3::Y * 2.0]);
    /// Kernels::detect().integrate(&mut sparks, &mut velocities, Vec3::Y * -8.0, 0.25);
    /// assert_eq!(sparks, [Vec3::new(0.25, -0.5, 0.0), Vec3::ZERO]);
    /// ```
    #[track_caller]
    pub fn integrate<T: Integrate>(
        self,
        positions: &mut (impl Output<T> + ?Sized),
        velocities: &mut (impl Output<T> + ?Sized),
        accelerations: impl Input<T>,
        dt: f32,
    ) {
        let (name, pulls) = ("integrate", accelerations.view());
        if let Some(pull) = pulls.as_shared() {
            return self.fall(name, positions, velocities, pull, dt);
        }
        let (mut positions, mut velocities) = (positions.view_mut(), velocities.view_mut());
        let len = pulls.len();
        match (positions.as_floats_mut(len), velocities.as_floats_mut(len), pulls.as_floats()) {
            (Some(mut floats), Some(mut rates), Some(pulls)) => {
                self.accelerate(name, &mut floats, &mut rates, pulls, dt);
            }
            _ => self.accelerate(name, &mut positions, &mut velocities, pulls, dt),
        }
    }
}

passes! {
    fn drift<T: Integrate>(name: &str, positions: inout T, velocities: in T, dt: f32) {
        Light for [f32] => math::advance(positions, velocities, dt);
        Light for [Vec2, Vec3] => positions.advance(velocities, dt);
    }

    fn fall<T: Integrate>(name: &str, positions: inout T, velocities: inout T, pull: T, dt: f32) {
        Light for [f32] => (math::integrate(positions, &mut velocities, pull, dt), velocities),
        lanes => (math::integrate(positions, &mut velocities, L::splat(pull), dt), velocities);
        Light for [Vec2, Vec3] => (positions.integrate(&mut velocities, pull, dt), velocities),
        lanes => (positions.integrate(&mut velocities, splat::<L, _, T>(&pull), dt), velocities);
    }

    fn accelerate<T: Integrate>(
        name: &str,
        positions: inout T,
        velocities: inout T,
        pulls: in T,
        dt: f32,
    ) {
        Light for [f32] => (math::integrate(positions, &mut velocities, pulls, dt), velocities);
        Light for [Vec2, Vec3] => (positions.integrate(&mut velocities, pulls, dt), velocities);
    }

    /// Like [`integrate`](Self::integrate), by [`math::integrate_force`](crate::math::integrate_force).
    pub fn integrate_force<T: Integrate>(
        positions: inout T,
        velocities: inout T,
        forces: in T,
        masses: in f32,
        dt: f32,
    ) {
        Light for [f32] => {
            (math::integrate_force(positions, &mut velocities, forces, masses, dt), velocities)
        };
        Light for [Vec2, Vec3] => {
            (positions.integrate_force(&mut velocities, forces, masses, dt), velocities)
        };
    }

    /// Turns each rotation by [`Quat::spin`].
    pub fn spin(rotations: inout Quat, angular_velocities: in Vec3, dt: f32) {
        Heavy => rotations.spin(angular_velocities, dt);
    }

    /// Keeps each ball in front of `plane`, by [`Vec3::bounce`].
    pub fn bounce(
        positions: inout Vec3,
        velocities: inout Vec3,
        plane: &Plane,
        radii: in f32,
        restitution: in f32,
    ) {
        Light => {
            (positions.bounce(&mut velocities, (*plane).into(), radii, restitution), velocities)
        };
    }
}

sealed! {
    /// A position that [`Kernels::advance`] and [`Kernels::integrate`] can move.
    pub trait Integrate for [f32, Vec2, Vec3]: drift + fall + accelerate + integrate_force {}
}
