//! What the matrix types have in common.
//!
//! Products and inverses are `#[inline(always)]`. LLVM finds them too long to inline in more than one
//! place, and passing the matrices through memory takes three times as long as the arithmetic.

pub(crate) mod affine_quads;
pub(crate) mod coefficients;
mod operators;
mod placements;
pub(crate) mod precise;
mod storage;

use coefficients::{MAX_CANCELLATION, MAX_MATRIX_SIZE, MAX_SAFE_CANCELLATION, MIN_DETERMINANT};
pub(crate) use operators::{change_of_basis, matrix_operators, product_operator};
pub(crate) use precise::{Cofactors, precise_inverse, thin_inverse};
pub(crate) use storage::{column_storage, square_storage, transposed};

/// A determinant worked out in `f32`, with what it takes to judge it.
#[derive(Clone, Copy)]
pub(crate) struct Determinant {
    pub value: f32,
    /// At least the sum of the magnitudes of the products that make up `value`.
    pub terms: f32,
    /// The sum of the magnitudes of the matrix's entries.
    pub size: f32,
}

impl Determinant {
    /// Returns the value, unless it or the inverse may suffer from cancellation, underflow or
    /// overflow. [`Cofactors`] takes over from there.
    #[inline]
    pub fn trusted(self) -> Option<f32> {
        self.is_within(MAX_CANCELLATION).then_some(self.value)
    }

    /// Returns whether an affine map surely has a finite inverse, which [`thin_inverse`] can then find.
    #[inline]
    pub fn is_safe(self) -> bool {
        self.is_within(MAX_SAFE_CANCELLATION)
    }

    #[inline]
    fn is_within(self, cancellation: f32) -> bool {
        let floor = self.terms * (1.0 / cancellation) + MIN_DETERMINANT;
        self.value.abs() > floor && self.size < MAX_MATRIX_SIZE
    }
}
