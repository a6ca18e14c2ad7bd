//! Carrying vertices by blends of their joints' matrices.

use crate::{LaneMask, Lanes, Mat3xN, Vec3xN, Vec4xN};

/// [`skinned_normal`](swathe_scalar::shared::skinned_normal) on each lane.
#[inline(always)]
#[must_use]
pub fn skinned_normal<L: Lanes>(matrix: &Mat3xN<L>, normal: Vec3xN<L>) -> Vec3xN<L> {
    let Mat3xN { x_axis: x, y_axis: y, z_axis: z } = *matrix;
    let cofactors = Mat3xN::from_cols(y.cross(z), z.cross(x), x.cross(y));
    let (mut carried, is_mirrored) = (cofactors * normal, x.dot(cofactors.x_axis).cmplt(0.0));
    if is_mirrored.any() {
        carried = Vec3xN::select(is_mirrored, -carried, carried);
    }
    carried
}

/// [`skinned_tangent`](swathe_scalar::shared::skinned_tangent) on each lane.
#[inline(always)]
#[must_use]
pub fn skinned_tangent<L: Lanes>(matrix: &Mat3xN<L>, tangent: Vec4xN<L>) -> Vec4xN<L> {
    let is_mirrored = matrix.x_axis.dot(matrix.y_axis.cross(matrix.z_axis)).cmplt(0.0);
    (*matrix * tangent.truncate()).normalize().extend(is_mirrored.select(-tangent.w, tangent.w))
}
