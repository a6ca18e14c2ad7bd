//! Building 4x4 matrices from scale, rotation and translation, and taking them apart again.

#[cfg(doc)]
use swathe_scalar::Mat4;

use crate::{Affine3xN, Lanes, Mat3xN, Mat4xN, QuatxN, Vec3xN};

impl<L: Lanes> Mat4xN<L> {
    /// [`Mat4::from_mat3_translation`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_mat3_translation(matrix: Mat3xN<L>, translation: Vec3xN<L>) -> Self {
        Self::from_cols(
            matrix.x_axis.extend(0.0),
            matrix.y_axis.extend(0.0),
            matrix.z_axis.extend(0.0),
            translation.extend(1.0),
        )
    }

    /// [`Mat4::from_mat3`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_mat3(matrix: Mat3xN<L>) -> Self {
        Affine3xN::from_mat3(matrix).into()
    }

    /// [`Mat4::from_translation`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_translation(translation: Vec3xN<L>) -> Self {
        Affine3xN::from_translation(translation).into()
    }

    /// [`Mat4::from_scale`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_scale(scale: Vec3xN<L>) -> Self {
        Self::from_mat3(Mat3xN::from_diagonal(scale))
    }

    /// [`Mat4::from_quat`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_quat(rotation: QuatxN<L>) -> Self {
        Self::from_mat3(Mat3xN::from_quat(rotation))
    }

    /// [`Mat4::from_axis_angle`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_axis_angle(axis: Vec3xN<L>, angle: impl Into<L>) -> Self {
        Self::from_mat3(Mat3xN::from_axis_angle(axis, angle))
    }

    /// [`Mat4::from_rotation_x`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_rotation_x(angle: L) -> Self {
        Self::from_mat3(Mat3xN::from_rotation_x(angle))
    }

    /// [`Mat4::from_rotation_y`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_rotation_y(angle: L) -> Self {
        Self::from_mat3(Mat3xN::from_rotation_y(angle))
    }

    /// [`Mat4::from_rotation_z`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_rotation_z(angle: L) -> Self {
        Self::from_mat3(Mat3xN::from_rotation_z(angle))
    }

    /// [`Mat4::from_rotation_translation`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_rotation_translation(rotation: QuatxN<L>, translation: Vec3xN<L>) -> Self {
        Self::from_mat3_translation(Mat3xN::from_quat(rotation), translation)
    }

    /// [`Mat4::from_scale_rotation_translation`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_scale_rotation_translation(
        scale: Vec3xN<L>,
        rotation: QuatxN<L>,
        translation: Vec3xN<L>,
    ) -> Self {
        Self::from_mat3_translation(Mat3xN::from_scale_rotation(scale, rotation), translation)
    }

    /// [`Mat4::to_scale_rotation_translation`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn to_scale_rotation_translation(&self) -> (Vec3xN<L>, QuatxN<L>, Vec3xN<L>) {
        Affine3xN::from_mat4(*self).to_scale_rotation_translation()
    }

    /// [`Mat4::orthonormalize`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn orthonormalize(&self) -> Self {
        Affine3xN::from_mat4(*self).orthonormalize().into()
    }
}
