//! Steering towards targets.

use swathe_scalar::shared::{Approach, Steering};
use swathe_simd::shared::SteeringxN;

use crate::engine::{passes, sealed};
use crate::{Input, Kernels, Output, Vec2, Vec3};

impl Kernels {
    /// Updates each position and velocity by [`Vec3::seek`] or [`Vec2::seek`].
    ///
    /// The target, the mass and the top speed can each be shared or per entity. It is faster when
    /// the last two are shared, since it takes one exponential for the whole pass.
    #[track_caller]
    pub fn seek<T: Steer>(
        self,
        positions: &mut (impl Output<T> + ?Sized),
        targets: impl Input<T>,
        velocities: &mut (impl Output<T> + ?Sized),
        mass: impl Input<f32>,
        max_speed: impl Input<f32>,
        dt: f32,
    ) {
        self.steer(Approach::Seek, positions, targets, velocities, (mass, max_speed), dt);
    }

    /// Like [`seek`](Self::seek), by [`Vec3::arrive`] or [`Vec2::arrive`].
    ///
    /// ```
    /// # use swathe::{Kernels, Vec2};
    /// let (mut boats, mut velocities) = ([Vec2::X * 30.0, Vec2::Y * 50.0], [Vec2::ZERO; 2]);
    /// let kernels = Kernels::detect();
    /// for _ in 0..1200 {
    ///     kernels.arrive(&mut boats, Vec2::ZERO, &mut velocities, &[0.2, 0.5], 10.0, 1.0 / 60.0);
    /// }
    /// assert!(boats.iter().all(|boat| boat.length() < 1e-3));
    /// ```
    #[track_caller]
    pub fn arrive<T: Steer>(
        self,
        positions: &mut (impl Output<T> + ?Sized),
        targets: impl Input<T>,
        velocities: &mut (impl Output<T> + ?Sized),
        mass: impl Input<f32>,
        max_speed: impl Input<f32>,
        dt: f32,
    ) {
        self.steer(Approach::Arrive, positions, targets, velocities, (mass, max_speed), dt);
    }

    #[inline(always)]
    #[track_caller]
    fn steer<T: Steer>(
        self,
        approach: Approach,
        positions: &mut (impl Output<T> + ?Sized),
        targets: impl Input<T>,
        velocities: &mut (impl Output<T> + ?Sized),
        (masses, speeds): (impl Input<f32>, impl Input<f32>),
        dt: f32,
    ) {
        let name = if matches!(approach, Approach::Seek) { "seek" } else { "arrive" };
        let shared = masses.view().as_shared().zip(speeds.view().as_shared());
        match shared.and_then(|(mass, speed)| Steering::new(approach, mass, speed, dt)) {
            Some(step) => self.steer_all(name, positions, targets, velocities, step),
            None => {
                self.steer_each(name, approach, positions, targets, velocities, masses, speeds, dt)
            }
        }
    }
}

passes! {
    fn steer_all<T: Steer>(
        name: &str,
        position: inout T,
        target: in T,
        velocity: inout T,
        step: Steering,
    ) {
        Light for [Vec2, Vec3] => (position.steer_by(target, &mut velocity, step), velocity),
        lanes => (position.steer_by(target, &mut velocity, SteeringxN::splat(step)), velocity);
    }

    fn steer_each<T: Steer>(
        name: &str,
        approach: Approach,
        position: inout T,
        target: in T,
        velocity: inout T,
        mass: in f32,
        speed: in f32,
        dt: f32,
    ) {
        Heavy for [Vec2, Vec3] => {
            let step = Steering::new(approach, mass, speed, dt);
            (step.map_or(position, |step| position.steer_by(target, &mut velocity, step)), velocity)
        },
        lanes => {
            let step = SteeringxN::new(approach, mass, speed, L::splat(dt));
            (position.steer_by(target, &mut velocity, step), velocity)
        };
    }
}

sealed! {
    /// A position that [`Kernels::seek`] and [`Kernels::arrive`] can steer.
    pub trait Steer for [Vec2, Vec3]: steer_all + steer_each {}
}
