//! What the packets of matrices have in common.

mod operators;

use bytemuck::Pod;
pub(crate) use operators::{change_of_basis, matrix_operators, product_operator};
use swathe_scalar::shared::{MAX_CANCELLATION, MAX_MATRIX_SIZE, MIN_DETERMINANT};

use crate::packet::{lane, select, set_lane};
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
        // Only fresh values go to the call and come back, so `matrix` and `quick` need no address
        // and stay in registers above.
        let doubtful = select::<L, MxN>(trusted, &MxN::zeroed(), matrix);
        let (redone, missing) = redo::<L, _, _, _, _>((!trusted).bitmask(), &doubtful, precise);
        (select::<L, RxN>(trusted, &quick, redone), L::Mask::from_bitmask(!missing))
    }
}

/// Works out the given lanes one at a time, and also returns those that got no answer.
#[cold]
#[inline(never)]
fn redo<L: Lanes, M: Pod, MxN: Pod, R: Pod, RxN: Pod>(
    mut lanes: u32,
    matrix: &MxN,
    precise: fn(&M) -> Option<R>,
) -> (RxN, u32) {
    let (mut result, mut missing) = (RxN::zeroed(), 0);
    while lanes != 0 {
        let index = lanes.trailing_zeros() as usize;
        match precise(&lane::<L, MxN, M>(matrix, index)) {
            Some(answer) => set_lane::<L, RxN, R>(&mut result, index, &answer),
            None => missing |= 1 << index,
        }
        lanes &= lanes - 1;
    }
    (result, missing)
}
