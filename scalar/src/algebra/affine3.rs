//! The affine map of space.

use core::ops::Mul;

use crate::algebra::matrix::affine_quads::{join_columns, quick_inverse, split_columns};
use crate::algebra::matrix::{
    column_storage, matrix_operators, precise_inverse, product_operator, thin_inverse,
};
use crate::{Mat3, Mat4, Quat, Vec3};

/// A linear map followed by a translation: the top three rows of a [`Mat4`], in 12 numbers.
/// `a * b` applies `b` first.
///
/// Unlike a [`Transform`](crate::Transform), it can hold the shear that a rotated child takes from
/// an unevenly scaled parent, so it is the type for world transforms.
///
/// ```
/// # use swathe_scalar::{Affine3, Vec3};
/// let parent = Affine3::from_scale(Vec3::new(3.0, 1.0, 1.0));
/// let child = Affine3::from_rotation_z(90_f32.to_radians());
/// let world = parent * child;
/// assert!(world.transform_point3(Vec3::X).abs_diff_eq(Vec3::Y, 1e-6));
/// assert!(world.inverse().transform_point3(Vec3::Y).abs_diff_eq(Vec3::X, 1e-6));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Affine3 {
    /// The first three columns: scale, rotation and shear.
    pub matrix3: Mat3,
    /// The fourth column: where the origin goes.
    pub translation: Vec3,
}

column_storage!(Affine3, [Vec3; 4], rows: 3, len: 12);
matrix_operators!(Affine3 { matrix3, translation });
product_operator!(Affine3, Affine3, |a, b| a.mul_affine3(&b));
product_operator!(Affine3, Mat4, |a, b| Mat4::from(a) * b);

impl Affine3 {
    /// All zeros: the map that takes every point to the origin.
    pub const ZERO: Self = Self::from_mat3(Mat3::ZERO);
    /// The map that changes nothing.
    pub const IDENTITY: Self = Self::from_mat3(Mat3::IDENTITY);
    /// All NaN.
    pub const NAN: Self = Self::from_mat3_translation(Mat3::NAN, Vec3::NAN);

    /// Creates a map from its columns.
    #[inline]
    #[must_use]
    pub const fn from_cols(x_axis: Vec3, y_axis: Vec3, z_axis: Vec3, translation: Vec3) -> Self {
        Self { matrix3: Mat3::from_cols(x_axis, y_axis, z_axis), translation }
    }

    /// Creates a map that applies `matrix3`, then translates.
    #[inline]
    #[must_use]
    pub const fn from_mat3_translation(matrix3: Mat3, translation: Vec3) -> Self {
        Self { matrix3, translation }
    }

    /// Takes the top three rows of a 4x4 matrix.
    #[inline]
    #[must_use]
    pub const fn from_mat4(matrix: Mat4) -> Self {
        Self { matrix3: Mat3::from_mat4(matrix), translation: matrix.w_axis.truncate() }
    }

    /// Splits the map as [`Mat3::to_scale_rotation`] does.
    #[inline(always)]
    #[must_use]
    pub fn to_scale_rotation_translation(&self) -> (Vec3, Quat, Vec3) {
        let (scale, rotation) = self.matrix3.to_scale_rotation();
        (scale, rotation, self.translation)
    }

    /// Transforms a direction: translation plays no part.
    #[doc(alias = "MultiplyVector")]
    #[inline]
    #[must_use]
    pub fn transform_vector3(&self, vector: Vec3) -> Vec3 {
        self.matrix3.mul_vec3(vector)
    }

    /// Transforms a point, with the same bits as [`Mat4::transform_point3`].
    #[doc(alias = "MultiplyPoint3x4")]
    #[inline]
    #[must_use]
    pub fn transform_point3(&self, point: Vec3) -> Vec3 {
        self.transform_vector3(point) + self.translation
    }

    /// Transforms a surface normal, as [`Mat3::transform_normal3`] does.
    #[inline]
    #[must_use]
    pub fn transform_normal3(&self, normal: Vec3) -> Vec3 {
        self.matrix3.transform_normal3(normal)
    }

