//! The determinants and the inverses of 3x3 matrices, and what they do to normals.

use swathe_scalar::Mat3;

use crate::algebra::matrix::DeterminantxN;
use crate::{Affine3xN, LaneMask, Lanes, Mat3xN, Mat4xN, Vec3xN};

impl<L: Lanes> Mat3xN<L> {
    /// [`Mat3::determinant`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn determinant(&self) -> L {
        self.quick_determinant().or_precise_value(*self, Mat3::determinant)
    }

    /// [`Mat3::inverse`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn inverse(&self) -> Self {
        self.try_inverse().0
    }

    /// [`Mat3::try_inverse`] on each lane. The mask has the lanes with an inverse.
    #[inline(always)]
    #[must_use]
    pub fn try_inverse(&self) -> (Self, L::Mask) {
        let determinant = self.quick_determinant();
        let (quick, settled) = self.usual_inverse(determinant);
        let (inverse, found) = determinant
            .or_precise_inverse((Mat4xN::from_mat3(quick), settled), Mat4xN::from_mat3(*self));
        (Self::from_mat4(inverse), found)
    }

    /// [`Mat3::normal_matrix`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn normal_matrix(&self) -> Self {
        let determinant = self.quick_determinant();
        let (inverse, settled) = self.usual_inverse(determinant);
        if settled.all() {
            return inverse.transpose();
        }
        // Games hide things by scaling them to nothing, so that case must be cheap.
        let (is_hidden, zero) = (determinant.size.cmpeq(0.0), Mat3::ZERO.into());
        let quick = Self::select(is_hidden, zero, inverse.transpose());
        determinant.or_precise((quick, settled | is_hidden), *self, Mat3::normal_matrix, zero)
    }

    /// [`Mat3::transform_normal3`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn transform_normal3(&self, normal: Vec3xN<L>) -> Vec3xN<L> {
        (self.normal_matrix() * normal).normalize()
    }

    /// Returns the inverse, in the lanes of the mask: those that are neither extreme nor nearly singular.
    #[inline(always)]
    fn usual_inverse(&self, determinant: DeterminantxN<L>) -> (Self, L::Mask) {
        let quick = Affine3xN::from_mat3(self.inverse_transpose(determinant.value).transpose());
        let (inverse, settled) = determinant.or_thin_inverse(quick, Affine3xN::from_mat3(*self));
        (inverse.matrix3, settled)
    }

    #[inline(always)]
    pub(crate) fn quick_determinant(&self) -> DeterminantxN<L> {
        let x = self.x_axis.abs().element_sum();
        let y = self.y_axis.abs().element_sum();
        let z = self.z_axis.abs().element_sum();
        let value = self.x_axis.dot(self.y_axis.cross(self.z_axis));
        DeterminantxN { value, terms: x * y * z, size: x + y + z }
    }

    #[inline(always)]
    pub(crate) fn inverse_transpose(&self, determinant: L) -> Self {
        let Self { x_axis: x, y_axis: y, z_axis: z } = *self;
        Self::from_cols(y.cross(z), z.cross(x), x.cross(y)) * (L::splat(1.0) / determinant)
    }
}
