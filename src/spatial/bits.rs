//! Sets of lanes, as bits.

use bytemuck::{must_cast_slice, must_cast_slice_mut};
use swathe_simd::layout;

use crate::data::mask::BYTES;
use crate::{IntLanes, Lanes};

/// The width of every vector here.
pub(crate) const LANES: usize = 8;

/// Lists `first + lane` for each of the `lanes` at the start of `room`, and returns how many.
///
/// It takes no branch, but writes eight numbers whatever it lists.
#[inline(always)]
pub(crate) fn list_lanes<L: Lanes>(lanes: u32, first: u32, room: &mut [u32]) -> usize {
    let places = layout::load::<L>(must_cast_slice(&BYTES.0[usize::from(lanes as u8)])).to_bits();
    store_integers::<L>(places + L::Bits::splat(first), room);
    usize::from(BYTES.1[usize::from(lanes as u8)])
}

#[inline(always)]
pub(crate) fn store_integers<L: Lanes>(integers: L::Bits, room: &mut [u32]) {
    layout::store(L::from_bits(integers), must_cast_slice_mut(&mut room[..LANES]));
}

/// Returns a bit for each of the first `count` lanes, or for all if there are no more.
#[inline(always)]
pub(crate) fn first_lanes(count: usize) -> u32 {
    (1 << count.min(LANES)) - 1
}

/// Iterates over the lanes whose bits are set.
#[inline(always)]
pub(crate) fn lanes_of(mut bits: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % LANES);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
