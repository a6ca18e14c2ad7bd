//! Sines, angles and exponentials.

use crate::engine::passes;

passes! {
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
    pub fn sin_cos(angles: in f32, sines: out f32, cosines: out f32) {
        Light => math::sin_cos(angles);
    }

    /// Applies [`math::atan2`](crate::math::atan2) to each pair.
    pub fn atan2(y: in f32, x: in f32, out: out f32) {
        Light => math::atan2(y, x);
    }

    /// Applies [`math::exp`](crate::math::exp) to each number.
    pub fn exp(x: in f32, out: out f32),
    /// Like [`exp`](Self::exp), but overwrites its input.
    pub fn exp_in_place(x: inout f32) {
        Light => math::exp(x);
    }
}
