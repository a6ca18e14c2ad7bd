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
