//! Keys as ranks: numbers that rise in the order that is wanted.

use core::any::TypeId;

use swathe_scalar::shared::{MIDDLE_RANK, rank};
use swathe_simd::IntLanes;

use crate::SortOrder;
use crate::engine::{Compiled, compile, formula};

#[derive(Clone, Copy)]
pub(super) struct Rank {
    /// All ones for a descending order, and otherwise zero.
    flip: u32,
}

impl Rank {
    #[inline]
    pub(super) fn new(order: SortOrder) -> Self {
        Self { flip: if order == SortOrder::Descending { u32::MAX } else { 0 } }
    }
}

formula! {
    Rank: |this, key: u32| -> u32 { key ^ this.flip }
    lanes { key ^ L::Bits::splat(this.flip) }
}

// Negating the key, and not its rank, leaves NaN last.
formula! {
    Rank: |this, key: f32| -> u32 { rank(f32::from_bits(key.to_bits() ^ this.flip << 31)) }
    lanes { swathe_simd::shared::rank(L::from_bits(key.to_bits() ^ L::Bits::splat(this.flip << 31))) }
}

compile! {
    /// A key that a [`Sorter`](crate::Sorter) takes: `f32` or `u32`.
    pub trait SortKey for [f32, u32]: Compiled<Rank, Self, u32>
}

/// Undoes [`Rank`], but for the sign of a zero and the payload of a NaN.
#[inline]
pub(super) fn key_of_rank<K: SortKey>(rank: u32, order: SortOrder) -> K {
    let Rank { flip } = Rank::new(order);
    bytemuck::cast(if TypeId::of::<K>() == TypeId::of::<u32>() {
        rank ^ flip
    } else {
        let is_negative = rank != MIDDLE_RANK && (rank < MIDDLE_RANK) == (flip == 0);
        rank.abs_diff(MIDDLE_RANK) | u32::from(is_negative) << 31
    })
}
