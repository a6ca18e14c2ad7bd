//! The determinant and the inverse of a 4x4 matrix, and what follows from them.

use crate::algebra::matrix::{Cofactors, Determinant, precise_inverse};
use crate::algebra::quad::Quad;
use crate::{Mat3, Mat4};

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
        let [x, y, z, w] = match self.quick_determinant().trusted() {
            Some(determinant) => self.quick_inverse(determinant),
            None => precise_inverse(*self)?.columns(),
        };
        Some(Self::from_cols(x.to_vec4(), y.to_vec4(), z.to_vec4(), w.to_vec4()))
    }

    /// Returns the [`Mat3::normal_matrix`] of the top left.
    #[inline]
    #[must_use]
    pub fn normal_matrix(&self) -> Mat3 {
        Mat3::from_mat4(*self).normal_matrix()
    }

    #[inline(always)]
    fn quick_inverse(&self, determinant: f32) -> [Quad; 4] {
        let [x, y, z, w] = self.columns();
        let (left, right) = (Minors::of(x, y), Minors::of(z, w));
        let even = Quad::new([1.0, -1.0, 1.0, -1.0]) / Quad::splat(determinant);
        Quad::transpose([
            right.with(y) * even,
            right.with(x) * -even,
            left.with(w) * even,
            left.with(z) * -even,
        ])
    }

    #[inline(always)]
    fn quick_determinant(&self) -> Determinant {
        let [x, y, z, w] = self.columns();
        let products = x * Minors::of(z, w).with(y);
        let [even, odd, ..] = (products + products.rotated(2)).to_array();
        let value = even - odd;

        // Keeping the bottom row apart stops a large translation from looking like cancellation.
        let rows = Quad::transpose([x.abs(), y.abs(), z.abs(), w.abs()]);
        let (top, bottom) = (rows[0] + rows[1] + rows[2], rows[3]);
        let terms = bottom * top.rotated(1) * top.rotated(2) * top.rotated(3);
        Determinant { value, terms: terms.element_sum(), size: (top + bottom).element_sum() }
    }
}

/// The 2x2 determinants of a pair of columns. Component `i` pairs row `i` with a later row.
#[derive(Clone, Copy)]
struct Minors {
    adjacent: Quad,
    opposite: Quad,
}

impl Minors {
    #[inline]
    fn of(a: Quad, b: Quad) -> Self {
        let crossed = a * b.rotated(2);
        Self {
            adjacent: a * b.rotated(1) - a.rotated(1) * b,
            opposite: crossed - crossed.rotated(2),
        }
    }

    /// Returns the 3x3 determinants of `column` and the pair. Component `i` leaves out row `i`.
    #[inline]
    fn with(self, column: Quad) -> Quad {
        column.rotated(1) * self.adjacent.rotated(2) - column.rotated(2) * self.opposite.rotated(1)
            + column.rotated(3) * self.adjacent.rotated(1)
    }
}
