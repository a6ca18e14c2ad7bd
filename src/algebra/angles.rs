//! Angles and other numbers that wrap round.

use crate::engine::passes;

passes! {
    /// Applies [`math::delta_angle`](crate::math::delta_angle) to each pair.
    #[doc(alias = "DeltaAngle")]
    pub fn delta_angle(from: in f32, to: in f32, out: out f32) {
        Light => math::delta_angle(from, to);
    }

    /// Applies [`math::lerp_angle`](crate::math::lerp_angle) to each pair.
    #[doc(alias = "LerpAngle")]
    pub fn lerp_angle(a: in f32, b: in f32, t: in f32, out: out f32) {
        Light => math::lerp_angle(a, b, t);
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
    pub fn move_towards_angle(current: inout f32, target: in f32, max_delta: in f32) {
        Light => math::move_towards_angle(current, target, max_delta);
    }

    /// Applies [`math::repeat`](crate::math::repeat) to each value.
    pub fn repeat(values: in f32, length: in f32, out: out f32),
    /// [`repeat`](Self::repeat), writing over `values`.
    ///
    /// ```
    /// # use swathe::Kernels;
    /// let mut clocks = [2.5, -0.5];
    /// Kernels::detect().repeat_in_place(&mut clocks, 2.0);
    /// assert_eq!(clocks, [0.5, 1.5]);
    /// ```
    pub fn repeat_in_place(values: inout f32, length: in f32) {
        Light => math::repeat(values, length);
    }

    /// Applies [`math::ping_pong`](crate::math::ping_pong) to each value.
    #[doc(alias = "PingPong")]
    pub fn ping_pong(values: in f32, length: in f32, out: out f32) {
        Light => math::ping_pong(values, length);
    }
}
