//! Building a 4x4 matrix from scale, rotation and translation, and taking it apart again.

use crate::{Affine3, EulerRot, Mat3, Mat4, Quat, Vec3};

impl Mat4 {
    /// Creates a matrix that applies `matrix`, then translates.
    #[inline]
    #[must_use]
    pub const fn from_mat3_translation(matrix: Mat3, translation: Vec3) -> Self {
        Self::from_cols(
            matrix.x_axis.extend(0.0),
            matrix.y_axis.extend(0.0),
            matrix.z_axis.extend(0.0),
            translation.extend(1.0),
        )
    }

    /// Creates the rotation of [`Quat::from_euler`].
    #[inline]
    #[must_use]
    pub fn from_euler(order: EulerRot, a: f32, b: f32, c: f32) -> Self {
        Self::from_mat3(Mat3::from_euler(order, a, b, c))
    }

    /// Splits the matrix as [`Mat3::to_scale_rotation`] does, ignoring the bottom row.
    #[doc(alias = "lossyScale", alias = "rotation", alias = "GetPosition")]
    #[inline(always)]
    #[must_use]
    pub fn to_scale_rotation_translation(&self) -> (Vec3, Quat, Vec3) {
        Affine3::from_mat4(*self).to_scale_rotation_translation()
    }

    /// Removes scale and shear with [`Mat3::orthonormalize`], keeps the translation, and resets the
    /// bottom row.
    #[inline]
    #[must_use]
    pub fn orthonormalize(&self) -> Self {
        Affine3::from_mat4(*self).orthonormalize().into()
    }
}
