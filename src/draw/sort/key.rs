//! Keys as ranks: numbers that rise in the order that is wanted.

use swathe_scalar::shared::{MIDDLE_RANK, rank};
use swathe_simd::IntLanes;

use crate::checks::{check_indices, check_lengths};
use crate::engine::{passes, sealed};
use crate::{Input, Picked, SortOrder, Sorter};

/// All ones for a descending order, and otherwise zero.
#[inline]
fn flip(order: SortOrder) -> u32 {
    if order == SortOrder::Descending { u32::MAX } else { 0 }
}

passes! {
    fn ranks<T: LaneKey>(name: &str, order: SortOrder as u32 = flip(order), keys: in T, out: out u32) {
        Light for [u32] => keys ^ order,
        lanes => keys ^ L::Bits::splat(*order);
        // Negating the key, and not its rank, leaves NaN last.
        Light for [f32] => rank(f32::from_bits(keys.to_bits() ^ order << 31)),
        lanes => swathe_simd::shared::rank(L::from_bits(keys.to_bits() ^ L::Bits::splat(order << 31)));
    }
}

sealed! {
    /// A key that lanes can hold, and that may therefore be in any layout.
    pub trait LaneKey for [f32, u32]: ranks {}
}

/// A key that a [`Sorter`] takes: `f32`, `u32`, `i32` or `u64`.
pub trait SortKey: Copy {
    /// Undoes the ranking, but for the sign of a zero and the payload of a NaN. A key of 32 bits has
    /// its rank in the high half.
    #[doc(hidden)]
    fn from_rank(rank: u64, order: SortOrder) -> Self;
}

impl SortKey for u64 {
    #[inline]
    fn from_rank(rank: u64, order: SortOrder) -> Self {
        if order == SortOrder::Descending { !rank } else { rank }
    }
}

impl SortKey for u32 {
    #[inline]
    fn from_rank(rank: u64, order: SortOrder) -> Self {
        (u64::from_rank(rank, order) >> 32) as Self
    }
}

impl SortKey for i32 {
    #[inline]
    fn from_rank(rank: u64, order: SortOrder) -> Self {
        (u32::from_rank(rank, order) ^ MIDDLE_RANK).cast_signed()
    }
}

impl SortKey for f32 {
    #[inline]
    fn from_rank(rank: u64, order: SortOrder) -> Self {
        let rank = (rank >> 32) as u32;
        let is_negative =
            rank != MIDDLE_RANK && (rank < MIDDLE_RANK) == (order == SortOrder::Ascending);
        Self::from_bits(rank.abs_diff(MIDDLE_RANK) | u32::from(is_negative) << 31)
    }
}

/// The keys that a [`Sorter`] can read: any [`Input`] of `f32`s or `u32`s, or a slice, array or `Vec`
/// of `i32`s or `u64`s.
#[diagnostic::on_unimplemented(
    message = "a sorter cannot read `{Self}` as keys of the type `{K}`",
    note = "a `Sorter` takes one type of key; opaque draw keys are `u32`s, and blended ones `u64`s"
)]
pub trait Keys<K: SortKey> {
    /// Sorts `list` in the sorter's order. Keys are by place in the list, or else `by_entity`.
    #[doc(hidden)]
    #[track_caller]
    fn sort_list(&self, sorter: &mut Sorter<K>, by_entity: bool, list: &mut [u32]);
}

const NAME: &str = "Sorter::sort";

impl<K: LaneKey + SortKey, I: Input<K>> Keys<K> for I {
    fn sort_list(&self, sorter: &mut Sorter<K>, by_entity: bool, list: &mut [u32]) {
        let Sorter { kernels, order, ranks, .. } = sorter;
        if by_entity {
            kernels.ranks::<K>(NAME, *order, Picked::new(self, list), ranks);
        } else {
            kernels.ranks::<K>(NAME, *order, self.view(), ranks);
        }
        sorter.radix.sort(&mut sorter.ranks, list);
    }
}

impl<I: AsRef<[u64]>> Keys<u64> for I {
    fn sort_list(&self, sorter: &mut Sorter<u64>, by_entity: bool, list: &mut [u32]) {
        let key = look_up(self.as_ref(), by_entity, list);
        let order = sorter.order;
        sorter.sort_by_halves(|place, entity| u64::from_rank(key(place, entity), order), list);
    }
}

impl<I: AsRef<[i32]>> Keys<i32> for I {
    fn sort_list(&self, sorter: &mut Sorter<i32>, by_entity: bool, list: &mut [u32]) {
        let key = look_up(self.as_ref(), by_entity, list);
        let flip = flip(sorter.order) ^ MIDDLE_RANK;
        for (place, (rank, &entity)) in sorter.ranks.iter_mut().zip(&*list).enumerate() {
            *rank = key(place, entity).cast_unsigned() ^ flip;
        }
        sorter.radix.sort(&mut sorter.ranks, list);
    }
}

/// Checks that each entry of `list` has a key, and returns the way to it from its place and entity.
#[track_caller]
fn look_up<'a, K: Copy>(
    keys: &'a [K],
    by_entity: bool,
    list: &[u32],
) -> impl Fn(usize, u32) -> K + use<'a, K> {
    if by_entity {
        check_indices(NAME, list, Some(keys.len()));
    } else {
        check_lengths(NAME, list.len(), keys.len());
    }
    move |place, entity| keys[if by_entity { entity as usize } else { place }]
}
