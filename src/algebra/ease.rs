//! Smooth steps and easing curves.

use crate::Ease;
use crate::engine::passes;

passes! {
    /// Applies [`math::smoothstep`](crate::math::smoothstep) to each value.
    pub fn smoothstep(values: in f32, edge0: in f32, edge1: in f32, out: out f32) {
        Light => math::smoothstep(values, edge0, edge1);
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
    pub fn ease(curve: Ease, t: in f32, out: out f32),
    /// [`ease`](Self::ease), writing over `t`.
    pub fn ease_in_place(curve: Ease, t: inout f32) {
        Light => curve.apply(t),
        lanes => math::ease(curve, t);
    }
}
