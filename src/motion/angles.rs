//! Damping and springs for angles, which go the shorter way round.

use crate::engine::{Compiled, Current, compile, formula};
use crate::{Input, Kernels, Output};

impl Kernels {
    /// Turns each angle towards its target by [`math::damp_angle`](crate::math::damp_angle).
    #[track_caller]
    pub fn damp_angle(
        self,
        current: &mut (impl Output<f32> + ?Sized),
        target: impl Input<f32>,
        sharpness: impl Input<f32>,
        dt: f32,
    ) {
        let input = (Current, target.view(), sharpness.view());
        f32::run(self, "damp_angle", BySharpness { dt }, input, current.view_mut());
    }

    /// Like [`damp_angle`](Self::damp_angle), by [`math::damp_angle_half_life`](crate::math::damp_angle_half_life).
    ///
    /// ```
    /// # use swathe::Kernels;
    /// let mut headings = [0.0, 3.0];
    /// Kernels::detect().damp_angle_half_life(&mut headings, -2.0, 1.0, 1.0);
    /// assert!(headings[0] == -1.0 && headings[1] > 3.0);
    /// ```
    #[track_caller]
    pub fn damp_angle_half_life(
        self,
        current: &mut (impl Output<f32> + ?Sized),
        target: impl Input<f32>,
        half_life: impl Input<f32>,
        dt: f32,
    ) {
        let input = (Current, target.view(), half_life.view());
        f32::run(self, "damp_angle_half_life", ByHalfLife { dt }, input, current.view_mut());
    }

    /// Turns each angle towards its target, and updates its velocity, by
    /// [`math::smooth_damp_angle`](crate::math::smooth_damp_angle).
    #[doc(alias = "SmoothDampAngle")]
    #[track_caller]
    pub fn smooth_damp_angle(
        self,
        current: &mut (impl Output<f32> + ?Sized),
        target: impl Input<f32>,
        velocity: &mut (impl Output<f32> + ?Sized),
        smooth_time: impl Input<f32>,
        max_speed: impl Input<f32>,
        dt: f32,
    ) {
        let input = (Current, target.view(), smooth_time.view(), max_speed.view());
        f32::run(
            self,
            "smooth_damp_angle",
            BySpring { dt },
            input,
            (current.view_mut(), velocity.view_mut()),
        );
    }
}

#[derive(Clone, Copy)]
struct BySharpness {
    dt: f32,
}

#[derive(Clone, Copy)]
struct ByHalfLife {
    dt: f32,
}

#[derive(Clone, Copy)]
struct BySpring {
    dt: f32,
}

formula! {
    heavy BySharpness: |this, current: f32, target: f32, sharpness: f32| -> f32 {
        math::damp_angle(current, target, sharpness, this.dt)
    }
}

formula! {
    heavy ByHalfLife: |this, current: f32, target: f32, half_life: f32| -> f32 {
        math::damp_angle_half_life(current, target, half_life, this.dt)
    }
}

formula! {
    heavy BySpring:
    |this, (current, mut velocity): (f32, f32), target: f32, time: f32, speed: f32| -> (f32, f32) {
        (math::smooth_damp_angle(current, target, &mut velocity, time, speed, this.dt), velocity)
    }
}

compile! {
    f32: Compiled<BySharpness, (Current, f32, f32), f32> + Compiled<ByHalfLife, (Current, f32, f32), f32>
        + Compiled<BySpring, (Current, f32, f32, f32), (f32, f32)>
}
