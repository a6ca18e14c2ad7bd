//! Damping and springs for angles, which go the shorter way round.

use crate::engine::passes;

passes! {
    /// Turns each angle towards its target by [`math::damp_angle`](crate::math::damp_angle).
    pub fn damp_angle(current: inout f32, target: in f32, sharpness: in f32, dt: f32) {
        Heavy => math::damp_angle(current, target, sharpness, dt);
    }

    /// Like [`damp_angle`](Self::damp_angle), by [`math::damp_angle_half_life`](crate::math::damp_angle_half_life).
    ///
    /// ```
    /// # use swathe::Kernels;
    /// let mut headings = [0.0, 3.0];
    /// Kernels::detect().damp_angle_half_life(&mut headings, -2.0, 1.0, 1.0);
    /// assert!(headings[0] == -1.0 && headings[1] > 3.0);
    /// ```
    pub fn damp_angle_half_life(current: inout f32, target: in f32, half_life: in f32, dt: f32) {
        Heavy => math::damp_angle_half_life(current, target, half_life, dt);
    }

    /// Turns each angle towards its target, and updates its velocity, by
    /// [`math::smooth_damp_angle`](crate::math::smooth_damp_angle).
    #[doc(alias = "SmoothDampAngle")]
    pub fn smooth_damp_angle(
        current: inout f32,
        target: in f32,
        velocity: inout f32,
        smooth_time: in f32,
        max_speed: in f32,
        dt: f32,
    ) {
        Heavy => {
            let velocity = &mut velocity;
            (math::smooth_damp_angle(current, target, velocity, smooth_time, max_speed, dt), *velocity)
        };
    }
}
