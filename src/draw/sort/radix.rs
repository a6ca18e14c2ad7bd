//! A radix sort, from the lowest digit up.
//!
//! Each round deals the entries out by one digit of their rank, keeping the order among equals. It is
//! the rounds that cost, so the ranks are counted from the lowest of them, and the bits that are left
//! are shared among as few digits as can be: three at most, and one for a few hundred materials.

use alloc::vec::Vec;
use core::mem;

use swathe_simd::shared::prefetch_after;

/// Up to this many entries, comparing them takes less time than the buckets do.
const FEW: usize = 192;

/// The memory that the rounds go back and forth in. An entry is an entity above its rank.
#[derive(Clone, Default)]
pub(crate) struct Radix {
    front: Vec<u64>,
    back: Vec<u64>,
}

#[inline(always)]
fn join(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

#[inline(always)]
fn split(entry: u64) -> (u32, u32) {
    ((entry >> 32) as u32, entry as u32)
}

impl Radix {
    /// Sorts both arrays by the first.
    #[cfg_attr(not(precompiled), inline)]
    pub(crate) fn sort(&mut self, ranks: &mut [u32], list: &mut [u32]) {
        if self.front.len() < list.len() {
            self.front.resize(list.len(), 0);
            self.back.resize(list.len(), 0);
        }
        if ranks.is_sorted() {
            return;
        } else if list.len() <= FEW {
            return self.sort_few(ranks, list);
        }
        let (lowest, highest) =
            ranks.iter().fold((u32::MAX, 0), |(low, high), &rank| (low.min(rank), high.max(rank)));
        // Fewer buckets write to fewer places at once, which the cache likes.
        let in_rounds = match (highest - lowest).ilog2() + 1 {
            ..=9 => Self::in_rounds::<1, 512>,
            10..=18 => Self::in_rounds::<2, 512>,
            19..=22 => Self::in_rounds::<2, 2048>,
            23..=24 => Self::in_rounds::<3, 256>,
            25..=27 => Self::in_rounds::<3, 512>,
            _ => Self::in_rounds::<3, 2048>,
        };
        in_rounds(self, lowest, ranks, list);
    }

    /// Sorts ranks that have `ROUNDS` digits in base `BUCKETS`, once `lowest` is taken from them.
    fn in_rounds<const ROUNDS: usize, const BUCKETS: usize>(
        &mut self,
        lowest: u32,
        ranks: &mut [u32],
        list: &mut [u32],
    ) {
        let digit =
            |rank: u32, round: usize| (rank >> (BUCKETS.ilog2() * round as u32)) as usize % BUCKETS;
        let mut places = [[0_u32; BUCKETS]; ROUNDS];
        let mut count = |rank: u32| {
            (0..ROUNDS).for_each(|round| places[round][digit(rank - lowest, round)] += 1);
        };
        // Neighbours often share a digit, and one count would wait for the other. So the halves take turns.
        let (low, high) = ranks.split_at(ranks.len() / 2);
        for (&low, &high) in low.iter().zip(high) {
            count(low);
            count(high);
        }
        high[low.len()..].iter().for_each(|&rank| count(rank));
        let mut before = [0; ROUNDS];
        for bucket in 0..BUCKETS {
            for (places, before) in places.iter_mut().zip(&mut before) {
                (places[bucket], *before) = (*before, *before + places[bucket]);
            }
        }

        let len = list.len();
        let (mut from, mut to, ranks) =
            (&mut self.front[..len], &mut self.back[..len], &mut ranks[..len]);
        let entry = |index: usize| join(list[index], ranks[index] - lowest);
        deal(len, entry, |rank| digit(rank, 0), &mut places[0], from);
        for (round, places) in places.iter_mut().enumerate().skip(1) {
            deal(len, |index| from[index], |rank| digit(rank, round), places, to);
            (from, to) = (to, from);
        }
        for ((entity, rank), &mut entry) in list.iter_mut().zip(ranks).zip(from) {
            (*entity, *rank) = (split(entry).0, split(entry).1 + lowest);
        }
    }

    /// Sorting by rank and then by place in the list is stable.
    #[cfg_attr(not(precompiled), inline)]
    fn sort_few(&mut self, ranks: &mut [u32], list: &mut [u32]) {
        let (entries, entities) = (&mut self.front[..list.len()], &mut self.back);
        for place in 0..list.len() {
            (entries[place], entities[place]) =
                (join(ranks[place], place as u32), list[place].into());
        }
        entries.sort_unstable();
        for (place, (rank, from)) in entries.iter().copied().map(split).enumerate() {
            (ranks[place], list[place]) = (rank, entities[from as usize] as u32);
        }
    }
}

/// Moves each of `len` entries to the next place of its digit.
#[inline(always)]
fn deal<const BUCKETS: usize>(
    len: usize,
    entry: impl Fn(usize) -> u64,
    digit: impl Fn(u32) -> usize,
    places: &mut [u32; BUCKETS],
    out: &mut [u64],
) {
    let mut placed = |entry: u64| {
        let place = &mut places[digit(split(entry).1)];
        (mem::replace(place, *place + 1) as usize, entry)
    };
    let mut put = |(place, entry): (usize, u64)| {
        // Hundreds of places advance at once, which is more than the CPU's own prefetcher follows.
        prefetch_after(&out[place], 64);
        out[place] = entry;
    };
    // A read of `places` waits until earlier writes have their addresses, so four come before any.
    for first in (0..len / 4).map(|four| 4 * four) {
        let [d, c, b, a] = [entry(first + 3), entry(first + 2), entry(first + 1), entry(first)];
        for it in [placed(a), placed(b), placed(c), placed(d)] {
            put(it);
        }
    }
    (len / 4 * 4..len).for_each(|index| put(placed(entry(index))));
}
