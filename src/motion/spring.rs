//! The critically damped spring.

use swathe_scalar::shared::Spring;
use swathe_simd::shared::SpringxN;

use crate::engine::{Compiled, Current, compile, formula};
use crate::{Input, Kernels, Output, Vec2, Vec3};

impl Kernels {
    /// Moves each value towards its target, and updates its velocity, by
    /// [`math::smooth_damp`](crate::math::smooth_damp) or its type's `smooth_damp`.
    ///
    /// The target, the smoothing time and the maximum speed can each be shared or per entity. It is
    /// faster when the last two are shared, since it takes one exponential for the whole pass.
    ///
    /// ```
    /// # use swathe::{Kernels, Vec3};
    /// let (mut drones, mut velocities) = ([Vec3::X, Vec3::Z], [Vec3::ZERO; 2]);
    /// let kernels = Kernels::detect();
    /// for _ in 0..600 {
    ///     kernels.smooth_damp(&mut drones, Vec3::Y, &mut velocities, 0.2, &[1.0, 5.0], 1.0 / 60.0);
    /// }
    /// assert_eq!(drones, [Vec3::Y; 2]);
    /// ```
    #[track_caller]
    pub fn smooth_damp<T: SmoothDamp>(
        self,
        current: &mut (impl Output<T> + ?Sized),
        target: impl Input<T>,
        velocity: &mut (impl Output<T> + ?Sized),
        smooth_time: impl Input<f32>,
        max_speed: impl Input<f32>,
        dt: f32,
    ) {
        let (pass, state) = ("smooth_damp", (current.view_mut(), velocity.view_mut()));
        let (target, times, speeds) = (target.view(), smooth_time.view(), max_speed.view());
        let shared = times.as_shared().zip(speeds.as_shared());
        match shared.and_then(|(time, speed)| Spring::new(time, speed, dt)) {
            Some(step) => T::run(self, pass, SharedSpring(step), (Current, target), state),
            None => T::run(self, pass, OwnSprings { dt }, (Current, target, times, speeds), state),
        }
    }
}

compile! {
    /// A value that [`Kernels::smooth_damp`] can move.
    pub trait SmoothDamp for [f32, Vec2, Vec3]:
        Compiled<SharedSpring, (Current, Self), (Self, Self)>
        + Compiled<OwnSprings, (Current, Self, f32, f32), (Self, Self)>
}

#[derive(Clone, Copy)]
struct SharedSpring(Spring);

#[derive(Clone, Copy)]
struct OwnSprings {
    dt: f32,
}

formula! {
    heavy SharedSpring: |this, (current, mut velocity): (f32, f32), target: f32| -> (f32, f32) {
        (this.0.apply(current, target, &mut velocity), velocity)
    } lanes {
        (SpringxN::splat(this.0).apply(current, target, &mut velocity), velocity)
    }
}

formula! {
    heavy SharedSpring for [Vec2, Vec3]: |this, (current, mut velocity): (T, T), target: T| -> (T, T) {
        (current.spring_by(target, &mut velocity, this.0), velocity)
    } lanes {
        (current.spring_by(target, &mut velocity, SpringxN::splat(this.0)), velocity)
    }
}

formula! {
    heavy OwnSprings:
    |this, (current, mut velocity): (f32, f32), target: f32, time: f32, speed: f32| -> (f32, f32) {
        (math::smooth_damp(current, target, &mut velocity, time, speed, this.dt), velocity)
    }
}

formula! {
    heavy OwnSprings for [Vec2, Vec3]:
    |this, (current, mut velocity): (T, T), target: T, time: f32, speed: f32| -> (T, T) {
        (current.smooth_damp(target, &mut velocity, time, speed, this.dt), velocity)
    }
}
