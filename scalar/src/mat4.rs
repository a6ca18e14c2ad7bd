//! The 4x4 matrix.

use core::ops::Mul;

use bytemuck::{Pod, Zeroable};

use crate::operators::assign_operator;
use crate::{Quat, Vec3, Vec4};

/// A 4x4 matrix, stored column by column, that acts on column vectors: `a * b` applies `b` first.
///
/// ```
/// # use swathe_scalar::{Mat4, Quat, Vec3};
/// let model = Mat4::from_scale_rotation_translation(Vec3::splat(2.0), Quat::IDENTITY, Vec3::X);
/// assert_eq!(model.transform_point3(Vec3::Z), Vec3::new(1.0, 0.0, 2.0));
/// assert_eq!(model.transform_vector3(Vec3::Z), Vec3::new(0.0, 0.0, 2.0));
/// ```
#[doc(alias = "Matrix4x4")]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Mat4 {
    /// The first column: where +X goes.
    pub x_axis: Vec4,
    /// The second column: where +Y goes.
    pub y_axis: Vec4,
    /// The third column: where +Z goes.
    pub z_axis: Vec4,
    /// The fourth column: where the origin goes.
    pub w_axis: Vec4,
}

impl Mat4 {
    /// The matrix that changes nothing.
    pub const IDENTITY: Self = Self::from_cols(Vec4::X, Vec4::Y, Vec4::Z, Vec4::W);

    /// Creates a matrix from its columns.
    #[inline]
    #[must_use]
    pub const fn from_cols(x_axis: Vec4, y_axis: Vec4, z_axis: Vec4, w_axis: Vec4) -> Self {
        Self { x_axis, y_axis, z_axis, w_axis }
    }

    /// Creates a matrix from 16 numbers, column by column.
    #[inline]
    #[must_use]
    pub const fn from_cols_array(array: &[f32; 16]) -> Self {
        bytemuck::must_cast(*array)
    }

    /// Returns the 16 numbers, column by column.
    #[inline]
    #[must_use]
    pub const fn to_cols_array(&self) -> [f32; 16] {
        bytemuck::must_cast(*self)
    }

    /// Creates a matrix that scales, then rotates, then translates.
    #[doc(alias = "TRS")]
    #[inline]
    #[must_use]
    pub fn from_scale_rotation_translation(scale: Vec3, rotation: Quat, translation: Vec3) -> Self {
        let [x_axis, y_axis, z_axis] = rotation.to_axes();
        Self::from_cols(
            (x_axis * scale.x).extend(0.0),
            (y_axis * scale.y).extend(0.0),
            (z_axis * scale.z).extend(0.0),
            translation.extend(1.0),
        )
    }

    /// Creates a matrix that rotates.
    #[doc(alias = "Rotate")]
    #[inline]
    #[must_use]
    pub fn from_quat(rotation: Quat) -> Self {
        Self::from_scale_rotation_translation(Vec3::ONE, rotation, Vec3::ZERO)
    }

    /// Transforms a direction: translation and the bottom row play no part.
    #[doc(alias = "MultiplyVector")]
    #[inline]
    #[must_use]
    pub fn transform_vector3(&self, vector: Vec3) -> Vec3 {
        self.mix_axes(vector).truncate()
    }

    /// Transforms a point, ignoring the bottom row. For a projection, use
    /// [`project_point3`](Self::project_point3).
    #[doc(alias = "MultiplyPoint3x4")]
    #[inline]
    #[must_use]
    pub fn transform_point3(&self, point: Vec3) -> Vec3 {
        (self.mix_axes(point) + self.w_axis).truncate()
    }

    /// Transforms a point and divides by the resulting `w`.
    ///
    /// A point whose `w` is zero lies in the plane of the eye and has no image: it gives
    /// [`Vec3::ZERO`].
    #[doc(alias = "MultiplyPoint")]
    #[inline]
    #[must_use]
    pub fn project_point3(&self, point: Vec3) -> Vec3 {
        self.try_project_point3(point).unwrap_or(Vec3::ZERO)
    }

    /// Like [`project_point3`](Self::project_point3), but returns `None` where `w` is zero.
    #[inline]
    #[must_use]
    pub fn try_project_point3(&self, point: Vec3) -> Option<Vec3> {
        let clip = self.mix_axes(point) + self.w_axis;
        (clip.w != 0.0).then(|| clip.truncate() / clip.w)
    }

    #[inline]
    fn mix_axes(&self, weights: Vec3) -> Vec4 {
        self.x_axis * weights.x + self.y_axis * weights.y + self.z_axis * weights.z
    }
}

impl Default for Mat4 {
    #[inline]
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Mul<Vec4> for Mat4 {
    type Output = Vec4;

    #[inline]
    fn mul(self, rhs: Vec4) -> Vec4 {
        self.mix_axes(rhs.truncate()) + self.w_axis * rhs.w
    }
}

impl Mul for Mat4 {
    type Output = Self;

    #[inline]
    fn mul(self, rhs: Self) -> Self {
        Self::from_cols(self * rhs.x_axis, self * rhs.y_axis, self * rhs.z_axis, self * rhs.w_axis)
    }
}

assign_operator!(Mat4, Mat4, MulAssign::mul_assign, *);
