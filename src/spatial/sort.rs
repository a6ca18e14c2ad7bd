//! Sorts that take time in proportion to their lists: to build an index, and to order what it finds.

use alloc::vec::Vec;
use core::mem;
use core::ops::Range;

use arrayvec::ArrayVec;
use swathe_simd::shared::prefetch;

use super::bits::{LANES, list_lanes};
use crate::data::view::CACHED;
use crate::engine::compiled;
use crate::threads::MaybeSync;
use crate::{Kernels, f32x8};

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
    pub(super) fn sort_pairs(kernels: Kernels, pairs: &mut Vec<[u32; 2]>, end: usize) {
        let bits = bits_below(end as u128);
        let key = |[a, b]: [u32; 2]| u64::from(a) << bits | u64::from(b);
        radix_sort_on(kernels, pairs, 2 * bits, |pair, shift| (key(pair) >> shift) as u32);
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
    list.extend_from_within(..);
    let (front, back) = list.split_at_mut(len);
    sort_twins(front, back, bits, key);
    list.truncate(len);
}

/// [`radix_sort`] on threads. Each picks out the items of one stretch of the keys, and sorts those.
#[inline(always)]
pub(super) fn radix_sort_on<T: Copy + Ord + Send + Sync>(
    kernels: Kernels,
    list: &mut Vec<T>,
    bits: u32,
    key: impl Fn(T, u32) -> u32 + MaybeSync,
) {
    let (len, threads) = (list.len(), kernels.threads_for(list.len()));
    if threads == 1 || u32::try_from(len).is_err() {
        return radix_sort(list, bits, key);
    }
    let top = |item| key(item, bits.saturating_sub(u32::BITS - 1));
    let stretches = Stretch::divide(list, threads, u32::MAX, top);
    list.extend_from_within(..);
    let (front, back) = list.split_at_mut(len);
    kernels.share(stretches.iter().zip(cut(back, &stretches)), |(stretch, back)| {
        stretch.pick(front.iter().map(|&item| (top(item), item)), back);
    });
    kernels.share(cut(front, &stretches).zip(cut(back, &stretches)), |(front, back)| {
        front.copy_from_slice(back);
        sort_twins(front, back, bits, &key);
    });
    list.truncate(len);
}

/// Sorts `front`, with `back` as room. The two start with the same items.
#[inline(always)]
fn sort_twins<T: Copy>(front: &mut [T], back: &mut [T], bits: u32, key: impl Fn(T, u32) -> u32) {
    let rounds = bits.div_ceil(front.len().max(128).ilog2().min(WIDEST));
    let (width, mut places) = (bits.div_ceil(rounds), [0_u32; 1 << WIDEST]);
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
}

/// Writes `item` of each position to `sorted`, by its bucket and then in order. `starts` gets where
/// each bucket starts.
#[inline(always)]
pub(super) fn counting_sort(
    buckets: &[u32],
    starts: &mut [u32],
    item: impl Fn(usize) -> u32,
    sorted: &mut [u32],
) {
    starts.fill(0);
    // With many buckets each step would miss the cache, so it asks early for what later ones need.
    let is_large = starts.len() > 4096 && size_of_val(buckets) > CACHED;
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

/// [`counting_sort`] of the positions themselves, on threads. Each picks out those of one stretch of
/// the buckets into its share of `room`, and sorts them.
#[inline]
pub(super) fn counting_sort_on(
    kernels: Kernels,
    buckets: &[u32],
    starts: &mut [u32],
    room: &mut Vec<u32>,
    sorted: &mut [u32],
) {
    let threads = kernels.threads_for(buckets.len());
    if threads == 1 {
        return counting_sort(buckets, starts, |position| position as u32, sorted);
    }
    let stretches = Stretch::divide(buckets, threads, starts.len() as u32, |bucket| bucket);
    room.resize(2 * buckets.len(), 0);
    let (positions, own_buckets) = room.split_at_mut(buckets.len());
    let rooms = cut(positions, &stretches).zip(cut(own_buckets, &stretches));
    let outputs = cut_by(starts, &stretches, |it| it.keys.len()).zip(cut(sorted, &stretches));
    let parts = stretches.iter().zip(rooms).zip(outputs);
    kernels.share(parts, |((stretch, (positions, own_buckets)), (starts, sorted))| {
        stretch.pick(buckets.iter().copied().zip(0..), positions);
        for (own, &position) in own_buckets.iter_mut().zip(&*positions) {
            *own = buckets[position as usize] - stretch.keys.start;
        }
        counting_sort(own_buckets, starts, |it| positions[it], sorted);
        starts.iter_mut().for_each(|start| *start += stretch.places.start as u32);
    });
}

/// The keys that one thread sorts, and the places that their items will have.
struct Stretch {
    keys: Range<u32>,
    places: Range<usize>,
}

impl Stretch {
    /// Every thread reads all the items, so more than this would gain little.
    const MOST: usize = 8;

    /// Divides the keys below `end` so that, by a sample, each thread has about as many items.
    #[inline(always)]
    fn divide<T: Copy>(
        items: &[T],
        threads: usize,
        end: u32,
        key: impl Fn(T) -> u32,
    ) -> ArrayVec<Self, { Self::MOST }> {
        const SAMPLES: usize = 256;
        let mut samples: [u32; SAMPLES] =
            core::array::from_fn(|it| key(items[items.len() / SAMPLES * it]));
        samples.sort_unstable();
        let (count, mut last) = (threads.min(Self::MOST), (0, 0));
        let stretch = |number| {
            let next = match samples.get(SAMPLES * number / count) {
                Some(&end) => {
                    (end, items.iter().fold(0, |below, &it| below + u32::from(key(it) < end)))
                }
                None => (end, items.len() as u32),
            };
            let first = mem::replace(&mut last, next);
            Self { keys: first.0..next.0, places: first.1 as usize..next.1 as usize }
        };
        (1..=count).map(stretch).collect()
    }

    /// Fills `picked` with the items whose keys are its own, in order, with no branch on a key.
    #[inline(always)]
    fn pick<T>(&self, items: impl Iterator<Item = (u32, T)>, picked: &mut [T]) {
        let (mut len, width) = (0, self.keys.end - self.keys.start);
        for (key, item) in items {
            let Some(place) = picked.get_mut(len) else { break };
            *place = item;
            len += usize::from(key.wrapping_sub(self.keys.start) < width);
        }
    }
}

/// Cuts a list into the places of each stretch.
#[inline(always)]
fn cut<'a, T>(
    list: &'a mut [T],
    stretches: &[Stretch],
) -> impl ExactSizeIterator<Item = &'a mut [T]> {
    cut_by(list, stretches, |stretch| stretch.places.len())
}

#[inline(always)]
fn cut_by<'a, T>(
    mut list: &'a mut [T],
    stretches: &[Stretch],
    len: impl Fn(&Stretch) -> usize,
) -> impl ExactSizeIterator<Item = &'a mut [T]> {
    stretches.iter().map(move |it| list.split_off_mut(..len(it)).expect("the stretches fit"))
}
