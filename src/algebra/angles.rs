//! Angles and other numbers that wrap round.

use crate::engine::{Compiled, Current, compile, formula};
use crate::{Input, Kernels, Output};

impl Kernels {
    /// Applies [`math::delta_angle`](crate::math::delta_angle) to each pair.
    #[doc(alias = "DeltaAngle")]
    #[track_caller]
    pub fn delta_angle(
        self,
        from: impl Input<f32>,
        to: impl Input<f32>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        f32::run(self, "delta_angle", Delta, (from.view(), to.view()), out.view_mut());
    }

    /// Applies [`math::lerp_angle`](crate::math::lerp_angle) to each pair.
    #[doc(alias = "LerpAngle")]
    #[track_caller]
    pub fn lerp_angle(
        self,
        a: impl Input<f32>,
        b: impl Input<f32>,
        t: impl Input<f32>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        f32::run(self, "lerp_angle", Blend, (a.view(), b.view(), t.view()), out.view_mut());
    }

    /// Turns each angle the shorter way to its target, by [`math::move_towards_angle`](crate::math::move_towards_angle).
    ///
    /// ```
    /// # use swathe::Kernels;
    /// let mut turrets = [0.0, 3.0];
    /// Kernels::detect().move_towards_angle(&mut turrets, -2.5, 0.125);
    /// assert_eq!(turrets, [-0.125, 3.125]);
    /// ```
    #[doc(alias = "MoveTowardsAngle")]
    #[track_caller]
    pub fn move_towards_angle(
        self,
        current: &mut (impl Output<f32> + ?Sized),
        target: impl Input<f32>,
        max_delta: impl Input<f32>,
    ) {
        let input = (Current, target.view(), max_delta.view());
        f32::run(self, "move_towards_angle", Stride, input, current.view_mut());
    }

    /// Applies [`math::repeat`](crate::math::repeat) to each value.
    #[track_caller]
    pub fn repeat(
        self,
        values: impl Input<f32>,
        length: impl Input<f32>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        f32::run(self, "repeat", Repeat, (values.view(), length.view()), out.view_mut());
    }

    /// [`repeat`](Self::repeat), writing over `values`.
    ///
    /// ```
    /// # use swathe::Kernels;
    /// let mut clocks = [2.5, -0.5];
    /// Kernels::detect().repeat_in_place(&mut clocks, 2.0);
    /// assert_eq!(clocks, [0.5, 1.5]);
    /// ```
    #[track_caller]
    pub fn repeat_in_place(
        self,
        values: &mut (impl Output<f32> + ?Sized),
        length: impl Input<f32>,
    ) {
        f32::run(self, "repeat_in_place", Repeat, (Current, length.view()), values.view_mut());
    }

    /// Applies [`math::ping_pong`](crate::math::ping_pong) to each value.
    #[doc(alias = "PingPong")]
    #[track_caller]
    pub fn ping_pong(
        self,
        values: impl Input<f32>,
        length: impl Input<f32>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        f32::run(self, "ping_pong", PingPong, (values.view(), length.view()), out.view_mut());
    }
}

#[derive(Clone, Copy)]
struct Delta;

#[derive(Clone, Copy)]
struct Blend;

#[derive(Clone, Copy)]
struct Stride;

#[derive(Clone, Copy)]
struct Repeat;

#[derive(Clone, Copy)]
struct PingPong;

formula! { Delta: |_, from: f32, to: f32| -> f32 { math::delta_angle(from, to) } }
formula! { Blend: |_, a: f32, b: f32, t: f32| -> f32 { math::lerp_angle(a, b, t) } }
formula! { Stride: |_, current: f32, target: f32, step: f32| -> f32 { math::move_towards_angle(current, target, step) } }
formula! { Repeat: |_, value: f32, length: f32| -> f32 { math::repeat(value, length) } }
formula! { PingPong: |_, value: f32, length: f32| -> f32 { math::ping_pong(value, length) } }

compile! {
    f32: Compiled<Delta, (f32, f32), f32> + Compiled<Blend, (f32, f32, f32), f32>
        + Compiled<Stride, (Current, f32, f32), f32> + Compiled<PingPong, (f32, f32), f32>
        + Compiled<Repeat, (f32, f32), f32> + Compiled<Repeat, (Current, f32), f32>
}
