//! Keys as ranks: numbers that rise in the order that is wanted.

use core::any::TypeId;

use swathe_scalar::shared::{MIDDLE_RANK, rank};
use swathe_simd::IntLanes;

use crate::SortOrder;
use crate::engine::{passes, sealed};

/// All ones for a descending order, and otherwise zero.
#[inline]
fn flip(order: SortOrder) -> u32 {
    if order == SortOrder::Descending { u32::MAX } else { 0 }
}

passes! {
    pub(super) fn ranks<T: SortKey>(order: SortOrder as u32 = flip(order), keys: in T, out: out u32) {
        Light for [u32] => keys ^ order,
        lanes => keys ^ L::Bits::splat(*order);
        // Negating the key, and not its rank, leaves NaN last.
        Light for [f32] => rank(f32::from_bits(keys.to_bits() ^ order << 31)),
        lanes => swathe_simd::shared::rank(L::from_bits(keys.to_bits() ^ L::Bits::splat(order << 31)));
    }
}

sealed! {
    /// A key that a [`Sorter`](crate::Sorter) takes: `f32` or `u32`.
    pub trait SortKey for [f32, u32]: ranks {}
}

/// Undoes `ranks`, but for the sign of a zero and the payload of a NaN.
#[inline]
pub(super) fn key_of_rank<K: SortKey>(rank: u32, order: SortOrder) -> K {
    let flip = flip(order);
    bytemuck::cast(if TypeId::of::<K>() == TypeId::of::<u32>() {
        rank ^ flip
    } else {
        let is_negative = rank != MIDDLE_RANK && (rank < MIDDLE_RANK) == (flip == 0);
        rank.abs_diff(MIDDLE_RANK) | u32::from(is_negative) << 31
    })
}
