//! What the packets of matrices have in common.

mod operators;

use bytemuck::Pod;
pub(crate) use operators::{change_of_basis, matrix_operators, product_operator};
use swathe_scalar::shared::{MAX_CANCELLATION, MAX_MATRIX_SIZE, MIN_DETERMINANT};

use crate::packet::{lane, set_lane};
use crate::{LaneMask, Lanes};

/// The twin of the scalar `Determinant`.
#[derive(Clone, Copy)]
pub(crate) struct DeterminantxN<L> {
    pub value: L,
    pub terms: L,
    pub size: L,
}

impl<L: Lanes> DeterminantxN<L> {
    /// Returns `quick` in the lanes where this determinant can be trusted, and what `precise` makes
    /// of `matrix` in the others, which need `f64`. A lane in which that finds nothing is zero, and
    /// is left out of the mask.
    #[inline(always)]
    pub fn or_precise<M: Pod, MxN: Pod, R: Pod, RxN: Pod>(
        self,
        quick: RxN,
        matrix: MxN,
        precise: fn(&M) -> Option<R>,
    ) -> (RxN, L::Mask) {
        let floor = self.terms * (1.0 / MAX_CANCELLATION) + MIN_DETERMINANT;
        let trusted = self.value.abs().cmpgt(floor) & self.size.cmplt(MAX_MATRIX_SIZE);
        if trusted.all() {
            return (quick, trusted);
        }
        let mut result = quick;
        let missing = redo::<L, _, _, _, _>((!trusted).bitmask(), &mut result, matrix, precise);
        (result, L::Mask::from_bitmask(!missing))
    }
}

/// Replaces the given lanes of `result` one at a time, and returns those that got no answer.
#[cold]
#[inline(never)]
fn redo<L: Lanes, M: Pod, MxN: Pod, R: Pod, RxN: Pod>(
    mut lanes: u32,
    result: &mut RxN,
    matrix: MxN,
    precise: fn(&M) -> Option<R>,
) -> u32 {
    let mut missing = 0;
    while lanes != 0 {
        let index = lanes.trailing_zeros() as usize;
        let answer = precise(&lane::<L, MxN, M>(&matrix, index));
        missing |= u32::from(answer.is_none()) << index;
        set_lane::<L, RxN, R>(result, index, &answer.unwrap_or_else(R::zeroed));
        lanes &= lanes - 1;
    }
    missing
}
