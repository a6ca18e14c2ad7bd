//! The packet of 4x4 matrices.

use swathe_scalar::{Mat4, Vec3};

use crate::packet::packet;
use crate::{Lanes, Vec3xN, Vec4xN, f32x8};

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

impl<L: Lanes> Mat4xN<L> {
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

    /// [`Mat4::project_point3`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn project_point3(&self, point: Vec3xN<L>) -> Vec3xN<L> {
        let clip = self.mix_axes(point) + self.w_axis;
        Vec3xN::select(clip.w.cmpeq(0.0), Vec3::ZERO.into(), clip.truncate() / clip.w)
    }

    #[inline(always)]
    fn mix_axes(&self, weights: Vec3xN<L>) -> Vec4xN<L> {
        self.x_axis * weights.x + self.y_axis * weights.y + self.z_axis * weights.z
    }
}
