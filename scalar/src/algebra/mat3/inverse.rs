//! The determinant and the inverse of a 3x3 matrix, and what it does to normals.

use crate::algebra::matrix::{Cofactors, Determinant, thin_inverse};
use crate::{Affine3, Mat3, Mat4, Vec3};

impl Mat3 {
    /// Returns the factor by which volumes grow, which is negative for a mirror. It is as accurate
    /// as [`Mat4::determinant`].
    #[inline]
    #[must_use]
    pub fn determinant(&self) -> f32 {
        self.quick_determinant().trusted().unwrap_or_else(|| self.cofactors().determinant())
    }

    /// Returns the inverse, or [`ZERO`](Self::ZERO) where [`try_inverse`](Self::try_inverse) finds
    /// none.
    #[inline(always)]
    #[must_use]
    pub fn inverse(&self) -> Self {
        self.try_inverse().unwrap_or(Self::ZERO)
    }

    /// Returns the inverse, if there is one, on the terms of [`Mat4::try_inverse`].
    #[inline(always)]
    #[must_use]
    pub fn try_inverse(&self) -> Option<Self> {
        Some(Affine3::from_mat3(*self).try_inverse()?.matrix3)
    }

    /// Returns the matrix that keeps normals at right angles to the surfaces that this one
    /// transforms, and on the same side of them: the transpose of the inverse.
    ///
    /// A matrix that flattens space into a plane has no inverse, but still gets a result, with 1 as
    /// its largest magnitude, that takes normals to that plane's. One that leaves only a line or a
    /// point, or is not finite, gives zero.
    #[inline]
    #[must_use]
    pub fn normal_matrix(&self) -> Self {
        match self.quick_determinant().trusted() {
            Some(determinant) => self.inverse_transpose(determinant),
            None => self.precise_normal_matrix(),
        }
    }

    /// Transforms a surface normal by the [`normal_matrix`](Self::normal_matrix), and normalizes
    /// it. A zero normal, or a surface that is left with no area, gives zero.
    #[inline]
    #[must_use]
    pub fn transform_normal3(&self, normal: Vec3) -> Vec3 {
        (self.normal_matrix() * normal).normalize()
    }

    #[inline]
    pub(crate) fn quick_determinant(&self) -> Determinant {
        let size = |axis: Vec3| axis.abs().element_sum();
        let (x, y, z) = (size(self.x_axis), size(self.y_axis), size(self.z_axis));
        let value = self.x_axis.dot(self.y_axis.cross(self.z_axis));
        Determinant { value, terms: x * y * z, size: x + y + z }
    }

    #[inline]
    fn inverse_transpose(&self, determinant: f32) -> Self {
        let Self { x_axis: x, y_axis: y, z_axis: z } = *self;
        Self::from_cols(y.cross(z), z.cross(x), x.cross(y)) * (1.0 / determinant)
    }

    #[cold]
    fn precise_normal_matrix(self) -> Self {
        // Games hide things by scaling them to nothing, so that case must be cheap.
        if self == Self::ZERO {
            return Self::ZERO;
        } else if self.quick_determinant().is_safe() {
            return thin_inverse(&Affine3::from_mat3(self)).matrix3.transpose();
        }
        self.cofactors().normal_matrix()
    }

    #[cold]
    fn cofactors(&self) -> Cofactors {
        Cofactors::of(Mat4::from_mat3(*self))
    }
}
