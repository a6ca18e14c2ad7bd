//! What the packets of matrices have in common.

mod operators;
mod placements;
mod precise;

use bytemuck::{Pod, Zeroable};
pub(crate) use operators::{change_of_basis, matrix_operators, product_operator};
use swathe_scalar::shared::{
    MAX_CANCELLATION, MAX_MATRIX_SIZE, MAX_SAFE_CANCELLATION, MIN_DETERMINANT,
};

use crate::packet::{lane, select, set_lane};
use crate::{Affine3xN, LaneMask, Lanes, Mat4xN, Vec4xN};

/// The twin of the scalar `Determinant`.
#[derive(Clone, Copy)]
pub(crate) struct DeterminantxN<L> {
    pub value: L,
    pub terms: L,
    pub size: L,
}

impl<L: Lanes> DeterminantxN<L> {
    /// Returns the value in the lanes where it can be trusted, and what `precise` makes of `matrix`
    /// in the others.
    #[inline(always)]
    pub fn or_precise_value<M: Pod, MxN: Pod>(self, matrix: MxN, precise: fn(&M) -> f32) -> L {
        self.or_precise((self.value, self.trusted()), matrix, precise, L::splat(f32::NAN))
    }

    /// Returns the inverse of an affine map, and the lanes in which that is settled. It is `quick` where this
    /// determinant can be trusted, and is worked out in `f64` where the map is only thin.
    #[inline(always)]
    pub fn or_thin_inverse(
        self,
        quick: Affine3xN<L>,
        map: Affine3xN<L>,
    ) -> (Affine3xN<L>, L::Mask) {
        let trusted = self.trusted();
        if trusted.all() {
            return (quick, trusted);
        }
        let safe = self.is_within(MAX_SAFE_CANCELLATION);
        // If a lane needs the checked inverse, that will serve the thin ones too.
        if !(safe & !trusted).any() || (!safe & self.value.abs().cmpgt(0.0)).any() {
            return (quick, trusted);
        }
        (Affine3xN::select(trusted, quick, precise::invert_thin(map)), safe)
    }

    /// Returns `quick` in the lanes where it can be trusted, `if_nan` where `matrix`
    /// has a NaN, and what `precise` makes of `matrix` in the others, which need `f64`.
    #[inline(always)]
    pub fn or_precise<M: Pod, MxN: Pod, R: Pod, RxN: Pod>(
        self,
        (quick, trusted): (RxN, L::Mask),
        matrix: MxN,
        precise: fn(&M) -> R,
        if_nan: RxN,
    ) -> RxN {
        if trusted.all() {
            return quick;
        }
        let (settled, doubtful) =
            (select::<L, RxN>(trusted, &quick, if_nan), !trusted & self.has_no_nan());
        if !doubtful.any() {
            return settled;
        }
        // Only fresh values go to the call and come back, so `matrix` and `quick` need no address
        // and stay in registers above.
        let matrix = select::<L, MxN>(trusted, &MxN::zeroed(), matrix);
        select::<L, RxN>(
            doubtful,
            &redo::<L, _, _, _, _>(doubtful.bitmask(), &matrix, precise),
            settled,
        )
    }

    /// Returns the inverse `quick` in the lanes where it can be trusted, and works out
    /// the others in `f64`. A lane with no inverse is zero, and is left out of the mask.
    #[inline(always)]
    pub fn or_precise_inverse(
        self,
        (quick, trusted): (Mat4xN<L>, L::Mask),
        matrix: Mat4xN<L>,
    ) -> (Mat4xN<L>, L::Mask) {
        if trusted.all() {
            return (quick, trusted);
        }
        // Games hide things by scaling them to nothing, so that case must be cheap.
        let is_hidden = is_zero(matrix.x_axis) | is_zero(matrix.y_axis) | is_zero(matrix.z_axis);
        let doubtful = !(trusted | is_hidden) & self.has_no_nan();
        let settled = Mat4xN::select(trusted, quick, Mat4xN::zeroed());
        if !doubtful.any() {
            return (settled, trusted);
        }
        let (inverse, found) = precise::redo(&Mat4xN::select(doubtful, matrix, Mat4xN::zeroed()));
        let found = L::Mask::from_bitmask(found);
        (Mat4xN::select(found, inverse, settled), trusted | found)
    }

    #[inline(always)]
    pub fn trusted(self) -> L::Mask {
        self.is_within(MAX_CANCELLATION)
    }

    #[inline(always)]
    fn is_within(self, cancellation: f32) -> L::Mask {
        let floor = self.terms * (1.0 / cancellation) + MIN_DETERMINANT;
        self.value.abs().cmpgt(floor) & self.size.cmplt(MAX_MATRIX_SIZE)
    }

    /// A sum of magnitudes is NaN only if one of them is.
    #[inline(always)]
    fn has_no_nan(self) -> L::Mask {
        self.size.cmpge(0.0)
    }
}

#[inline(always)]
fn is_zero<L: Lanes>(column: Vec4xN<L>) -> L::Mask {
    column.x.cmpeq(0.0) & column.y.cmpeq(0.0) & column.z.cmpeq(0.0) & column.w.cmpeq(0.0)
}

/// Works out the given lanes one at a time.
#[cold]
#[inline(never)]
fn redo<L: Lanes, M: Pod, MxN: Pod, R: Pod, RxN: Pod>(
    mut lanes: u32,
    matrix: &MxN,
    precise: fn(&M) -> R,
) -> RxN {
    let mut result = RxN::zeroed();
    while lanes != 0 {
        let index = lanes.trailing_zeros() as usize;
        set_lane::<L, RxN, R>(&mut result, index, &precise(&lane::<L, MxN, M>(matrix, index)));
        lanes &= lanes - 1;
    }
    result
}
