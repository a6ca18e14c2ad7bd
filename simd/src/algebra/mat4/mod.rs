//! The packet of 4x4 matrices.

mod compose;
mod inverse;

use swathe_scalar::{Mat4, Vec3, Vec4};

use crate::algebra::matrix::{matrix_operators, product_operator};
use crate::packet::packet;
use crate::{Lanes, Mat3xN, Vec3xN, Vec4xN, f32x8};

/// A [`Mat4`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::{Mat4, Quat, Vec3};
/// # use swathe_simd::{Mat4x8, Vec3x8};
/// let model = Mat4::from_scale_rotation_translation(Vec3::ONE, Quat::IDENTITY, Vec3::X);
/// let points = Vec3x8::from_fn(|lane| Vec3::Y * lane as f32);
/// assert_eq!(Mat4x8::splat(model).transform_point3(points).lane(2), Vec3::new(1.0, 2.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Mat4xN<L> {
    /// The first columns.
    pub x_axis: Vec4xN<L>,
    /// The second columns.
    pub y_axis: Vec4xN<L>,
    /// The third columns.
    pub z_axis: Vec4xN<L>,
    /// The fourth columns.
    pub w_axis: Vec4xN<L>,
}

/// Eight [`Mat4`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Mat4x8 = Mat4xN<f32x8>;

packet!(Mat4xN of Mat4);
matrix_operators!(Mat4xN of Mat4 { x_axis, y_axis, z_axis, w_axis });
product_operator!(Mat4xN of Mat4, Mat4xN of Mat4, |a, b| a.mul_mat4(&b));
product_operator!(Mat4xN of Mat4, Vec4xN of Vec4, |matrix, vector| matrix.mul_vec4(vector));

impl<L: Lanes> Mat4xN<L> {
    /// Creates a packet from its columns.
    #[inline(always)]
    #[must_use]
    pub const fn from_cols(
        x_axis: Vec4xN<L>,
        y_axis: Vec4xN<L>,
        z_axis: Vec4xN<L>,
        w_axis: Vec4xN<L>,
    ) -> Self {
        Self { x_axis, y_axis, z_axis, w_axis }
    }

    /// [`Mat4::transpose`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn transpose(&self) -> Self {
        let Self { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = *self;
        Self::from_cols(
            Vec4xN::new(x.x, y.x, z.x, w.x),
            Vec4xN::new(x.y, y.y, z.y, w.y),
            Vec4xN::new(x.z, y.z, z.z, w.z),
            Vec4xN::new(x.w, y.w, z.w, w.w),
        )
    }

    /// [`Mat4::mul_vec4`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn mul_vec4(&self, vector: Vec4xN<L>) -> Vec4xN<L> {
        self.mix_axes(vector.truncate()) + self.w_axis * vector.w
    }

    /// [`Mat4::mul_mat4`] on each lane.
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

    /// [`Mat4::transform_vector3`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn transform_vector3(&self, vector: Vec3xN<L>) -> Vec3xN<L> {
        self.mix_axes(vector).truncate()
    }

    /// [`Mat4::transform_point3`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn transform_point3(&self, point: Vec3xN<L>) -> Vec3xN<L> {
        (self.mix_axes(point) + self.w_axis).truncate()
    }

    /// [`Mat4::transform_normal3`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn transform_normal3(&self, normal: Vec3xN<L>) -> Vec3xN<L> {
        Mat3xN::from_mat4(*self).transform_normal3(normal)
    }

    /// [`Mat4::project_point3`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn project_point3(&self, point: Vec3xN<L>) -> Vec3xN<L> {
        self.try_project_point3(point).0
    }

    /// [`Mat4::try_project_point3`] on each lane. The mask has the lanes with an image.
    #[inline(always)]
    #[must_use]
    pub fn try_project_point3(&self, point: Vec3xN<L>) -> (Vec3xN<L>, L::Mask) {
        let clip = self.mix_axes(point) + self.w_axis;
        let no_image = clip.w.cmpeq(0.0);
        (Vec3xN::select(no_image, Vec3::ZERO.into(), clip.truncate() / clip.w), !no_image)
    }

    #[inline(always)]
    fn mix_axes(&self, weights: Vec3xN<L>) -> Vec4xN<L> {
        self.x_axis * weights.x + self.y_axis * weights.y + self.z_axis * weights.z
    }
}
