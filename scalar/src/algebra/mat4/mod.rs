//! The 4x4 matrix.

mod compose;
mod inverse;

use crate::algebra::matrix::{matrix_operators, product_operator, square_storage};
use crate::algebra::quad::Quad;
use crate::{Mat3, Vec3, Vec4};

/// A 4x4 matrix, stored column by column, that acts on column vectors: `a * b` applies `b` first.
///
/// ```
/// # use swathe_scalar::{Mat4, Quat, Vec3};
/// let model = Mat4::from_scale_rotation_translation(Vec3::splat(2.0), Quat::IDENTITY, Vec3::X);
/// assert_eq!(model.transform_point3(Vec3::Z), Vec3::new(1.0, 0.0, 2.0));
/// assert_eq!(model.transform_vector3(Vec3::Z), Vec3::new(0.0, 0.0, 2.0));
/// ```
#[doc(alias = "Matrix4x4")]
#[derive(Clone, Copy, Debug, PartialEq)]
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

square_storage!(Mat4, [Vec4; 4], len: 16);
matrix_operators!(Mat4 { x_axis, y_axis, z_axis, w_axis });
product_operator!(Mat4, Mat4, |a, b| a.mul_mat4(&b));
product_operator!(Mat4, Vec4, |matrix, vector| matrix.mul_vec4(vector));

impl Mat4 {
    /// All zeros.
    pub const ZERO: Self = Self::from_diagonal(Vec4::ZERO);
    /// The matrix that changes nothing.
    pub const IDENTITY: Self = Self::from_cols(Vec4::X, Vec4::Y, Vec4::Z, Vec4::W);
    /// All NaN.
    pub const NAN: Self = Self::from_cols(Vec4::NAN, Vec4::NAN, Vec4::NAN, Vec4::NAN);

    /// Creates a matrix from its columns.
    #[inline]
    #[must_use]
    pub const fn from_cols(x_axis: Vec4, y_axis: Vec4, z_axis: Vec4, w_axis: Vec4) -> Self {
        Self { x_axis, y_axis, z_axis, w_axis }
    }

    /// Creates a matrix from its rows.
    #[inline]
    #[must_use]
    pub const fn from_rows(first: Vec4, second: Vec4, third: Vec4, fourth: Vec4) -> Self {
        Self::from_cols(first, second, third, fourth).transpose()
    }

    /// Creates a matrix with these entries from the top left to the bottom right, and zeros
    /// elsewhere.
    #[inline]
    #[must_use]
    pub const fn from_diagonal(diagonal: Vec4) -> Self {
        let mut matrix = Self::from_scale(diagonal.truncate());
        matrix.w_axis.w = diagonal.w;
        matrix
    }

    /// Returns `self * vector`. Each component is within `2.4e-7` of the sum of the magnitudes of
    /// its terms, as it is in every product of matrices and vectors.
    #[inline]
    #[must_use]
    pub fn mul_vec4(&self, vector: Vec4) -> Vec4 {
        let ([x, y, z, w], weights) = (self.columns(), Quad::from_vec4(vector));
        let weight = |index: usize| weights.pick([index; 4]);
        (x * weight(0) + y * weight(1) + z * weight(2) + w * weight(3)).to_vec4()
    }

    /// Returns `vector` as a row, times this matrix: the same as `self.transpose() * vector`.
    #[doc(alias = "row_vector")]
    #[inline]
    #[must_use]
    pub fn mul_transpose_vec4(&self, vector: Vec4) -> Vec4 {
        self.transpose().mul_vec4(vector)
    }

    /// Returns `self * rhs`: the map `rhs`, and then `self`.
    #[inline(always)]
    #[must_use]
    pub fn mul_mat4(&self, rhs: &Self) -> Self {
        Self::from_cols(
            self.mul_vec4(rhs.x_axis),
            self.mul_vec4(rhs.y_axis),
            self.mul_vec4(rhs.z_axis),
            self.mul_vec4(rhs.w_axis),
        )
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
        self.place(point).truncate()
    }

    /// Transforms a surface normal by the top left, as [`Mat3::transform_normal3`] does.
    #[inline]
    #[must_use]
    pub fn transform_normal3(&self, normal: Vec3) -> Vec3 {
        Mat3::from_mat4(*self).transform_normal3(normal)
    }

    /// Transforms a point and divides by the resulting `w`.
    ///
    /// A point whose `w` is zero lies in the plane of the eye and has no image: it gives
    /// [`Vec3::ZERO`].
    #[doc(alias = "MultiplyPoint")]
    #[inline]
    #[must_use]
    pub fn project_point3(&self, point: Vec3) -> Vec3 {
        let clip = self.place(point);
        let w = clip.pick([3; 4]);
        (clip / w).zero_with(w).truncate()
    }

    /// Like [`project_point3`](Self::project_point3), but returns `None` where `w` is zero.
    #[inline]
    #[must_use]
    pub fn try_project_point3(&self, point: Vec3) -> Option<Vec3> {
        let clip = self.place(point).to_vec4();
        (clip.w != 0.0).then(|| clip.truncate() / clip.w)
    }

    #[inline]
    pub(crate) fn columns(&self) -> [Quad; 4] {
        let quad = Quad::from_vec4;
        [quad(self.x_axis), quad(self.y_axis), quad(self.z_axis), quad(self.w_axis)]
    }

    #[inline]
    fn mix_axes(&self, weights: Vec3) -> Quad {
        let [x, y, z, _] = self.columns();
        x * weights.x + y * weights.y + z * weights.z
    }

    #[inline]
    fn place(&self, point: Vec3) -> Quad {
        self.mix_axes(point) + Quad::from_vec4(self.w_axis)
    }
}
