//! Sorts that take time in proportion to their lists: to build an index, and to order what it finds.

use alloc::vec::Vec;
use core::mem;

use swathe_simd::shared::prefetch;

use super::bits::{LANES, list_lanes};
use crate::data::view::CACHED;
use crate::engine::compiled;
use crate::f32x8;

/// How many items early memory is asked for.
pub(super) const AHEAD: usize = 32;
/// With more bits to a digit, a round would write to more places than the cache holds.
const WIDEST: u32 = 12;

compiled! {
    /// Sorts different indices that are below `end`. If they are many, it goes through a bit for each.
    pub(super) fn sort_indices(indices: &mut Vec<u32>, end: usize) {
        let len = indices.len();
        if len <= end / 16 {
            return radix_sort(indices, bits_below(end as u128), |it, shift| it >> shift);
        }
        indices.resize(len + LANES + end.div_ceil(32), 0);
        let (list, words) = indices.split_at_mut(len + LANES);
        list[..len].iter().for_each(|&index| words[index as usize / 32] |= 1 << (index % 32));
        let bytes = (0..).step_by(LANES).zip(words.iter().flat_map(|word| word.to_le_bytes()));
        bytes.fold(0, |at, (first, byte)| at + list_lanes::<f32x8>(byte.into(), first, &mut list[at..]));
        indices.truncate(len);
    }
}

compiled! {
    /// Sorts pairs of indices that are below `end`.
    pub(super) fn sort_pairs(pairs: &mut Vec<[u32; 2]>, end: usize) {
        let bits = bits_below(end as u128);
        let key = |[a, b]: [u32; 2]| u64::from(a) << bits | u64::from(b);
        radix_sort(pairs, 2 * bits, |pair, shift| (key(pair) >> shift) as u32);
    }
}

#[inline]
pub(crate) fn bits_below(end: u128) -> u32 {
    (end.max(2) - 1).ilog2() + 1
}

/// Sorts by a key of so many `bits`, which `key` returns shifted down. Equal keys must be in order.
///
/// Each round is a counting sort by one digit, from the lowest up. The items go back and forth
/// between the list and as much room again at its end, so a query needs no memory of its own.
#[inline(always)]
pub(crate) fn radix_sort<T: Copy + Ord>(list: &mut Vec<T>, bits: u32, key: impl Fn(T, u32) -> u32) {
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
        let digit = |item| (key(item, round * width) & ((1 << width) - 1)) as usize % (1 << WIDEST);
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

/// Writes `item` of each position to `sorted`, by its bucket and then in order. `starts` gets where
/// each of the `count` buckets starts.
#[inline(always)]
pub(super) fn counting_sort(
    buckets: &[u32],
    count: usize,
    starts: &mut Vec<u32>,
    item: impl Fn(usize) -> u32,
    sorted: &mut [u32],
) {
    starts.clear();
    starts.resize(count, 0);
    // With many buckets each step would miss the cache, so it asks early for what later ones need.
    let (starts, is_large) = (&mut starts[..], count > 4096 && size_of_val(buckets) > CACHED);
    for (position, &bucket) in buckets.iter().enumerate() {
        if is_large && let Some(&later) = buckets.get(position + 2 * AHEAD) {
            prefetch(&starts[later as usize]);
        }
        starts[bucket as usize] += 1;
    }
    starts.iter_mut().fold(0, |end, count| end + mem::replace(count, end + *count));
    for (position, &bucket) in buckets.iter().enumerate().rev() {
        if is_large && position >= 2 * AHEAD {
            prefetch(&starts[buckets[position - 2 * AHEAD] as usize]);
            prefetch(&sorted[starts[buckets[position - AHEAD] as usize] as usize - 1]);
        }
        let start = &mut starts[bucket as usize];
        *start -= 1;
        sorted[*start as usize] = item(position);
    }
}
