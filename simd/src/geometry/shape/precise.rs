//! The lanes that need `f64`, which only the scalar formulas have.

use bytemuck::Pod;

use crate::packet::set_lane;
use crate::{LaneMask, Lanes};

/// Returns `quick`, with each `rare` lane replaced by what `single` makes of that lane of `inputs`.
#[inline(always)]
pub(crate) fn or_precise<L: Lanes, Inputs, R: Pod, RxN: Pod>(
    rare: L::Mask,
    quick: RxN,
    inputs: Inputs,
    single: fn(&Inputs, usize) -> R,
) -> RxN {
    if !rare.any() {
        return quick;
    }
    let mut result = quick;
    redo::<L, _, _, _>(rare.bitmask(), &mut result, &{ inputs }, single);
    result
}

#[cold]
#[inline(never)]
fn redo<L: Lanes, Inputs, R: Pod, RxN: Pod>(
    lanes: u32,
    result: &mut RxN,
    inputs: &Inputs,
    single: fn(&Inputs, usize) -> R,
) {
    let mut left = lanes;
    while left != 0 {
        let index = left.trailing_zeros() as usize;
        set_lane::<L, RxN, R>(result, index, &single(inputs, index));
        left &= left - 1;
    }
}
