//! Reading packed keys for a group of joints at a time.
//!
//! A track takes so little arithmetic that finding its words could take as long. So the tracks of each quick
//! kind lie together, and a loop of their own steps through them with no offsets and no choices.

use bytemuck::must_cast_slice;
use swathe_simd::layout;
use swathe_simd::shared::{components_mut, prefetch_after};

use super::levels::Levels;
use super::single::weight_terms;
use super::{Packed, Track};
use crate::animation::clip::MARGIN;
use crate::animation::clip::groups::{floats_of, store_lanes};
use crate::animation::clip::track::{Moment, Part};
use crate::animation::{LANES, load, store};
use crate::lanes::Transformx8;
use crate::{IntLanes, LaneMask, Lanes, QuatxN};

/// A word for each joint of a group.
type Row = [u32; LANES];

impl Packed {
    /// [`sample`](Self::sample) for every joint. What `next` will read is fetched meanwhile.
    #[inline(always)]
    pub(in crate::animation::clip) fn sample_groups<L: Lanes>(
        &self,
        moment: Moment,
        next: Option<(&Self, Moment)>,
        poses: &mut [Transformx8],
    ) {
        let (from, to, fraction) = (self.key(moment.from), self.key(moment.to), moment.fraction);
        let next = next.filter(|(next, _)| !core::ptr::eq(*next, self));
        let mut reader = Reader {
            tracks: &self.tracks,
            rows: [rows(&self.words), rows(from), rows(to)],
            fraction: L::splat(fraction),
            weight_terms: [weight_terms(1.0 - fraction), weight_terms(fraction)],
            ahead: next.and_then(|(next, moment)| Ahead::new(next, moment, self.tracks.len())),
        };
        reader.read_quick::<1, false>(self.quick_counts[0], poses);
        reader.read_quick::<2, false>(self.quick_counts[1], poses);
        reader.read_quick::<1, true>(self.quick_counts[2], poses);
        reader.read_quick::<2, true>(self.quick_counts[3], poses);
        for track in reader.tracks {
            reader.fetch_ahead();
            reader.read_any(
                track,
                [&self.words, from, to],
                &mut poses[track.format.group as usize],
            );
        }
    }

    /// Normalizes the rotations that [`sample_groups`](Self::sample_groups) gave.
    #[inline(always)]
    pub(in crate::animation::clip) fn normalize_groups<L: Lanes>(&self, poses: &mut [Transformx8]) {
        for Track { format, .. } in &self.tracks {
            if format.part == Part::Rotation {
                let rotation = &mut poses[format.group as usize].rotation;
                let (unit, lanes) = (
                    load::<L, QuatxN<L>>(rotation).normalize(),
                    L::Mask::from_bitmask(format.lanes.into()),
                );
                store_lanes::<L, _>(unit, lanes, components_mut(rotation));
            }
        }
    }
}

struct Reader<'a, L> {
    /// Those that are still to come.
    tracks: &'a [Track],
    /// The ranges of those, and their words in each of the two keys.
    rows: [&'a [Row]; 3],
    fraction: L,
    weight_terms: [[f32; 3]; 2],
    ahead: Option<Ahead<'a>>,
}

