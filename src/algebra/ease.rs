//! Smooth steps and easing curves.

use crate::engine::{Compiled, Current, compile, formula};
use crate::math::Ease;
use crate::{Input, Kernels, Output};

impl Kernels {
    /// Applies [`math::smoothstep`](crate::math::smoothstep) to each value.
    #[track_caller]
    pub fn smoothstep(
        self,
        values: impl Input<f32>,
        edge0: impl Input<f32>,
        edge1: impl Input<f32>,
        out: &mut (impl Output<f32> + ?Sized),
    ) {
        let input = (values.view(), edge0.view(), edge1.view());
        f32::run(self, "smoothstep", Smoothstep, input, out.view_mut());
    }

    /// Applies [`Ease::apply`] to each time.
    ///
    /// ```
    /// # use swathe::{Ease, Kernels};
    /// let mut progress = [0.0; 3];
    /// Kernels::detect().ease(Ease::CubicOut, &[0.0, 0.5, 7.0], &mut progress);
    /// assert_eq!(progress, [0.0, 0.875, 1.0]);
    /// ```
    #[doc(alias = "tween")]
    #[track_caller]
    pub fn ease(self, ease: Ease, t: impl Input<f32>, out: &mut (impl Output<f32> + ?Sized)) {
        f32::run(self, "ease", Eased(ease), t.view(), out.view_mut());
    }

    /// [`ease`](Self::ease), writing over `t`.
    pub fn ease_in_place(self, ease: Ease, t: &mut (impl Output<f32> + ?Sized)) {
        f32::run(self, "ease_in_place", Eased(ease), Current, t.view_mut());
    }
}

#[derive(Clone, Copy)]
struct Smoothstep;

#[derive(Clone, Copy)]
struct Eased(Ease);

formula! { Smoothstep: |_, value: f32, edge0: f32, edge1: f32| -> f32 { math::smoothstep(value, edge0, edge1) } }
formula! { Eased: |this, t: f32| -> f32 { this.0.apply(t) } lanes { math::ease(this.0, t) } }

compile!(f32: Compiled<Smoothstep, (f32, f32, f32), f32> + Compiled<Eased, f32, f32> + Compiled<Eased, Current, f32>);
