//! Carrying one vertex by a blend of its joints' matrices.

use crate::{Mat3, Vec3, Vec4};

/// Returns a normal, of any length, to a surface that `matrix` carries.
///
/// The cofactors are the inverse transpose times the determinant, of which only the sign matters here.
#[inline]
#[must_use]
pub fn skinned_normal(matrix: &Mat3, normal: Vec3) -> Vec3 {
    let Mat3 { x_axis: x, y_axis: y, z_axis: z } = *matrix;
    let cofactors = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
    let carried = cofactors * normal;
    if x.dot(cofactors.x_axis) < 0.0 { -carried } else { carried }
}

/// Returns a unit tangent. A mirroring matrix flips its `w`, which says where the bitangent points.
#[inline]
#[must_use]
pub fn skinned_tangent(matrix: &Mat3, tangent: Vec4) -> Vec4 {
    let is_mirrored = matrix.x_axis.dot(matrix.y_axis.cross(matrix.z_axis)) < 0.0;
    let side = if is_mirrored { -tangent.w } else { tangent.w };
    (*matrix * tangent.truncate()).normalize().extend(side)
}
