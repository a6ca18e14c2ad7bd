//! The inverses that `f32` arithmetic cannot be trusted with.
//!
//! A turned child of a long, thin parent is such a matrix, so whole scenes may consist of them.
//! [`Lanes`] has no `f64`. Instead this is a loop over the lanes with no branch in its body, which
//! the compiler turns into vector instructions. They are only the baseline's: inlined into a
//! dispatched loop this is twice as quick, but slows the usual path by a fifth.

use crate::packet::{components, components_mut};
use crate::{Lanes, Mat4xN};

type Entries = [[f64; 4]; 4];

/// Repeats a statement for each entry, column by column. A loop inside the loop over the lanes might
/// be left rolled, and then neither would be vectorised.
macro_rules! for_each_entry {
    ($col:ident, $row:ident, $body:expr) => {
        for_each_entry!(@each $col [0 1 2 3] for_each_entry!(@each $row [0 1 2 3] $body))
    };
    (@each $index:ident [$($value:literal)+] $body:expr) => {{
        $({
            let $index: usize = $value;
            $body;
        })+
    }};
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

/// Returns a cofactor, and the sum of the magnitudes of its terms.
#[inline(always)]
fn cofactor(entries: &Entries, col: usize, row: usize) -> (f64, f64) {
    let (a, b, c) = (entries[(col + 1) % 4], entries[(col + 2) % 4], entries[(col + 3) % 4]);
    let (i, j, k) = ((row + 1) % 4, (row + 2) % 4, (row + 3) % 4);
    let x = a[i] * (b[j] * c[k] - b[k] * c[j]);
    let y = a[j] * (b[k] * c[i] - b[i] * c[k]);
    let z = a[k] * (b[i] * c[j] - b[j] * c[i]);
    let minor = x + y + z;
    (if (col + row).is_multiple_of(2) { minor } else { -minor }, x.abs() + y.abs() + z.abs())
}
