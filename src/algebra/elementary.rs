//! Sines, angles and exponentials.

use crate::engine::{Compiled, Current, compile, formula};
use crate::{Input, Kernels, Output};

impl Kernels {
    /// Applies [`math::sin_cos`](crate::math::sin_cos) to each angle.
    ///
    /// Angles beyond 6400 are as accurate, but many times slower. Keep a phase that grows with time
    /// wrapped.
    ///
    /// ```
    /// # use swathe::Kernels;
    /// let (mut sines, mut cosines) = ([0.0; 2], [0.0; 2]);
    /// Kernels::detect().sin_cos(&[0.0, 1e6], &mut sines, &mut cosines);
    /// assert_eq!((sines, cosines), ([0.0, -0.3499935], [1.0, 0.93675214]));
    /// ```
    #[track_caller]
    pub fn sin_cos(
        self,
        angles: impl Input<f32>,
        sines: &mut (impl Output<f32> + ?Sized),
        cosines: &mut (impl Output<f32> + ?Sized),
    ) {
        f32::run(self, "sin_cos", SinCos, angles.view(), (sines.view_mut(), cosines.view_mut()));
    }

    /// Applies [`math::atan2`](crate::math::atan2) to each pair.
    #[track_caller]
    pub fn atan2(
        self,
        y: impl Input<f32>,
        x: impl Input<f32>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        f32::run(self, "atan2", Atan2, (y.view(), x.view()), out.view_mut());
    }

    /// Applies [`math::exp`](crate::math::exp) to each number.
    #[track_caller]
    pub fn exp(self, x: impl Input<f32>, out: &mut (impl Output<f32> + ?Sized)) {
        f32::run(self, "exp", Exp, x.view(), out.view_mut());
    }

    /// Like [`exp`](Self::exp), but overwrites its input.
    #[track_caller]
    pub fn exp_in_place(self, x: &mut (impl Output<f32> + ?Sized)) {
        f32::run(self, "exp_in_place", Exp, Current, x.view_mut());
    }
}

#[derive(Clone, Copy)]
struct SinCos;

#[derive(Clone, Copy)]
struct Atan2;

#[derive(Clone, Copy)]
struct Exp;

formula! { SinCos: |_, angle: f32| -> (f32, f32) { math::sin_cos(angle) } }
formula! { Atan2: |_, y: f32, x: f32| -> f32 { math::atan2(y, x) } }
formula! { Exp: |_, x: f32| -> f32 { math::exp(x) } }

compile!(f32: Compiled<SinCos, f32, (f32, f32)> + Compiled<Atan2, (f32, f32), f32>);
compile!(f32: Compiled<Exp, f32, f32> + Compiled<Exp, Current, f32>);
