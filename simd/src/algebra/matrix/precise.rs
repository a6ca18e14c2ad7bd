//! The inverses that `f32` arithmetic cannot be trusted with.
//!
//! [`Lanes`] has no `f64`. Instead each of these is a loop over the lanes with no branch in its body, which
//! the compiler turns into vector instructions. They are out of line, since inlining one into a dispatched
//! loop slows the usual path by a fifth.

use bytemuck::must_cast;
use swathe_scalar::Affine3;
use swathe_scalar::shared::{cofactor, thin_inverse};

use crate::packet::{components, components_mut};
use crate::{Affine3xN, Lanes, Mat4xN};

/// Repeats a statement for each entry, column by column. A loop inside the loop over the lanes might
/// be left rolled, and then neither would be vectorised.
macro_rules! for_each_entry {
    ($col:ident, $row:ident, $body:expr) => {
        for_each_entry!($col, $row in [0 1 2 3], $body)
    };
    ($col:ident, $row:ident in $rows:tt, $body:expr) => {
        for_each_entry!(@each $col [0 1 2 3] for_each_entry!(@each $row $rows $body))
    };
    (@each $index:ident [$($value:literal)+] $body:expr) => {{
        $({
            let $index: usize = $value;
            $body;
        })+
    }};
}

/// Applies `thin_inverse` to each lane. Whole scenes may need it, so it gets the backend's instructions.
#[inline(always)]
pub(super) fn invert_thin<L: Lanes>(maps: Affine3xN<L>) -> Affine3xN<L> {
    // The loop works on four lanes at a time. They are moved so too, since a load that spans two recent
    // stores stalls.
    const QUAD: usize = 4 * size_of::<Affine3>() / size_of::<f32>();
    let (mut room, mut inverses) = (maps, maps);
    for (index, lanes) in components::<L, _>(&maps).iter().enumerate() {
        lanes.store_quads(&mut components_mut(&mut room)[4 * index..], QUAD);
    }
    L::out_of_line(
        #[inline(always)]
        || {
            for floats in components_mut::<f32, _>(&mut room).as_chunks_mut::<QUAD>().0 {
                for lane in 0..4 {
                    let at = |col: usize, row: usize| 4 * (3 * col + row) + lane;
                    let mut map = [[0.0; 3]; 4];
                    for_each_entry!(col, row in [0 1 2], map[col][row] = floats[at(col, row)]);
                    let inverse: [[f32; 3]; 4] =
                        must_cast(thin_inverse(&must_cast::<_, Affine3>(map)));
                    for_each_entry!(col, row in [0 1 2], floats[at(col, row)] = inverse[col][row]);
                }
            }
        },
    );
    for (index, lanes) in components_mut::<L, _>(&mut inverses).iter_mut().enumerate() {
        *lanes = L::load_quads(&components(&room)[4 * index..], QUAD);
    }
    inverses
}

/// The twin of the scalar `precise_inverse`, for the lanes that are not zero. The bits are the lanes
/// with an inverse.
#[cold]
#[inline(never)]
pub(super) fn redo<L: Lanes>(matrix: &Mat4xN<L>) -> (Mat4xN<L>, u32) {
    let (mut inverse, mut found) = (*matrix, 0);
    let (from, to) = (components::<f32, _>(matrix), components_mut::<f32, _>(&mut inverse));
    // Being told the lanes would cost the caller's usual path a register.
    let is_wanted = |lane: usize| (0..4).any(|row| from[row * L::WIDTH + lane] != 0.0);
    // A few lanes are quicker on their own.
    if (0..L::WIDTH).filter(|&lane| is_wanted(lane)).count() * 2 < L::WIDTH {
        for lane in (0..L::WIDTH).filter(|&lane| is_wanted(lane)) {
            found |= u32::from(invert_lane::<L>(from, to, lane)) << lane;
        }
    } else {
        for lane in 0..L::WIDTH {
            found |= u32::from(invert_lane::<L>(from, to, lane)) << lane;
        }
    }
    (inverse, found)
}

/// Returns whether what it wrote is an inverse.
#[inline(always)]
fn invert_lane<L: Lanes>(from: &[f32], to: &mut [f32], lane: usize) -> bool {
    let at = |col: usize, row: usize| (4 * col + row) * L::WIDTH + lane;
    let (mut entries, mut cofactors) = ([[0.0; 4]; 4], [[0.0; 4]; 4]);
    for_each_entry!(col, row, entries[col][row] = f64::from(from[at(col, row)]));
    for_each_entry!(col, row, cofactors[col][row] = cofactor(&entries, col, row).0);

    let (mut determinant, mut terms, mut sensitivity) = (0.0, 0.0, 0.0);
    for row in 0..4 {
        determinant += entries[0][row] * cofactors[0][row];
        terms += entries[0][row].abs() * cofactor(&entries, 0, row).1;
    }
    for_each_entry!(col, row, sensitivity += (entries[col][row] * cofactors[col][row]).abs());
    let mut found = (determinant.abs() >= terms * (8.0 * f64::EPSILON))
        & (determinant.abs() > sensitivity * f64::from(f32::EPSILON));

    let factor = 1.0 / determinant;
    for_each_entry!(col, row, to[at(row, col)] = (cofactors[col][row] * factor) as f32);
    for_each_entry!(col, row, found &= to[at(col, row)].is_finite());
    found
}
