//! The packet of 3x3 matrices.

mod basis;
mod inverse;
mod plane;

use swathe_scalar::{Mat3, Vec3};

use crate::algebra::matrix::{matrix_operators, product_operator};
use crate::packet::packet;
use crate::{Lanes, Mat4xN, QuatxN, Vec3xN, f32x8, math};

/// A [`Mat3`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::{Mat3, Vec2};
/// # use swathe_simd::{Mat3x8, Vec2x8};
/// let sprites = Mat3x8::from_fn(|lane| Mat3::from_scale(Vec2::splat(lane as f32)));
/// assert_eq!(sprites.transform_point2(Vec2x8::splat(Vec2::X)).lane(3), Vec2::new(3.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Mat3xN<L> {
    /// The first columns.
    pub x_axis: Vec3xN<L>,
    /// The second columns.
    pub y_axis: Vec3xN<L>,
    /// The third columns.
    pub z_axis: Vec3xN<L>,
}

/// Eight [`Mat3`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Mat3x8 = Mat3xN<f32x8>;

packet!(Mat3xN of Mat3);
matrix_operators!(Mat3xN of Mat3 { x_axis, y_axis, z_axis });
product_operator!(Mat3xN of Mat3, Mat3xN of Mat3, |a, b| a.mul_mat3(&b));
product_operator!(Mat3xN of Mat3, Vec3xN of Vec3, |matrix, vector| matrix.mul_vec3(vector));

impl<L: Lanes> Mat3xN<L> {
    /// Creates a packet from its columns.
    #[inline(always)]
    #[must_use]
    pub const fn from_cols(x_axis: Vec3xN<L>, y_axis: Vec3xN<L>, z_axis: Vec3xN<L>) -> Self {
        Self { x_axis, y_axis, z_axis }
    }

    /// [`Mat3::from_diagonal`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_diagonal(diagonal: Vec3xN<L>) -> Self {
        let mut matrix = Self::splat(Mat3::ZERO);
        Vec3xN { x: matrix.x_axis.x, y: matrix.y_axis.y, z: matrix.z_axis.z } = diagonal;
        matrix
    }

    /// [`Mat3::from_mat4`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_mat4(matrix: Mat4xN<L>) -> Self {
        let Mat4xN { x_axis, y_axis, z_axis, .. } = matrix;
        Self::from_cols(x_axis.truncate(), y_axis.truncate(), z_axis.truncate())
    }

    /// [`Mat3::from_quat`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_quat(rotation: QuatxN<L>) -> Self {
        let [x_axis, y_axis, z_axis] = rotation.to_axes();
        Self::from_cols(x_axis, y_axis, z_axis)
    }

    /// [`Mat3::from_scale_rotation`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_scale_rotation(scale: Vec3xN<L>, rotation: QuatxN<L>) -> Self {
        let [x_axis, y_axis, z_axis] = rotation.to_axes();
        Self::from_cols(x_axis * scale.x, y_axis * scale.y, z_axis * scale.z)
    }

    /// [`Mat3::from_axis_angle`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_axis_angle(axis: Vec3xN<L>, angle: impl Into<L>) -> Self {
        Self::from_quat(QuatxN::from_axis_angle(axis, angle))
    }

    /// [`Mat3::from_rotation_x`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_rotation_x(angle: L) -> Self {
        let ((sin, cos), zero) = (math::sin_cos(angle), L::splat(0.0));
        Self::from_cols(Vec3::X.into(), Vec3xN::new(zero, cos, sin), Vec3xN::new(zero, -sin, cos))
    }

    /// [`Mat3::from_rotation_y`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_rotation_y(angle: L) -> Self {
        let ((sin, cos), zero) = (math::sin_cos(angle), L::splat(0.0));
        Self::from_cols(Vec3xN::new(cos, zero, -sin), Vec3::Y.into(), Vec3xN::new(sin, zero, cos))
    }

    /// [`Mat3::from_rotation_z`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_rotation_z(angle: L) -> Self {
        Self::from_angle(angle)
    }

    /// [`Mat3::transpose`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn transpose(&self) -> Self {
        let Self { x_axis: x, y_axis: y, z_axis: z } = *self;
        Self::from_cols(
            Vec3xN::new(x.x, y.x, z.x),
            Vec3xN::new(x.y, y.y, z.y),
            Vec3xN::new(x.z, y.z, z.z),
        )
    }

    /// [`Mat3::mul_vec3`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn mul_vec3(&self, vector: Vec3xN<L>) -> Vec3xN<L> {
        self.x_axis * vector.x + self.y_axis * vector.y + self.z_axis * vector.z
    }

    /// [`Mat3::mul_mat3`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn mul_mat3(&self, rhs: &Self) -> Self {
        let Self { x_axis, y_axis, z_axis } = *rhs;
        Self::from_cols(self.mul_vec3(x_axis), self.mul_vec3(y_axis), self.mul_vec3(z_axis))
    }
}
