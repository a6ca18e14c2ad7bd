//! The 2x2 matrix.

use crate::algebra::matrix::{
    Cofactors, Determinant, matrix_operators, precise_inverse, product_operator, square_storage,
};
use crate::algebra::quad::Quad;
use crate::{Mat3, Mat4, Vec2, math};

/// A linear map of the plane, stored column by column: `a * b` applies `b` first.
///
/// ```
/// # use swathe_scalar::{Mat2, Vec2};
/// let sprite = Mat2::from_scale_angle(Vec2::new(2.0, 1.0), 90_f32.to_radians());
/// assert!((sprite * Vec2::X).abs_diff_eq(Vec2::new(0.0, 2.0), 1e-6));
/// assert!((sprite.inverse() * Vec2::new(0.0, 2.0)).abs_diff_eq(Vec2::X, 1e-6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Mat2 {
    /// The first column: where +X goes.
    pub x_axis: Vec2,
    /// The second column: where +Y goes.
    pub y_axis: Vec2,
}

square_storage!(Mat2, [Vec2; 2], len: 4);
matrix_operators!(Mat2 { x_axis, y_axis });
product_operator!(Mat2, Mat2, |a, b| a.mul_mat2(&b));
product_operator!(Mat2, Vec2, |matrix, vector| matrix.mul_vec2(vector));

crate::algebra::matrix::change_of_basis!(Mat2);

impl Mat2 {
    /// All zeros.
    pub const ZERO: Self = Self::from_cols(Vec2::ZERO, Vec2::ZERO);
    /// The matrix that changes nothing.
    pub const IDENTITY: Self = Self::from_cols(Vec2::X, Vec2::Y);
    /// All NaN.
    pub const NAN: Self = Self::from_cols(Vec2::NAN, Vec2::NAN);

    /// Creates a matrix from its columns.
    #[inline]
    #[must_use]
    pub const fn from_cols(x_axis: Vec2, y_axis: Vec2) -> Self {
        Self { x_axis, y_axis }
    }

    /// Creates a matrix from its rows.
    #[inline]
    #[must_use]
    pub const fn from_rows(first: Vec2, second: Vec2) -> Self {
        Self::from_cols(first, second).transpose()
    }

    /// Creates a matrix that scales along each axis.
    #[doc(alias = "from_scale")]
    #[inline]
    #[must_use]
    pub const fn from_diagonal(diagonal: Vec2) -> Self {
        Self::from_cols(Vec2::new(diagonal.x, 0.0), Vec2::new(0.0, diagonal.y))
    }

    /// Creates a rotation, which turns +X towards +Y.
    #[inline]
    #[must_use]
    pub fn from_angle(angle: f32) -> Self {
        let (sin, cos) = math::sin_cos(angle);
        Self::from_cols(Vec2::new(cos, sin), Vec2::new(-sin, cos))
    }

    /// Creates a matrix that scales, then rotates.
    #[inline]
    #[must_use]
    pub fn from_scale_angle(scale: Vec2, angle: f32) -> Self {
        let Self { x_axis, y_axis } = Self::from_angle(angle);
        Self::from_cols(x_axis * scale.x, y_axis * scale.y)
    }

    /// Takes the top left of a 3x3 matrix.
    #[inline]
    #[must_use]
    pub const fn from_mat3(matrix: Mat3) -> Self {
        Self::from_cols(matrix.x_axis.truncate(), matrix.y_axis.truncate())
    }

    /// Returns `self * vector`.
    #[inline]
    #[must_use]
    pub fn mul_vec2(&self, vector: Vec2) -> Vec2 {
        self.x_axis * vector.x + self.y_axis * vector.y
    }

    /// Returns `vector` as a row, times this matrix: the same as `self.transpose() * vector`.
    #[doc(alias = "row_vector")]
    #[inline]
    #[must_use]
    pub fn mul_transpose_vec2(&self, vector: Vec2) -> Vec2 {
        self.transpose().mul_vec2(vector)
    }

