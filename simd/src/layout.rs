//! Moving a packet between registers and the layouts that memory can have.
//!
//! `P` is a packet of `L`: one vector for each of its components. The slices hold exactly the
//! packet's entities, so once these functions are inlined no bounds check is left.

use core::ops::Range;

use bytemuck::{Pod, must_cast_slice};

use crate::backend::{LANE_INDICES, quads};
use crate::packet::{component_count, components, components_mut};
use crate::{IntLanes, LaneMask, Lanes};

/// Loads the start of `floats`, at any alignment.
#[inline(always)]
#[must_use]
pub fn load<L: Lanes>(floats: &[f32]) -> L {
    L::load(floats)
}

/// Stores at the start of `floats`, at any alignment.
#[inline(always)]
pub fn store<L: Lanes>(lanes: L, floats: &mut [f32]) {
    lanes.store(floats);
}

/// Loads entities that lie one after another: `x y z x y z ...`.
#[inline(always)]
#[must_use]
pub fn load_rows<L: Lanes, P: Pod>(floats: &[f32]) -> P {
    L::load_rows(floats)
}

/// [`load_rows`] for rows that have just been copied together one by one.
///
/// It reads no more than four floats at a time, so the compiler can read them where they came from.
#[inline(always)]
#[must_use]
pub fn load_gathered<L: Lanes, P: Pod>(floats: &[f32]) -> P {
    quads::load_rows::<L, P>(floats)
}

/// Loads the first four columns of a table that has a row for each lane, `stride` floats apart.
#[inline(always)]
#[must_use]
pub fn load_columns<L: Lanes>(floats: &[f32], stride: usize) -> [L; 4] {
    quads::transpose(&[
        L::load_quads(floats, 4 * stride),
        L::load_quads(&floats[stride..], 4 * stride),
        L::load_quads(&floats[2 * stride..], 4 * stride),
        L::load_quads(&floats[3 * stride..], 4 * stride),
    ])
}

/// The inverse of [`load_rows`].
#[inline(always)]
pub fn store_rows<L: Lanes, P: Pod>(packet: &P, floats: &mut [f32]) {
    L::store_rows(packet, floats);
}

/// [`load_rows`] for fewer entities than there are lanes, but at least one.
///
/// The spare lanes repeat the last entity. Zeros could send a formula down a slow path, and a
/// caller's kernel into a loop that never ends.
#[inline(always)]
#[must_use]
pub fn load_tail<L: Lanes, P: Pod>(floats: &[f32]) -> P {
    let (count, mut rows) = (component_count::<L, P>(), P::zeroed());
    for (index, vector) in components_mut::<L, P>(&mut rows).iter_mut().enumerate() {
        *vector = L::load_present(floats, index * L::WIDTH);
    }
    let mut packet: P = L::load_rows(components(&rows));
    let (present, last) =
        (first_lanes::<L>(floats.len() / count), &floats[floats.len() - count..][..count]);
    for (index, column) in components_mut::<L, P>(&mut packet).iter_mut().enumerate() {
        *column = present.select(*column, last[index]);
    }
    packet
}

/// The inverse of [`load_tail`], which drops the spare lanes.
#[inline(always)]
pub fn store_tail<L: Lanes, P: Pod>(packet: &P, floats: &mut [f32]) {
    let mut rows = P::zeroed();
    L::store_rows(packet, components_mut(&mut rows));
    for (index, vector) in components::<L, P>(&rows).iter().enumerate() {
        vector.store_present(floats, index * L::WIDTH);
    }
}

/// Returns whether one instruction can move part of a vector, which makes a tail's code short.
#[must_use]
pub const fn has_masked_moves<L: Lanes>() -> bool {
    L::HAS_MASKED_MOVES
}

/// Calls `work` in a function of its own that has the instructions of `L`. `work` must be
/// `#[inline(always)]`.
#[inline(always)]
pub fn out_of_line<L: Lanes>(work: impl FnOnce()) {
    L::out_of_line(work);
}

/// Copies a packet that [`out_of_line`] has written, a vector at a time. Used as it is, its place in
/// memory would become that of the loop's packets too.
#[inline(always)]
#[must_use]
pub fn reload<L: Lanes, P: Pod>(in_memory: &P) -> P {
    let mut packet = P::zeroed();
    for (index, column) in components_mut::<L, P>(&mut packet).iter_mut().enumerate() {
        *column = L::load(&components::<f32, P>(in_memory)[index * L::WIDTH..]);
    }
    packet
}

/// Returns the mask of the first `count` lanes, or of all if there are no more.
#[inline(always)]
#[must_use]
pub fn first_lanes<L: Lanes>(count: usize) -> L::Mask {
    lane_indices::<L>().signed_cmplt(L::Bits::splat(count.min(L::WIDTH) as u32))
}

/// Returns each lane's own number.
#[inline(always)]
#[must_use]
pub fn lane_indices<L: Lanes>() -> L::Bits {
    L::load(must_cast_slice(&LANE_INDICES)).to_bits()
}

/// Loads each lane's row of `table`.
///
/// # Panics
///
/// If an index is out of range.
#[inline(always)]
#[must_use]
#[track_caller]
pub fn lookup<L: Lanes, Row: Pod, P: Pod>(table: &[Row], indices: &[u32]) -> P {
    let mut rows = [Row::zeroed(); LANE_INDICES.len()];
    for lane in 0..L::WIDTH {
        rows[lane] = table[indices[lane] as usize];
    }
    load_gathered::<L, P>(must_cast_slice(&rows[..L::WIDTH]))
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
