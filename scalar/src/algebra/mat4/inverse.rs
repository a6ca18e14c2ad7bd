//! The determinant and the inverse of a 4x4 matrix, and what follows from them.

use crate::algebra::matrix::{Cofactors, Determinant, precise_inverse};
use crate::{Mat3, Mat4, Vec4};

crate::algebra::matrix::change_of_basis!(Mat4);

impl Mat4 {
    /// Returns the determinant, within `5e-5` of its value however much its terms cancel, and
    /// within `1e-6` for scale, rotation and translation.
    ///
    /// It is zero if the columns are exactly dependent, but also if it is too small for `f32`, so
    /// ask [`try_inverse`](Self::try_inverse) whether there is an inverse.
    #[inline]
    #[must_use]
    pub fn determinant(&self) -> f32 {
        self.quick_determinant().trusted().unwrap_or_else(|| Cofactors::of(*self).determinant())
    }

    /// Returns the inverse, or [`ZERO`](Self::ZERO) where [`try_inverse`](Self::try_inverse) finds
    /// none.
    #[inline(always)]
    #[must_use]
    pub fn inverse(&self) -> Self {
        self.try_inverse().unwrap_or(Self::ZERO)
    }

    /// Returns the inverse, or `None` if the matrix is singular, or it or its inverse is not finite.
    ///
    /// Scale plays no part in that: a matrix is singular if a change to the last bit of its entries
    /// could account for its whole determinant. Each entry of the inverse is within `5e-5` of the
    /// largest. For scale, rotation and translation, the top left is within `1e-6` of its largest.
    ///
    /// ```
    /// # use swathe_scalar::{Mat4, Vec3};
    /// let tiny = Mat4::from_scale(Vec3::splat(1e-30));
    /// assert_eq!(tiny.try_inverse(), Some(Mat4::from_scale(Vec3::splat(1e30))));
    /// assert_eq!(Mat4::from_scale(Vec3::new(1.0, 0.0, 1.0)).try_inverse(), None);
    /// ```
    #[inline(always)]
    #[must_use]
    pub fn try_inverse(&self) -> Option<Self> {
        let Some(determinant) = self.quick_determinant().trusted() else {
            return precise_inverse(*self);
        };
        let Self { x_axis, y_axis, z_axis, w_axis } = *self;
        let (left, right) = (Minors::of(x_axis, y_axis), Minors::of(z_axis, w_axis));
        let factor = 1.0 / determinant;
        let even = Vec4::new(factor, -factor, factor, -factor);
        Some(Self::from_rows(
            right.with(y_axis) * even,
            right.with(x_axis) * -even,
            left.with(w_axis) * even,
            left.with(z_axis) * -even,
        ))
    }

    /// Returns the [`Mat3::normal_matrix`] of the top left.
    #[inline]
    #[must_use]
    pub fn normal_matrix(&self) -> Mat3 {
        Mat3::from_mat4(*self).normal_matrix()
    }

    #[inline(always)]
    fn quick_determinant(&self) -> Determinant {
        let products = self.x_axis * Minors::of(self.z_axis, self.w_axis).with(self.y_axis);
        let value = (products.x + products.z) - (products.y + products.w);

        // Keeping the bottom row apart stops a large translation from looking like cancellation.
        let rows = self.transpose();
        let top = rows.x_axis.abs() + rows.y_axis.abs() + rows.z_axis.abs();
        let bottom = rows.w_axis.abs();
        let terms = bottom * rotated(top, 1) * rotated(top, 2) * rotated(top, 3);
        Determinant { value, terms: terms.element_sum(), size: (top + bottom).element_sum() }
    }
}

/// The 2x2 determinants of a pair of columns. Component `i` pairs row `i` with a later row.
#[derive(Clone, Copy)]
struct Minors {
    adjacent: Vec4,
    opposite: Vec4,
}

impl Minors {
    #[inline]
    fn of(a: Vec4, b: Vec4) -> Self {
        let crossed = a * rotated(b, 2);
        Self {
            adjacent: a * rotated(b, 1) - rotated(a, 1) * b,
            opposite: crossed - rotated(crossed, 2),
        }
    }

    /// Returns the 3x3 determinants of `column` and the pair. Component `i` leaves out row `i`.
    #[inline]
    fn with(self, column: Vec4) -> Vec4 {
        rotated(column, 1) * rotated(self.adjacent, 2)
            - rotated(column, 2) * rotated(self.opposite, 1)
            + rotated(column, 3) * rotated(self.adjacent, 1)
    }
}

/// Returns the components in turn, starting from the one at `start`.
#[inline]
fn rotated(vector: Vec4, start: usize) -> Vec4 {
    let at = |index: usize| vector.to_array()[(start + index) % 4];
    Vec4::new(at(0), at(1), at(2), at(3))
}