    /// Returns `self * rhs`: the map `rhs`, and then `self`.
    #[inline]
    #[must_use]
    pub fn mul_mat2(&self, rhs: &Self) -> Self {
        let (left, right) = (Quad::new(self.to_cols_array()), Quad::new(rhs.to_cols_array()));
        let by_x = left.pick([0, 1, 0, 1]) * right.pick([0, 0, 2, 2]);
        let by_y = left.pick([2, 3, 2, 3]) * right.pick([1, 1, 3, 3]);
        Self::from_cols_array(&(by_x + by_y).to_array())
    }

    /// Returns the factor by which areas grow, which is negative for a mirror. It is as accurate
    /// as [`Mat4::determinant`].
    #[inline]
    #[must_use]
    pub fn determinant(&self) -> f32 {
        self.quick_determinant()
            .trusted()
            .unwrap_or_else(|| Cofactors::of(self.padded()).determinant())
    }

    /// Returns the inverse, or [`ZERO`](Self::ZERO) where [`try_inverse`](Self::try_inverse) finds
    /// none.
    #[inline]
    #[must_use]
    pub fn inverse(&self) -> Self {
        self.try_inverse().unwrap_or(Self::ZERO)
    }

    /// Returns the inverse, if there is one, on the terms of [`Mat4::try_inverse`].
    #[inline]
    #[must_use]
    pub fn try_inverse(&self) -> Option<Self> {
        let Some(determinant) = self.quick_determinant().trusted() else {
            return precise_inverse(self.padded()).map(Mat3::from_mat4).map(Self::from_mat3);
        };
        let Self { x_axis: x, y_axis: y } = *self;
        Some(Self::from_cols(Vec2::new(y.y, -x.y), Vec2::new(-y.x, x.x)) * (1.0 / determinant))
    }

    /// [`Mat3::normal_matrix`] in 2D: it keeps normals at right angles to the edges that this
    /// matrix transforms.
    ///
    /// A matrix that flattens the plane into a line gives one that takes normals to that line's. One
    /// that is zero or not finite gives zero.
    #[inline]
    #[must_use]
    pub fn normal_matrix(&self) -> Self {
        Self::from_mat3(Mat3::from_mat2(*self).normal_matrix())
    }

    /// Returns unit columns at right angles. The first keeps its direction, and the second its
    /// side, so a mirror stays one. A zero column is made from the other, and zero gives the
    /// identity.
    #[inline]
    #[must_use]
    pub fn orthonormalize(&self) -> Self {
        let (x_axis, mirrors) = self.heading();
        Self::from_cols(x_axis, if mirrors { -x_axis.perp() } else { x_axis.perp() })
    }

    /// Returns the arguments of [`from_scale_angle`](Self::from_scale_angle), with the angle from
    /// -pi to pi. A mirror has a negative `x` scale, and shear is lost.
    #[inline]
    #[must_use]
    pub fn to_scale_angle(&self) -> (Vec2, f32) {
        let (x_axis, mirrors) = self.heading();
        let sign = if mirrors { -1.0 } else { 1.0 };
        let scale = Vec2::new(self.x_axis.length() * sign, self.y_axis.length());
        (scale, math::atan2(x_axis.y * sign, x_axis.x * sign))
    }

    /// Returns the direction of the first column, and whether the second is clockwise from it.
    #[inline]
    fn heading(&self) -> (Vec2, bool) {
        let y_axis = self.y_axis.normalize_or(Vec2::Y);
        let x_axis = self.x_axis.normalize_or(-y_axis.perp());
        (x_axis, self.y_axis != Vec2::ZERO && x_axis.perp_dot(y_axis) < 0.0)
    }

    #[inline]
    fn quick_determinant(&self) -> Determinant {
        let (x, y) = (self.x_axis.abs().element_sum(), self.y_axis.abs().element_sum());
        Determinant { value: self.x_axis.perp_dot(self.y_axis), terms: x * y, size: x + y }
    }

    #[inline]
    fn padded(&self) -> Mat4 {
        Mat4::from_mat3(Mat3::from_mat2(*self))
    }
}
