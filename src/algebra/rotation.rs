//! Combining, blending and applying rotations.

use crate::engine::passes;
use crate::{Quat, Transform, Vec3};

passes! {
    /// Applies [`Quat::mul_quat`] to each pair: the rotation `b`, and then `a`.
    pub fn mul_quats(a: in Quat, b: in Quat, out: out Quat),
    /// [`mul_quats`](Self::mul_quats), writing over `a`: each turns by `b` about its own axes.
    pub fn mul_quats_in_place(a: inout Quat, b: in Quat),
    /// [`mul_quats`](Self::mul_quats), writing over `b`: each turns by `a` about the world's axes.
    pub fn premul_quats_in_place(a: in Quat, b: inout Quat) {
        Light => a * b;
    }

    /// Applies [`Quat::slerp`] to each pair. It is fastest while every `t` is in `0..=1`.
    ///
    /// ```
    /// # use swathe::{Kernels, Quat};
    /// let (shut, open) = (Quat::IDENTITY, Quat::from_rotation_y(2.0));
    /// let mut doors = [shut; 2];
    /// Kernels::detect().slerp(shut, open, &[0.25, 1.0], &mut doors);
    /// assert_eq!(doors, [shut.slerp(open, 0.25), open]);
    /// ```
    pub fn slerp(from: in Quat, to: in Quat, t: in f32, out: out Quat),
    /// [`slerp`](Self::slerp), writing over `from`.
    pub fn slerp_in_place(from: inout Quat, to: in Quat, t: in f32) {
        Heavy => from.slerp(to, t);
    }

    /// Turns each rotation towards its target by [`Quat::rotate_towards`].
    #[doc(alias = "RotateTowards")]
    pub fn rotate_towards(current: inout Quat, target: in Quat, max_angle: in f32) {
        Heavy => current.rotate_towards(target, max_angle);
    }

    /// Swings each transform about its pivot by [`Transform::rotate_around`].
    #[doc(alias = "RotateAround")]
    pub fn rotate_around(transforms: inout Transform, pivots: in Vec3, rotations: in Quat) {
        Heavy => {
            transforms.rotate_around(pivots, rotations);
            transforms
        };
    }
}
