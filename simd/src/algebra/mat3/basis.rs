//! The columns of 3x3 matrices as bases: changing them, squaring them up, and finding their
//! rotations.

use swathe_scalar::Vec3;
use swathe_scalar::shared::PARALLEL_AXES;
#[cfg(doc)]
use swathe_scalar::{Mat3, Quat};

use crate::{LaneMask, Lanes, Mat3xN, Mat4xN, QuatxN, Vec3xN};

crate::algebra::matrix::change_of_basis!(Mat3xN of Mat3);

impl<L: Lanes> Mat3xN<L> {
    /// [`Mat3::orthonormalize`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn orthonormalize(&self) -> Self {
        let (axes, _, mirrors) = self.rotation_axes();
        Self { z_axis: Vec3xN::select(mirrors, -axes.z_axis, axes.z_axis), ..axes }
    }

    /// [`Mat3::to_scale_rotation`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn to_scale_rotation(&self) -> (Vec3xN<L>, QuatxN<L>) {
        let (Self { x_axis, y_axis, z_axis }, lengths, mirrors) = self.rotation_axes();
        let sign = mirrors.select(-1.0, 1.0);
        let scale = Vec3xN { x: lengths.x * sign, ..lengths };
        (scale, QuatxN::from_unit_axes(x_axis * sign, y_axis, z_axis * sign))
    }

    #[inline(always)]
    fn rotation_axes(&self) -> (Self, Vec3xN<L>, L::Mask) {
        let (x, x_length) = self.x_axis.normalize_and_length();
        let (y, y_length) = self.y_axis.normalize_and_length();
        let (z, z_length) = self.z_axis.normalize_and_length();
        let (mut x_axis, mut across) = (x, x.cross(y).cross(x));
        let lacking = across.length_squared().cmplt(PARALLEL_AXES);
        if lacking.any() {
            let (world_x, world_y, world_z) =
                (Vec3::X.into(), Vec3xN::splat(Vec3::Y), Vec3xN::splat(Vec3::Z));
            let first =
                first_direction([x, y.cross(z), y.cross(world_z), world_y.cross(z)], world_x);
            let candidates = [first.cross(y).cross(first), z.cross(first), world_z.cross(first)];
            let side = first_direction(candidates, world_y.cross(first));
            x_axis = Vec3xN::select(lacking, first, x_axis);
            across = Vec3xN::select(lacking, first.cross(side).cross(first), across);
        }
        let y_axis = across.normalize();
        let z_axis = x_axis.cross(y_axis);
        let lengths = Vec3xN::new(x_length, y_length, z_length);
        (Self::from_cols(x_axis, y_axis, z_axis), lengths, z_axis.dot(z).cmplt(0.0))
    }
}

#[inline(always)]
fn first_direction<L: Lanes, const N: usize>(
    candidates: [Vec3xN<L>; N],
    fallback: Vec3xN<L>,
) -> Vec3xN<L> {
    let mut found = fallback;
    for &vector in candidates.iter().rev() {
        found = Vec3xN::select(vector.length_squared().cmpge(PARALLEL_AXES), vector, found);
    }
    found.normalize()
}

impl<L: Lanes> QuatxN<L> {
    /// [`Quat::from_mat3`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_mat3(matrix: &Mat3xN<L>) -> Self {
        matrix.to_scale_rotation().1
    }

    /// [`Quat::from_mat4`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_mat4(matrix: &Mat4xN<L>) -> Self {
        Self::from_mat3(&Mat3xN::from_mat4(*matrix))
    }
}
