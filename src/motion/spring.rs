//! The critically damped spring.

use swathe_scalar::shared::Spring;
use swathe_simd::shared::SpringxN;

use crate::engine::{passes, sealed};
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
        let (name, times, speeds) = ("smooth_damp", smooth_time.view(), max_speed.view());
        let shared = times.as_shared().zip(speeds.as_shared());
        match shared.and_then(|(time, speed)| Spring::new(time, speed, dt)) {
            Some(step) => self.spring_all(name, current, target, velocity, step),
            None => self.spring_each(name, current, target, velocity, times, speeds, dt),
        }
    }
}

passes! {
    fn spring_all<T: SmoothDamp>(
        name: &str,
        current: inout T,
        target: in T,
        velocity: inout T,
        step: Spring,
    ) {
        Heavy for [f32] => (step.apply(current, target, &mut velocity), velocity),
        lanes => (SpringxN::splat(step).apply(current, target, &mut velocity), velocity);
        Heavy for [Vec2, Vec3] => (current.spring_by(target, &mut velocity, step), velocity),
        lanes => (current.spring_by(target, &mut velocity, SpringxN::splat(step)), velocity);
    }

    fn spring_each<T: SmoothDamp>(
        name: &str,
        current: inout T,
        target: in T,
        velocity: inout T,
        time: in f32,
        speed: in f32,
        dt: f32,
    ) {
        Heavy for [f32] => {
            (math::smooth_damp(current, target, &mut velocity, time, speed, dt), velocity)
        };
        Heavy for [Vec2, Vec3] => {
            (current.smooth_damp(target, &mut velocity, time, speed, dt), velocity)
        };
    }
}

sealed! {
    /// A value that [`Kernels::smooth_damp`] can move.
    pub trait SmoothDamp for [f32, Vec2, Vec3]: spring_all + spring_each {}
}
