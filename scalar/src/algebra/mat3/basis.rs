//! The columns of a 3x3 matrix as a basis: changing it, squaring it up, and finding its rotation.

use crate::algebra::matrix::coefficients::PARALLEL_AXES;
use crate::{Mat3, Mat4, Quat, Vec3};

crate::algebra::matrix::change_of_basis!(Mat3);

impl Mat3 {
    /// Returns unit columns at right angles, to within `1e-6`, for any finite matrix.
    ///
    /// The first column keeps its direction, the second stays in the plane of the two, and the
    /// third keeps its side, so a mirror stays one. A column that is zero, or parallel to an earlier
    /// one, is made from the others, and zero gives the identity.
    #[doc(alias = "OrthoNormalize")]
    #[inline]
    #[must_use]
    pub fn orthonormalize(&self) -> Self {
        let (axes, _, mirrors) = self.rotation_axes();
        Self { z_axis: if mirrors { -axes.z_axis } else { axes.z_axis }, ..axes }
    }

    /// Returns the arguments of [`from_scale_rotation`](Self::from_scale_rotation).
    ///
    /// They recompose to within `2e-6` of each column's length, even where a scale is zero. A mirror
    /// has a negative `x` scale. Shear is lost: the scales are the lengths of the columns, and the
    /// rotation follows [`orthonormalize`](Self::orthonormalize).
    #[inline(always)]
    #[must_use]
    pub fn to_scale_rotation(&self) -> (Vec3, Quat) {
        let (Self { x_axis, y_axis, z_axis }, lengths, mirrors) = self.rotation_axes();
        let sign = if mirrors { -1.0 } else { 1.0 };
        let scale = Vec3 { x: lengths.x * sign, ..lengths };
        (scale, Quat::from_unit_axes(x_axis * sign, y_axis, z_axis * sign))
    }

    /// Returns the rotation that follows the first two columns, the lengths of all three, and
    /// whether the third points against that rotation.
    #[inline(always)]
    fn rotation_axes(&self) -> (Self, Vec3, bool) {
        let (x, x_length) = self.x_axis.normalize_and_length();
        let (y, y_length) = self.y_axis.normalize_and_length();
        let (z, z_length) = self.z_axis.normalize_and_length();
        // The second cross product is at right angles to `x` however badly the first cancels.
        let (mut x_axis, mut across) = (x, x.cross(y).cross(x));
        if across.length_squared() < PARALLEL_AXES {
            [x_axis, across] = make_up_axes(&[x, y, z]);
        }
        let y_axis = across.normalize();
        let z_axis = x_axis.cross(y_axis);
        let lengths = Vec3::new(x_length, y_length, z_length);
        (Self::from_cols(x_axis, y_axis, z_axis), lengths, z_axis.dot(z) < 0.0)
    }
}

/// Returns two directions at right angles, for unit or zero columns of which the first two span no
/// plane.
#[cold]
fn make_up_axes(&[x, y, z]: &[Vec3; 3]) -> [Vec3; 2] {
    let first = first_direction([x, y.cross(z), y.cross(Vec3::Z), Vec3::Y.cross(z)], Vec3::X);
    let normals = [first.cross(y), z, Vec3::Z];
    let side = first_direction(normals.map(|normal| normal.cross(first)), Vec3::Y.cross(first));
    [first, first.cross(side).cross(first)]
}

/// Returns the direction of the first candidate that is more than rounding error.
fn first_direction<const N: usize>(candidates: [Vec3; N], fallback: Vec3) -> Vec3 {
    let found = candidates.into_iter().find(|vector| vector.length_squared() >= PARALLEL_AXES);
    found.unwrap_or(fallback).normalize()
}

impl Quat {
    /// Returns the rotation of a matrix, which may also scale, mirror or shear: the one from
    /// [`Mat3::to_scale_rotation`]. [`from_rotation_axes`](Self::from_rotation_axes) is faster for a
    /// pure rotation.
    #[inline]
    #[must_use]
    pub fn from_mat3(matrix: &Mat3) -> Self {
        matrix.to_scale_rotation().1
    }

    /// Returns the rotation of the top left of a matrix, as [`from_mat3`](Self::from_mat3) does.
    #[inline]
    #[must_use]
    pub fn from_mat4(matrix: &Mat4) -> Self {
        Self::from_mat3(&Mat3::from_mat4(*matrix))
    }
}
