//! Rotations
//!
//! A positive angle about Z turns +X towards +Y. Blends take the shorter arc.

use swathe::{EulerRot, Quat, Vec3};

use crate::basics::Handedness;

choice! {
    /// The axes of three angles. The rotation is their product, so the last is applied first.
    enum EulerOrder: EulerRot {
        Xyz = 0 => EulerRot::XYZ,
        Xzy = 1 => EulerRot::XZY,
        /// Yaw, pitch and roll, as in Unity and Godot.
        Yxz = 2 => EulerRot::YXZ,
        Yzx = 3 => EulerRot::YZX,
        Zxy = 4 => EulerRot::ZXY,
        Zyx = 5 => EulerRot::ZYX,
    }
}

export! {
    /// Scales each quaternion to unit length.
    fn swathe_normalize_quats(kernels: kernels, count: count, rotations: in Quat, out: out Quat) {
        kernels.normalize(rotations, out)
    } or if rotations is out { kernels.normalize_in_place(out) }

    /// Multiplies each pair.
    fn swathe_mul_quats(kernels: kernels, count: count, a: in Quat, b: in Quat, out: out Quat) {
        kernels.mul_quats(a, b, out)
    } or if a is out { kernels.mul_quats_in_place(out, b) }

    /// Turns the share `t` of the way from `from` to `to`, at an even pace.
    fn swathe_slerp(kernels: kernels, count: count, from: in Quat, to: in Quat, t: in f32, out: out Quat) {
        kernels.slerp(from, to, t, out)
    } or if from is out { kernels.slerp_in_place(out, to, t) }

    /// Blends along the chord and normalizes, which is quicker than `swathe_slerp` and less even.
    fn swathe_nlerp(kernels: kernels, count: count, from: in Quat, to: in Quat, t: in f32, out: out Quat) {
        kernels.lerp(from, to, t, out)
    }

    /// Turns each rotation towards its target, by at most `max_angle`.
    fn swathe_rotate_towards(kernels: kernels, count: count, current: out Quat, target: in Quat, max_angle: in f32) {
        kernels.rotate_towards(current, target, max_angle)
    }

    /// Applies each rotation to its vector.
    fn swathe_rotate_vectors(kernels: kernels, count: count, rotations: in Quat, vectors: in Vec3, out: out Vec3) {
        kernels.rotate_vectors::<Vec3>(rotations, vectors, out)
    } or if vectors is out { kernels.rotate_vectors_in_place::<Vec3>(rotations, out) }

    /// Makes the rotations that face `forward`, with their tops towards `up`.
    fn swathe_look_rotation(
        kernels: kernels, count: count, forward: in Vec3, up: in Vec3, handedness: choice Handedness, out: out Quat,
    ) {
        kernels.look_rotation(forward, up, handedness, out)
    }

    /// Makes rotations from three angles, which go in the order of their axes.
    fn swathe_rotations_from_euler(
        kernels: kernels, count: count, order: choice EulerOrder, a: in f32, b: in f32, c: in f32, out: out Quat,
    ) {
        kernels.rotations_from_euler(order, a, b, c, out)
    }

    /// Makes rotations about axes, which may have any length.
    fn swathe_rotations_from_axis_angle(kernels: kernels, count: count, axes: in Vec3, angles: in f32, out: out Quat) {
        kernels.rotations_from_axis_angle(axes, angles, out)
    }
}
