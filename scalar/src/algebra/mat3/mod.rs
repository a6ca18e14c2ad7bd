//! The 3x3 matrix.

mod basis;
mod inverse;
mod plane;

use crate::algebra::matrix::{matrix_operators, product_operator, square_storage};
use crate::{EulerRot, Mat4, Quat, Vec3, math};

/// A linear map of space, or an affine map of the plane. It is stored column by column and acts on
/// column vectors: `a * b` applies `b` first.
///
/// ```
/// # use swathe_scalar::{Mat3, Vec2, Vec3};
/// let turn = Mat3::from_rotation_z(90_f32.to_radians());
/// assert!((turn * Vec3::X).abs_diff_eq(Vec3::Y, 1e-6));
///
/// let turn_then_move = Mat3::from_translation(Vec2::new(5.0, 0.0)) * turn;
/// assert!(turn_then_move.transform_point2(Vec2::X).abs_diff_eq(Vec2::new(5.0, 1.0), 1e-6));
///
/// // The axes of a Z-up tool, as a Y-up game sees them.
/// let z_up = Mat3::from_cols(Vec3::X, Vec3::NEG_Z, Vec3::Y);
/// assert!(Mat3::from_rotation_y(0.5).in_basis(&z_up).abs_diff_eq(Mat3::from_rotation_z(0.5), 1e-6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Mat3 {
    /// The first column: where +X goes.
    pub x_axis: Vec3,
    /// The second column: where +Y goes.
    pub y_axis: Vec3,
    /// The third column: where +Z goes or, in the plane, the origin.
    pub z_axis: Vec3,
}

square_storage!(Mat3, [Vec3; 3], len: 9);
matrix_operators!(Mat3 { x_axis, y_axis, z_axis });
product_operator!(Mat3, Mat3, |a, b| a.mul_mat3(&b));
product_operator!(Mat3, Vec3, |matrix, vector| matrix.mul_vec3(vector));

impl Mat3 {
    /// All zeros.
    pub const ZERO: Self = Self::from_cols(Vec3::ZERO, Vec3::ZERO, Vec3::ZERO);
    /// The matrix that changes nothing.
    pub const IDENTITY: Self = Self::from_cols(Vec3::X, Vec3::Y, Vec3::Z);
    /// All NaN.
    pub const NAN: Self = Self::from_cols(Vec3::NAN, Vec3::NAN, Vec3::NAN);

    /// Creates a matrix from its columns.
    #[inline]
    #[must_use]
    pub const fn from_cols(x_axis: Vec3, y_axis: Vec3, z_axis: Vec3) -> Self {
        Self { x_axis, y_axis, z_axis }
    }

    /// Creates a matrix from its rows.
    #[inline]
    #[must_use]
    pub const fn from_rows(first: Vec3, second: Vec3, third: Vec3) -> Self {
        Self::from_cols(first, second, third).transpose()
    }

    /// Creates a matrix that scales space along each axis.
    #[inline]
    #[must_use]
    pub const fn from_diagonal(diagonal: Vec3) -> Self {
        let Vec3 { x, y, z } = diagonal;
        Self::from_cols(Vec3::new(x, 0.0, 0.0), Vec3::new(0.0, y, 0.0), Vec3::new(0.0, 0.0, z))
    }

    /// Takes the top left of a 4x4 matrix.
    #[inline]
    #[must_use]
    pub const fn from_mat4(matrix: Mat4) -> Self {
        let Mat4 { x_axis, y_axis, z_axis, .. } = matrix;
        Self::from_cols(x_axis.truncate(), y_axis.truncate(), z_axis.truncate())
    }

    /// Creates a matrix that rotates.
    #[inline]
    #[must_use]
    pub fn from_quat(rotation: Quat) -> Self {
        let [x_axis, y_axis, z_axis] = rotation.to_axes();
        Self::from_cols(x_axis, y_axis, z_axis)
    }

    /// Creates a matrix that scales, then rotates.
    #[inline]
    #[must_use]
    pub fn from_scale_rotation(scale: Vec3, rotation: Quat) -> Self {
        let [x_axis, y_axis, z_axis] = rotation.to_axes();
        Self::from_cols(x_axis * scale.x, y_axis * scale.y, z_axis * scale.z)
    }

    /// Creates a rotation about `axis`, which may have any length. A zero axis gives the identity.
    #[inline]
    #[must_use]
    pub fn from_axis_angle(axis: Vec3, angle: f32) -> Self {
        Self::from_quat(Quat::from_axis_angle(axis, angle))
    }

    /// Creates the rotation of [`Quat::from_euler`].
    #[inline]
    #[must_use]
    pub fn from_euler(order: EulerRot, a: f32, b: f32, c: f32) -> Self {
        Self::from_quat(Quat::from_euler(order, a, b, c))
    }

    /// Creates a rotation about X, which turns +Y towards +Z.
    #[inline]
    #[must_use]
    pub fn from_rotation_x(angle: f32) -> Self {
        let (sin, cos) = math::sin_cos(angle);
        Self::from_cols(Vec3::X, Vec3::new(0.0, cos, sin), Vec3::new(0.0, -sin, cos))
    }

    /// Creates a rotation about Y, which turns +Z towards +X.
    #[inline]
    #[must_use]
    pub fn from_rotation_y(angle: f32) -> Self {
        let (sin, cos) = math::sin_cos(angle);
        Self::from_cols(Vec3::new(cos, 0.0, -sin), Vec3::Y, Vec3::new(sin, 0.0, cos))
    }

    /// Creates a rotation about Z, which turns +X towards +Y.
    #[inline]
    #[must_use]
    pub fn from_rotation_z(angle: f32) -> Self {
        Self::from_angle(angle)
    }

    /// Returns `self * vector`: the sum of the columns, weighted by its components.
    #[inline]
    #[must_use]
    pub fn mul_vec3(&self, vector: Vec3) -> Vec3 {
        self.x_axis * vector.x + self.y_axis * vector.y + self.z_axis * vector.z
    }

    /// Returns `vector` as a row, times this matrix: the same as `self.transpose() * vector`.
    #[doc(alias = "row_vector")]
    #[inline]
    #[must_use]
    pub fn mul_transpose_vec3(&self, vector: Vec3) -> Vec3 {
        self.transpose().mul_vec3(vector)
    }

    /// Returns `self * rhs`: the map `rhs`, and then `self`.
    #[inline(always)]
    #[must_use]
    pub fn mul_mat3(&self, rhs: &Self) -> Self {
        let Self { x_axis, y_axis, z_axis } = *rhs;
        Self::from_cols(self.mul_vec3(x_axis), self.mul_vec3(y_axis), self.mul_vec3(z_axis))
    }
}
