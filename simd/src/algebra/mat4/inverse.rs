//! The determinants and the inverses of 4x4 matrices, and what follows from them.

use swathe_scalar::Mat4;

use crate::algebra::matrix::DeterminantxN;
use crate::{Lanes, Mat3xN, Mat4xN, Vec4xN};

crate::algebra::matrix::change_of_basis!(Mat4xN of Mat4);

impl<L: Lanes> Mat4xN<L> {
    /// [`Mat4::determinant`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn determinant(&self) -> L {
        self.quick_determinant().or_precise_value(*self, Mat4::determinant)
    }

    /// [`Mat4::inverse`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn inverse(&self) -> Self {
        self.try_inverse().0
    }

    /// [`Mat4::try_inverse`] on each lane. The mask has the lanes with an inverse.
    #[inline(always)]
    #[must_use]
    pub fn try_inverse(&self) -> (Self, L::Mask) {
        let determinant = self.quick_determinant();
        let Self { x_axis, y_axis, z_axis, w_axis } = *self;
        let (left, right) = (Minors::of(x_axis, y_axis), Minors::of(z_axis, w_axis));
        let factor = L::splat(1.0) / determinant.value;
        let even = Vec4xN::new(factor, -factor, factor, -factor);
        let rows = Self::from_cols(
            right.with(y_axis) * even,
            right.with(x_axis) * -even,
            left.with(w_axis) * even,
            left.with(z_axis) * -even,
        );
        determinant.or_precise_inverse((rows.transpose(), determinant.trusted()), *self)
    }

    /// [`Mat4::normal_matrix`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn normal_matrix(&self) -> Mat3xN<L> {
        Mat3xN::from_mat4(*self).normal_matrix()
    }

    #[inline(always)]
    fn quick_determinant(&self) -> DeterminantxN<L> {
        let products = self.x_axis * Minors::of(self.z_axis, self.w_axis).with(self.y_axis);
        let value = (products.x + products.z) - (products.y + products.w);

        let rows = self.transpose();
        let top = rows.x_axis.abs() + rows.y_axis.abs() + rows.z_axis.abs();
        let bottom = rows.w_axis.abs();
        let terms = bottom * rotated(top, 1) * rotated(top, 2) * rotated(top, 3);
        DeterminantxN { value, terms: terms.element_sum(), size: (top + bottom).element_sum() }
    }
}

/// The twin of the scalar `Minors`.
#[derive(Clone, Copy)]
struct Minors<L> {
    adjacent: Vec4xN<L>,
    opposite: Vec4xN<L>,
}

impl<L: Lanes> Minors<L> {
    #[inline(always)]
    fn of(a: Vec4xN<L>, b: Vec4xN<L>) -> Self {
        let crossed = a * rotated(b, 2);
        Self {
            adjacent: a * rotated(b, 1) - rotated(a, 1) * b,
            opposite: crossed - rotated(crossed, 2),
        }
    }

    #[inline(always)]
    fn with(self, column: Vec4xN<L>) -> Vec4xN<L> {
        rotated(column, 1) * rotated(self.adjacent, 2)
            - rotated(column, 2) * rotated(self.opposite, 1)
            + rotated(column, 3) * rotated(self.adjacent, 1)
    }
}

#[inline(always)]
fn rotated<L: Lanes>(vector: Vec4xN<L>, start: usize) -> Vec4xN<L> {
    let all = [vector.x, vector.y, vector.z, vector.w];
    Vec4xN::new(all[start], all[(start + 1) % 4], all[(start + 2) % 4], all[(start + 3) % 4])
}