    /// Undoes [`transform_vector3`](Self::transform_vector3). A map with no inverse gives zero.
    #[inline]
    #[must_use]
    pub fn inverse_transform_vector3(&self, vector: Vec3) -> Vec3 {
        self.matrix3.inverse() * vector
    }

    /// Undoes [`transform_point3`](Self::transform_point3). A map with no inverse gives zero.
    ///
    /// It subtracts the translation first, so far from the origin it is more precise than applying
    /// the [`inverse`](Self::inverse).
    #[inline]
    #[must_use]
    pub fn inverse_transform_point3(&self, point: Vec3) -> Vec3 {
        self.inverse_transform_vector3(point - self.translation)
    }

    /// Returns `self * rhs`: the map `rhs`, and then `self`.
    #[inline(always)]
    #[must_use]
    pub fn mul_affine3(&self, rhs: &Self) -> Self {
        let [x, y, z, shift] = split_columns(self);
        let turn = |vector: Vec3| x * vector.x + y * vector.y + z * vector.z;
        let Mat3 { x_axis, y_axis, z_axis } = rhs.matrix3;
        join_columns([turn(x_axis), turn(y_axis), turn(z_axis), turn(rhs.translation) + shift])
    }

    /// Returns the [`Mat3::determinant`] of the linear part.
    #[inline]
    #[must_use]
    pub fn determinant(&self) -> f32 {
        self.matrix3.determinant()
    }

    /// Returns the inverse, or [`ZERO`](Self::ZERO) where [`try_inverse`](Self::try_inverse) finds
    /// none.
    #[inline(always)]
    #[must_use]
    pub fn inverse(&self) -> Self {
        // An `Option` of the whole map would go by way of the stack.
        join_columns(match quick_inverse(self) {
            Some(columns) => columns,
            None => split_columns(&self.precise_inverse().unwrap_or(Self::ZERO)),
        })
    }

    /// Returns the inverse, if there is one, on the terms of [`Mat4::try_inverse`].
    #[inline(always)]
    #[must_use]
    pub fn try_inverse(&self) -> Option<Self> {
        let columns = match quick_inverse(self) {
            Some(columns) => columns,
            None => split_columns(&self.precise_inverse()?),
        };
        Some(join_columns(columns))
    }

    #[cold]
    fn precise_inverse(self) -> Option<Self> {
        let mut determinant = self.matrix3.quick_determinant();
        determinant.size += self.translation.abs().element_sum();
        if determinant.is_safe() {
            return Some(thin_inverse(&self));
        }
        precise_inverse(self.into()).map(Self::from_mat4)
    }

    /// Returns the [`Mat3::normal_matrix`] of the linear part.
    #[inline]
    #[must_use]
    pub fn normal_matrix(&self) -> Mat3 {
        self.matrix3.normal_matrix()
    }

    /// Removes scale and shear with [`Mat3::orthonormalize`], and keeps the translation.
    #[inline]
    #[must_use]
    pub fn orthonormalize(&self) -> Self {
        Self { matrix3: self.matrix3.orthonormalize(), ..*self }
    }

    /// Returns the map from the local space of `from` to the local space of `to`, given the maps
    /// from each to a common world. It is zero if `to` has no inverse.
    ///
    /// It subtracts the translations first, so far from the origin it is more precise than
    /// `to.inverse() * from`.
    #[inline]
    #[must_use]
    pub fn change_of_basis(from: &Self, to: &Self) -> Self {
        let inverse = to.matrix3.inverse();
        let offset = from.translation - to.translation;
        Self { matrix3: inverse * from.matrix3, translation: inverse * offset }
    }

    /// Returns the same map, acting on the local space of `basis`. It is zero if `basis` has no
    /// inverse.
    #[inline]
    #[must_use]
    pub fn in_basis(&self, basis: &Self) -> Self {
        Self::change_of_basis(&(*self * *basis), basis)
    }
}

impl From<Affine3> for Mat4 {
    #[inline]
    fn from(affine: Affine3) -> Self {
        Self::from_mat3_translation(affine.matrix3, affine.translation)
    }
}

impl Mul<Affine3> for Mat4 {
    type Output = Self;
    #[inline]
    fn mul(self, rhs: Affine3) -> Self {
        self * Self::from(rhs)
    }
}
