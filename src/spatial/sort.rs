//! Putting what an index found in an order that does not depend on how the index is laid out.

use alloc::vec::Vec;
use core::mem;

/// With more bits to a digit, a round would write to more places than the cache holds.
const WIDEST: u32 = 11;

/// Sorts indices that are below `end`.
#[cfg_attr(precompiled, inline(never))]
#[cfg_attr(not(precompiled), inline)]
pub(super) fn sort_indices(indices: &mut Vec<u32>, end: usize) {
    radix_sort(indices, bits_below(end as u128), |index, shift| (index >> shift) as usize);
}

/// Sorts pairs of indices that are below `end`.
#[cfg_attr(precompiled, inline(never))]
#[cfg_attr(not(precompiled), inline)]
pub(super) fn sort_pairs(pairs: &mut Vec<[u32; 2]>, end: usize) {
    let bits = bits_below(end as u128);
    let key = |[a, b]: [u32; 2], shift| ((u64::from(a) << bits | u64::from(b)) >> shift) as usize;
    radix_sort(pairs, 2 * bits, key);
}

#[inline]
pub(super) fn bits_below(end: u128) -> u32 {
    (end.max(2) - 1).ilog2() + 1
}

/// Sorts by a key of so many `bits`, which `key` returns shifted down. Equal keys must be in order.
///
/// Each round is a counting sort by one digit, from the lowest up. The items go back and forth
/// between the list and as much room again at its end, so a query needs no memory of its own.
#[inline(always)]
pub(super) fn radix_sort<T: Copy + Ord>(
    list: &mut Vec<T>,
    bits: u32,
    key: impl Fn(T, u32) -> usize,
) {
    let len = list.len();
    if len < 128 || u32::try_from(len).is_err() {
        return list.sort_unstable();
    }
    let rounds = bits.div_ceil(len.ilog2().min(WIDEST));
    let (width, mut places) = (bits.div_ceil(rounds), [0_u32; 1 << WIDEST]);
    list.extend_from_within(..);
    let (front, back) = list.split_at_mut(len);
    let (mut from, mut to) = if rounds.is_multiple_of(2) { (front, back) } else { (back, front) };
    for round in 0..rounds {
        let digit = |item| key(item, round * width) & ((1 << width) - 1) & ((1 << WIDEST) - 1);
        from.iter().for_each(|&item| places[digit(item)] += 1);
        places[..1 << width].iter_mut().fold(0, |start, place| start + mem::replace(place, start));
        for &item in &*from {
            let place = &mut places[digit(item)];
            to[*place as usize] = item;
            *place += 1;
        }
        places[..1 << width].fill(0);
        mem::swap(&mut from, &mut to);
    }
    list.truncate(len);
}
