//! The columns of a 3x3 matrix as a basis: changing it, squaring it up, and finding its rotation.

use crate::algebra::matrix::coefficients::PARALLEL_AXES;
use crate::algebra::quad::Quad;
use crate::math::coefficients::TINY_SQUARE;
use crate::{Mat3, Mat4, Quat, Vec3, math};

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
        let ([x, y, z], _, mirrors) = self.rotation_axes();
        Self::from_cols(x.truncate(), y.truncate(), if mirrors { -z } else { z }.truncate())
    }

    /// Returns the arguments of [`from_scale_rotation`](Self::from_scale_rotation).
    ///
    /// They recompose to within `2e-6` of each column's length, even where a scale is zero. A mirror
    /// has a negative `x` scale. Shear is lost: the scales are the lengths of the columns, and the
    /// rotation follows [`orthonormalize`](Self::orthonormalize).
    #[inline(always)]
    #[must_use]
    pub fn to_scale_rotation(&self) -> (Vec3, Quat) {
        let ([mut x_axis, y_axis, mut z_axis], mut scale, mirrors) = self.rotation_axes();
        if mirrors {
            (x_axis, z_axis, scale.x) = (-x_axis, -z_axis, -scale.x);
        }
        (scale, Quat::from_unit_axes(x_axis.truncate(), y_axis.truncate(), z_axis.truncate()))
    }

    /// Returns the rotation that follows the first two columns, the lengths of all three, and
    /// whether the third points against that rotation.
    #[inline(always)]
    fn rotation_axes(&self) -> ([Quad; 3], Vec3, bool) {
        let ([x, y, z], lengths) = self.unit_columns();
        // The second cross product is at right angles to `x` however badly the first cancels.
        let (mut x_axis, across) = (x, x.cross(y).cross(x));
        let square = across.dot3(across);
        let mut y_axis = across * (1.0 / math::sqrt(square));
        if square < PARALLEL_AXES {
            let [first, across] = make_up_axes(&[x.truncate(), y.truncate(), z.truncate()]);
            (x_axis, y_axis) = (Quad::from_vec3(first), Quad::from_vec3(across.normalize()));
        }
        let z_axis = x_axis.cross(y_axis);
        ([x_axis, y_axis, z_axis], lengths, z_axis.dot3(z) < 0.0)
    }

    /// [`Vec3::normalize_and_length`] of each column, with one square root and one division for all.
    #[inline(always)]
    fn unit_columns(&self) -> ([Quad; 3], Vec3) {
        let quad = Quad::from_vec3;
        let [x, y, z] = [quad(self.x_axis), quad(self.y_axis), quad(self.z_axis)];
        let [a, b, c, _] = Quad::transpose([x * x, y * y, z * z, z * z]);
        let squares = a + b + c;
        if !squares.is_within(TINY_SQUARE..f32::INFINITY) {
            let [(x, a), (y, b), (z, c)] = split_singly(&[x, y, z]);
            return ([x, y, z], Vec3::new(a, b, c));
        }
        let lengths = squares.sqrt();
        let factors = Quad::splat(1.0) / lengths;
        let [a, b, c] = [factors.pick([0; 4]), factors.pick([1; 4]), factors.pick([2; 4])];
        ([x * a, y * b, z * c], lengths.truncate())
    }
}

/// Returns each column's direction and length, at any magnitude.
#[cold]
fn split_singly(columns: &[Quad; 3]) -> [(Quad, f32); 3] {
    columns.map(|column| {
        let (direction, length) = column.truncate().normalize_and_length();
        (Quad::from_vec3(direction), length)
    })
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
