//! The packet of affine maps.

use swathe_scalar::Affine3;

use crate::algebra::matrix::{matrix_operators, product_operator};
use crate::packet::packet;
use crate::{Lanes, Mat3xN, Mat4xN, QuatxN, Vec3xN, f32x8};

/// An [`Affine3`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::{Affine3, Vec3};
/// # use swathe_simd::{Affine3x8, LaneMask};
/// let children = Affine3x8::from_fn(|lane| Affine3::from_scale(Vec3::splat(lane as f32)));
/// let (inverses, found) = (Affine3::from_translation(Vec3::X) * children).try_inverse();
/// assert_eq!(found.bitmask(), 0b1111_1110);
/// assert_eq!(inverses.lane(2).translation, Vec3::new(-0.5, 0.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Affine3xN<L> {
    /// The linear parts.
    pub matrix3: Mat3xN<L>,
    /// The translations.
    pub translation: Vec3xN<L>,
}

/// Eight [`Affine3`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Affine3x8 = Affine3xN<f32x8>;

packet!(Affine3xN of Affine3);
matrix_operators!(Affine3xN of Affine3 { matrix3, translation });
product_operator!(Affine3xN of Affine3, Affine3xN of Affine3, |a, b| a.mul_affine3(&b));

impl<L: Lanes> Affine3xN<L> {
    /// Creates a packet from its columns.
    #[inline(always)]
    #[must_use]
    pub const fn from_cols(
        x_axis: Vec3xN<L>,
        y_axis: Vec3xN<L>,
        z_axis: Vec3xN<L>,
        translation: Vec3xN<L>,
    ) -> Self {
        Self { matrix3: Mat3xN::from_cols(x_axis, y_axis, z_axis), translation }
    }

    /// [`Affine3::from_mat3_translation`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_mat3_translation(matrix3: Mat3xN<L>, translation: Vec3xN<L>) -> Self {
        Self { matrix3, translation }
    }

    /// [`Affine3::from_mat4`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_mat4(matrix: Mat4xN<L>) -> Self {
        Self { matrix3: Mat3xN::from_mat4(matrix), translation: matrix.w_axis.truncate() }
    }

    /// [`Affine3::to_scale_rotation_translation`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn to_scale_rotation_translation(&self) -> (Vec3xN<L>, QuatxN<L>, Vec3xN<L>) {
        let (scale, rotation) = self.matrix3.to_scale_rotation();
        (scale, rotation, self.translation)
    }

    /// [`Affine3::transform_vector3`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn transform_vector3(&self, vector: Vec3xN<L>) -> Vec3xN<L> {
        self.matrix3.mul_vec3(vector)
    }

    /// [`Affine3::transform_point3`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn transform_point3(&self, point: Vec3xN<L>) -> Vec3xN<L> {
        self.transform_vector3(point) + self.translation
    }

    /// [`Affine3::transform_normal3`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn transform_normal3(&self, normal: Vec3xN<L>) -> Vec3xN<L> {
        self.matrix3.transform_normal3(normal)
    }

    /// [`Affine3::inverse_transform_vector3`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn inverse_transform_vector3(&self, vector: Vec3xN<L>) -> Vec3xN<L> {
        self.matrix3.inverse() * vector
    }

    /// [`Affine3::inverse_transform_point3`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn inverse_transform_point3(&self, point: Vec3xN<L>) -> Vec3xN<L> {
        self.inverse_transform_vector3(point - self.translation)
    }

    /// [`Affine3::mul_affine3`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn mul_affine3(&self, rhs: &Self) -> Self {
        Self {
            matrix3: self.matrix3.mul_mat3(&rhs.matrix3),
            translation: self.transform_point3(rhs.translation),
        }
    }

    /// [`Affine3::determinant`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn determinant(&self) -> L {
        self.matrix3.determinant()
    }

    /// [`Affine3::inverse`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn inverse(&self) -> Self {
        self.try_inverse().0
    }

    /// [`Affine3::try_inverse`] on each lane. The mask has the lanes with an inverse.
    #[inline(always)]
    #[must_use]
    pub fn try_inverse(&self) -> (Self, L::Mask) {
        let mut determinant = self.matrix3.quick_determinant();
        determinant.size += self.translation.abs().element_sum();
        let matrix3 = self.matrix3.inverse_transpose(determinant.value).transpose();
        let quick = Self { matrix3, translation: -(matrix3 * self.translation) };
        let (quick, settled) = determinant.or_thin_inverse(quick, *self);
        let (inverse, found) =
            determinant.or_precise_inverse((quick.into(), settled), (*self).into());
        (Self::from_mat4(inverse), found)
    }

    /// [`Affine3::normal_matrix`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn normal_matrix(&self) -> Mat3xN<L> {
        self.matrix3.normal_matrix()
    }

    /// [`Affine3::orthonormalize`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn orthonormalize(&self) -> Self {
        Self { matrix3: self.matrix3.orthonormalize(), ..*self }
    }

    /// [`Affine3::change_of_basis`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn change_of_basis(from: &Self, to: &Self) -> Self {
        let inverse = to.matrix3.inverse();
        let offset = from.translation - to.translation;
        Self { matrix3: inverse * from.matrix3, translation: inverse * offset }
    }

    /// [`Affine3::in_basis`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn in_basis(&self, basis: &Self) -> Self {
        Self::change_of_basis(&(*self * *basis), basis)
    }
}

impl<L: Lanes> From<Affine3xN<L>> for Mat4xN<L> {
    #[inline(always)]
    fn from(affine: Affine3xN<L>) -> Self {
        Self::from_mat3_translation(affine.matrix3, affine.translation)
    }
}
