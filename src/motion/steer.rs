//! Steering towards targets.

use swathe_scalar::shared::{Approach, Steering};
use swathe_simd::shared::SteeringxN;

use crate::data::{View, ViewMut};
use crate::engine::{Compiled, Current, compile, formula};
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
        let (state, step) = (
            (positions.view_mut(), velocities.view_mut()),
            OwnSteering { approach: Approach::Seek, dt },
        );
        self.steer("seek", state, targets.view(), (mass.view(), max_speed.view()), step);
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
        let (state, step) = (
            (positions.view_mut(), velocities.view_mut()),
            OwnSteering { approach: Approach::Arrive, dt },
        );
        self.steer("arrive", state, targets.view(), (mass.view(), max_speed.view()), step);
    }

    #[inline(always)]
    #[track_caller]
    fn steer<'a, 'state, T: Steer>(
        self,
        pass: &str,
        state: (ViewMut<'state, T>, ViewMut<'state, T>),
        targets: View<'a, T>,
        (masses, speeds): (View<'a, f32>, View<'a, f32>),
        step: OwnSteering,
    ) {
        let shared = masses.as_shared().zip(speeds.as_shared());
        match shared.and_then(|(mass, speed)| Steering::new(step.approach, mass, speed, step.dt)) {
            Some(step) => T::run(self, pass, SharedSteering(step), (Current, targets), state),
            None => T::run(self, pass, step, (Current, targets, masses, speeds), state),
        }
    }
}

compile! {
    /// A position that [`Kernels::seek`] and [`Kernels::arrive`] can steer.
    pub trait Steer for [Vec2, Vec3]:
        Compiled<SharedSteering, (Current, Self), (Self, Self)>
        + Compiled<OwnSteering, (Current, Self, f32, f32), (Self, Self)>
}

#[derive(Clone, Copy)]
struct SharedSteering(Steering);

#[derive(Clone, Copy)]
struct OwnSteering {
    approach: Approach,
    dt: f32,
}

formula! {
    SharedSteering for [Vec2, Vec3]: |this, (position, mut velocity): (T, T), target: T| -> (T, T) {
        (position.steer_by(target, &mut velocity, this.0), velocity)
    } lanes {
        (position.steer_by(target, &mut velocity, SteeringxN::splat(this.0)), velocity)
    }
}

formula! {
    heavy OwnSteering for [Vec2, Vec3]:
    |this, (position, mut velocity): (T, T), target: T, mass: f32, speed: f32| -> (T, T) {
        let step = Steering::new(this.approach, mass, speed, this.dt);
        (step.map_or(position, |step| position.steer_by(target, &mut velocity, step)), velocity)
    } lanes {
        let step = SteeringxN::new(this.approach, mass, speed, L::splat(this.dt));
        (position.steer_by(target, &mut velocity, step), velocity)
    }
}
