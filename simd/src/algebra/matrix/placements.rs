//! The constructors that the packets of affine maps and of 4x4 matrices share.

use swathe_scalar::{Mat3, Vec3};

use crate::algebra::operators::twin_of;
use crate::{Affine3xN, Lanes, Mat3xN, Mat4xN, QuatxN, Vec3xN};

macro_rules! placements {
    ($($packet:ident of $value:ident),+) => {$(
        impl<L: Lanes> $packet<L> {
            #[doc = twin_of!($value::from_mat3)]
            #[inline(always)]
            #[must_use]
            pub fn from_mat3(matrix: Mat3xN<L>) -> Self {
                Self::from_mat3_translation(matrix, Vec3::ZERO.into())
            }

            #[doc = twin_of!($value::from_translation)]
            #[inline(always)]
            #[must_use]
            pub fn from_translation(translation: Vec3xN<L>) -> Self {
                Self::from_mat3_translation(Mat3::IDENTITY.into(), translation)
            }

            #[doc = twin_of!($value::from_scale)]
            #[inline(always)]
            #[must_use]
            pub fn from_scale(scale: Vec3xN<L>) -> Self {
                Self::from_mat3(Mat3xN::from_diagonal(scale))
            }

            #[doc = twin_of!($value::from_quat)]
            #[inline(always)]
            #[must_use]
            pub fn from_quat(rotation: QuatxN<L>) -> Self {
                Self::from_mat3(Mat3xN::from_quat(rotation))
            }

            #[doc = twin_of!($value::from_axis_angle)]
            #[inline(always)]
            #[must_use]
            pub fn from_axis_angle(axis: Vec3xN<L>, angle: impl Into<L>) -> Self {
                Self::from_mat3(Mat3xN::from_axis_angle(axis, angle))
            }

            #[doc = twin_of!($value::from_rotation_x)]
            #[inline(always)]
            #[must_use]
            pub fn from_rotation_x(angle: L) -> Self {
                Self::from_mat3(Mat3xN::from_rotation_x(angle))
            }

            #[doc = twin_of!($value::from_rotation_y)]
            #[inline(always)]
            #[must_use]
            pub fn from_rotation_y(angle: L) -> Self {
                Self::from_mat3(Mat3xN::from_rotation_y(angle))
            }

            #[doc = twin_of!($value::from_rotation_z)]
            #[inline(always)]
            #[must_use]
            pub fn from_rotation_z(angle: L) -> Self {
                Self::from_mat3(Mat3xN::from_rotation_z(angle))
            }

            #[doc = twin_of!($value::from_rotation_translation)]
            #[inline(always)]
            #[must_use]
            pub fn from_rotation_translation(rotation: QuatxN<L>, translation: Vec3xN<L>) -> Self {
                Self::from_mat3_translation(Mat3xN::from_quat(rotation), translation)
            }

            #[doc = twin_of!($value::from_scale_rotation_translation)]
            #[inline(always)]
            #[must_use]
            pub fn from_scale_rotation_translation(
                scale: Vec3xN<L>,
                rotation: QuatxN<L>,
                translation: Vec3xN<L>,
            ) -> Self {
                Self::from_mat3_translation(Mat3xN::from_scale_rotation(scale, rotation), translation)
            }
        }
    )+};
}

placements!(Affine3xN of Affine3, Mat4xN of Mat4);
