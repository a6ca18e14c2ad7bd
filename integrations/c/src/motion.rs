//! Motion and damping
//!
//! These update their first array over `dt` seconds. A step that is zero, negative or NaN changes nothing.
//! Damping closes the share `1 - exp(-sharpness * dt)` of the gap, so it is the same at any frame rate.

use swathe::{Quat, Vec3};

export! {
    /// Moves each position at its velocity.
    fn swathe_advance3(kernels: kernels, count: count, positions: out Vec3, velocities: in Vec3, dt: f32) {
        kernels.advance(positions, velocities, dt)
    }

    /// Updates each position and its velocity under an acceleration, such as one gravity for all.
    fn swathe_integrate3(
        kernels: kernels, count: count, positions: out Vec3, velocities: out Vec3, accelerations: in Vec3, dt: f32,
    ) {
        kernels.integrate(positions, velocities, accelerations, dt)
    }

    /// Turns each rotation at its angular velocity, which is about the world's axes.
    fn swathe_spin(kernels: kernels, count: count, rotations: out Quat, angular_velocities: in Vec3, dt: f32) {
        kernels.spin(rotations, angular_velocities, dt)
    }

    /// Moves each point straight towards its target, by at most `max_distance`.
    fn swathe_move_towards3(kernels: kernels, count: count, current: out Vec3, target: in Vec3, max_distance: in f32) {
        kernels.move_towards(current, target, max_distance)
    }

    /// Damps each number towards its target.
    fn swathe_damp1(kernels: kernels, count: count, current: out f32, target: in f32, sharpness: in f32, dt: f32) {
        kernels.damp(current, target, sharpness, dt)
    }

    /// Damps each vector towards its target.
    fn swathe_damp3(kernels: kernels, count: count, current: out Vec3, target: in Vec3, sharpness: in f32, dt: f32) {
        kernels.damp(current, target, sharpness, dt)
    }

    /// Damps each rotation towards its target.
    fn swathe_damp_quats(kernels: kernels, count: count, current: out Quat, target: in Quat, sharpness: in f32, dt: f32) {
        kernels.damp(current, target, sharpness, dt)
    }

    /// Damps each angle towards its target, the shorter way round.
    fn swathe_damp_angles(kernels: kernels, count: count, current: out f32, target: in f32, sharpness: in f32, dt: f32) {
        kernels.damp_angle(current, target, sharpness, dt)
    }

    /// Pulls each number to its target by a critically damped spring, as Unity's `SmoothDamp` does.
    ///
    /// Keep `velocity` from step to step. `max_speed` may be infinite.
    fn swathe_smooth_damp1(
        kernels: kernels, count: count, current: out f32, target: in f32, velocity: out f32,
        smooth_time: in f32, max_speed: in f32, dt: f32,
    ) {
        kernels.smooth_damp(current, target, velocity, smooth_time, max_speed, dt)
    }

    /// Pulls each vector to its target, as `swathe_smooth_damp1` does a number.
    fn swathe_smooth_damp3(
        kernels: kernels, count: count, current: out Vec3, target: in Vec3, velocity: out Vec3,
        smooth_time: in f32, max_speed: in f32, dt: f32,
    ) {
        kernels.smooth_damp(current, target, velocity, smooth_time, max_speed, dt)
    }
}
