//! The constructors that [`Affine3`] and [`Mat4`] share: each is a linear map and a translation.

use crate::{Affine3, Mat3, Mat4, Quat, Vec3};

macro_rules! placements {
    ($($matrix:ident),+) => {$(
        impl $matrix {
            /// Creates a matrix that applies `matrix`.
            #[inline]
            #[must_use]
            pub const fn from_mat3(matrix: Mat3) -> Self {
                Self::from_mat3_translation(matrix, Vec3::ZERO)
            }

            /// Creates a translation.
            #[doc(alias = "Translate")]
            #[inline]
            #[must_use]
            pub const fn from_translation(translation: Vec3) -> Self {
                Self::from_mat3_translation(Mat3::IDENTITY, translation)
            }

            /// Creates a matrix that scales along each axis.
            #[doc(alias = "Scale")]
            #[inline]
            #[must_use]
            pub const fn from_scale(scale: Vec3) -> Self {
                Self::from_mat3(Mat3::from_diagonal(scale))
            }

            /// Creates a matrix that rotates.
            #[doc(alias = "Rotate")]
            #[inline]
            #[must_use]
            pub fn from_quat(rotation: Quat) -> Self {
                Self::from_mat3(Mat3::from_quat(rotation))
            }

            /// Creates a rotation about `axis`, which may have any length. A zero axis gives the identity.
            #[inline]
            #[must_use]
            pub fn from_axis_angle(axis: Vec3, angle: f32) -> Self {
                Self::from_mat3(Mat3::from_axis_angle(axis, angle))
            }

            /// Creates a rotation about X, which turns +Y towards +Z.
            #[inline]
            #[must_use]
            pub fn from_rotation_x(angle: f32) -> Self {
                Self::from_mat3(Mat3::from_rotation_x(angle))
            }

            /// Creates a rotation about Y, which turns +Z towards +X.
            #[inline]
            #[must_use]
            pub fn from_rotation_y(angle: f32) -> Self {
                Self::from_mat3(Mat3::from_rotation_y(angle))
            }

            /// Creates a rotation about Z, which turns +X towards +Y.
            #[inline]
            #[must_use]
            pub fn from_rotation_z(angle: f32) -> Self {
                Self::from_mat3(Mat3::from_rotation_z(angle))
            }

            /// Creates a matrix that rotates, then translates.
            #[inline]
            #[must_use]
            pub fn from_rotation_translation(rotation: Quat, translation: Vec3) -> Self {
                Self::from_mat3_translation(Mat3::from_quat(rotation), translation)
            }

            /// Creates a matrix that scales, then rotates, then translates.
            #[doc(alias = "TRS")]
            #[inline]
            #[must_use]
            pub fn from_scale_rotation_translation(scale: Vec3, rotation: Quat, translation: Vec3) -> Self {
                Self::from_mat3_translation(Mat3::from_scale_rotation(scale, rotation), translation)
            }
        }
    )+};
}

placements!(Affine3, Mat4);
