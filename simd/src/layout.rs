//! Moving a packet between registers and the layouts that memory can have.
//!
//! `P` is a packet of `L`: one vector for each of its components. The slices hold exactly the
//! packet's entities, so once these functions are inlined no bounds check is left.

use core::ops::Range;

use bytemuck::Pod;

use crate::Lanes;
use crate::backend::picks;
use crate::packet::{components, components_mut};

/// Loads entities that lie one after another: `x y z x y z ...`.
#[inline(always)]
#[must_use]
pub fn load_rows<L: Lanes, P: Pod>(floats: &[f32]) -> P {
    let mut packet = P::zeroed();
    let columns = components_mut::<L, P>(&mut packet);
    if const { component_count::<L, P>() == 1 } {
        columns[0] = L::load(floats);
    } else if const { component_count::<L, P>() == 2 } {
        let (low, high) = (L::load_quads(floats, 8), L::load_quads(&floats[4..], 8));
        columns[0] = low.shuffle::<{ picks(0, 2, 0, 2) }>(high);
        columns[1] = low.shuffle::<{ picks(1, 3, 1, 3) }>(high);
    } else if const { component_count::<L, P>() == 3 } {
        columns.copy_from_slice(&L::load_triples(floats));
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
            columns[first..first + 4].copy_from_slice(&transpose(&rows));
        }
    }
    packet
}

/// The inverse of [`load_rows`].
#[inline(always)]
pub fn store_rows<L: Lanes, P: Pod>(packet: &P, floats: &mut [f32]) {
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

/// Returns which runs of eight make up the `group`th run of `L::WIDTH` entities.
#[inline(always)]
#[must_use]
pub fn eights_of_group<L: Lanes>(group: usize) -> Range<usize> {
    let count = L::WIDTH / 8;
    group * count..(group + 1) * count
}

/// Loads entities from packets of eight: `x0..x7 y0..y7 z0..z7 x8..x15 ...`.
#[inline(always)]
#[must_use]
pub fn load_packets<L: Lanes, P: Pod>(floats: &[f32]) -> P {
    let mut packet = P::zeroed();
    for (index, column) in components_mut::<L, P>(&mut packet).iter_mut().enumerate() {
        *column = L::load_eights(&floats[8 * index..], 8 * component_count::<L, P>());
    }
    packet
}

/// The inverse of [`load_packets`].
#[inline(always)]
pub fn store_packets<L: Lanes, P: Pod>(packet: &P, floats: &mut [f32]) {
    for (index, column) in components::<L, P>(packet).iter().enumerate() {
        column.store_eights(&mut floats[8 * index..], 8 * component_count::<L, P>());
    }
}

const fn component_count<L, P>() -> usize {
    size_of::<P>() / size_of::<L>()
}

/// Rows are moved four components at a time. The last four may overlap those before them.
#[inline(always)]
fn first_of_quad(quad: usize, count: usize) -> usize {
    (4 * quad).min(count - 4)
}

/// Transposes the 4x4 block in each quad of four vectors.
#[inline(always)]
pub(crate) fn transpose<L: Lanes>(rows: &[L]) -> [L; 4] {
    let [x0_x1_y0_y1, z0_z1_w0_w1] = rows[0].zip(rows[1]);
    let [x2_x3_y2_y3, z2_z3_w2_w3] = rows[2].zip(rows[3]);
    [
        x0_x1_y0_y1.shuffle::<{ picks(0, 1, 0, 1) }>(x2_x3_y2_y3),
        x0_x1_y0_y1.shuffle::<{ picks(2, 3, 2, 3) }>(x2_x3_y2_y3),
        z0_z1_w0_w1.shuffle::<{ picks(0, 1, 0, 1) }>(z2_z3_w2_w3),
        z0_z1_w0_w1.shuffle::<{ picks(2, 3, 2, 3) }>(z2_z3_w2_w3),
    ]
}
