//! Transposing with shuffles that stay within each quad, which every instruction set has.

use bytemuck::Pod;

use super::{Primitives, picks};
use crate::packet::{component_count, components, components_mut};

/// [`Primitives::load_rows`].
#[inline(always)]
pub(crate) fn load_rows<L: Primitives, P: Pod>(floats: &[f32]) -> P {
    let mut packet = P::zeroed();
    let columns = components_mut::<L, P>(&mut packet);
    if const { component_count::<L, P>() == 1 } {
        columns[0] = L::load(floats);
    } else if const { component_count::<L, P>() == 2 } {
        let (low, high) = (L::load_quads(floats, 8), L::load_quads(&floats[4..], 8));
        columns[0] = low.shuffle::<{ picks(0, 2, 0, 2) }>(high);
        columns[1] = low.shuffle::<{ picks(1, 3, 1, 3) }>(high);
    } else if const { component_count::<L, P>() == 3 } {
        [columns[0], columns[1], columns[2]] = L::load_triples(floats);
    } else {
        let count = columns.len();
        for quad in 0..count.div_ceil(4) {
            let first = first_of_quad(quad, count);
            let rows = [
                L::load_quads(&floats[first..], 4 * count),
                L::load_quads(&floats[first + count..], 4 * count),
                L::load_quads(&floats[first + 2 * count..], 4 * count),
                L::load_quads(&floats[first + 3 * count..], 4 * count),
            ];
            columns[first..].as_chunks_mut().0[0] = transpose(&rows);
        }
    }
    packet
}

/// [`Primitives::store_rows`].
#[inline(always)]
pub(crate) fn store_rows<L: Primitives, P: Pod>(packet: &P, floats: &mut [f32]) {
    let columns = components::<L, P>(packet);
    if const { component_count::<L, P>() == 1 } {
        columns[0].store(floats);
    } else if const { component_count::<L, P>() == 2 } {
        let [low, high] = columns[0].zip(columns[1]);
        low.store_quads(floats, 8);
        high.store_quads(&mut floats[4..], 8);
    } else if const { component_count::<L, P>() == 3 } {
        L::store_triples([columns[0], columns[1], columns[2]], floats);
    } else {
        let count = columns.len();
        for quad in 0..count.div_ceil(4) {
            let first = first_of_quad(quad, count);
            let rows = transpose(&columns[first..first + 4]);
            rows[0].store_quads(&mut floats[first..], 4 * count);
            rows[1].store_quads(&mut floats[first + count..], 4 * count);
            rows[2].store_quads(&mut floats[first + 2 * count..], 4 * count);
            rows[3].store_quads(&mut floats[first + 3 * count..], 4 * count);
        }
    }
}

/// Rows are moved four components at a time. The last four may overlap those before them.
#[inline(always)]
fn first_of_quad(quad: usize, count: usize) -> usize {
    (4 * quad).min(count - 4)
}

/// Transposes the 4x4 block in each quad of four vectors.
#[inline(always)]
pub(crate) fn transpose<L: Primitives>(rows: &[L]) -> [L; 4] {
    let [x0_x1_y0_y1, z0_z1_w0_w1] = rows[0].zip(rows[1]);
    let [x2_x3_y2_y3, z2_z3_w2_w3] = rows[2].zip(rows[3]);
    [
        x0_x1_y0_y1.shuffle::<{ picks(0, 1, 0, 1) }>(x2_x3_y2_y3),
        x0_x1_y0_y1.shuffle::<{ picks(2, 3, 2, 3) }>(x2_x3_y2_y3),
        z0_z1_w0_w1.shuffle::<{ picks(0, 1, 0, 1) }>(z2_z3_w2_w3),
        z0_z1_w0_w1.shuffle::<{ picks(2, 3, 2, 3) }>(z2_z3_w2_w3),
    ]
}