impl<L: Lanes> Reader<'_, L> {
    #[inline(always)]
    fn fetch_ahead(&mut self) {
        if let Some(ahead) = &mut self.ahead {
            ahead.fetch();
        }
    }

    #[inline(always)]
    fn read_quick<const WORDS: usize, const TURNS: bool>(
        &mut self,
        count: u32,
        poses: &mut [Transformx8],
    ) {
        if count == 0 {
            return;
        }
        let (count, [ranges, from, to]) = (count as usize, &mut self.rows);
        let (tracks, ranges) = (take::<_, 1>(&mut self.tracks, count), take::<_, 3>(ranges, count));
        let (from, to) = (take::<_, WORDS>(from, count), take::<_, WORDS>(to, count));
        for index in 0..count {
            self.fetch_ahead();
            let format = &tracks[index][0].format;
            let (pose, mut numbers) =
                (&mut poses[format.group as usize], [[L::Bits::splat(0); 3]; 3]);
            for (axis, number) in numbers.iter_mut().enumerate() {
                let word = axis / 2 * (WORDS - 1);
                let (range, from, to) =
                    (&ranges[index][axis], &from[index][word], &to[index][word]);
                *number = [words::<L>(range, 0), words::<L>(from, 0), words::<L>(to, 0)];
            }
            let levels = Levels::<L>::new(format, numbers);
            if TURNS {
                store::<L, _>(&levels.rotation(self.weight_terms), &mut pose.rotation);
            } else {
                let out = if format.part == Part::Scale {
                    &mut pose.scale
                } else {
                    &mut pose.translation
                };
                store::<L, _>(&levels.vector(self.fraction), out);
            }
        }
    }

    /// `lists` has the ranges and the two keys, with their margins.
    #[inline(always)]
    fn read_any(&self, track: &Track, lists: [&[u32]; 3], pose: &mut Transformx8) {
        let (lanes, zero) = (L::Mask::from_bitmask(track.format.lanes.into()), L::Bits::splat(0));
        let mut numbers = [[zero; 3]; 3];
        for (axis, number) in numbers.iter_mut().enumerate() {
            let [range, word] = track.places(axis);
            // A neighbour's words, taken as a range, could send the arithmetic down a slow path.
            let range = L::Bits::select(lanes, words::<L>(lists[0], range), zero);
            *number = [range, words::<L>(lists[1], word), words::<L>(lists[2], word)];
        }
        let levels = Levels::<L>::new(&track.format, numbers);
        match track.format.part {
            Part::Rotation => store_lanes::<L, _>(
                levels.rotation(self.weight_terms),
                lanes,
                components_mut(&mut pose.rotation),
            ),
            part => store_lanes::<L, _>(levels.vector(self.fraction), lanes, floats_of(pose, part)),
        }
    }
}

/// What the next character will read. Asking for all of it at once would stall, so each track asks for a share.
struct Ahead<'a> {
    words: &'a u32,
    tracks: &'a Track,
    /// How far it has come among the ranges, the keys and the tracks, in bytes.
    places: [usize; 3],
    shares: [usize; 3],
}

impl<'a> Ahead<'a> {
    #[inline(always)]
    fn new(packed: &'a Packed, moment: Moment, shares: usize) -> Option<Self> {
        const WORD: usize = size_of::<u32>();
        let (ranges, key, count) =
            (WORD * packed.range_words, WORD * packed.key_words, shares.max(1));
        Some(Self {
            words: packed.words.first()?,
            tracks: packed.tracks.first()?,
            places: [WORD * MARGIN, WORD * MARGIN + ranges + moment.from * key, 0],
            shares: [ranges / count, 2 * key / count, size_of::<Track>()],
        })
    }

    #[inline(always)]
    fn fetch(&mut self) {
        const LINE: usize = 64;
        let [ranges, keys, tracks] = self.places;
        for place in [ranges, ranges + LINE, keys, keys + LINE] {
            prefetch_after(self.words, place);
        }
        prefetch_after(self.tracks, tracks);
        self.places = [ranges + self.shares[0], keys + self.shares[1], tracks + self.shares[2]];
    }
}

#[inline(always)]
fn rows(with_margin: &[u32]) -> &[Row] {
    with_margin[MARGIN..].as_chunks().0
}

/// Takes `count` runs of `N` from the front of `list`.
#[inline(always)]
fn take<'a, T, const N: usize>(list: &mut &'a [T], count: usize) -> &'a [[T; N]] {
    let runs = &list.as_chunks().0[..count];
    *list = &list[count * N..];
    runs
}

#[inline(always)]
fn words<L: Lanes>(list: &[u32], place: usize) -> L::Bits {
    layout::load::<L>(must_cast_slice(&list[place..place + LANES])).to_bits()
}
