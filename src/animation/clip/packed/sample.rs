//! Reading packed keys, for one joint and for a group at a time.

use core::array;
use core::hint::black_box;

use bytemuck::{Pod, Zeroable, must_cast_slice};
use swathe_scalar::shared as single;
use swathe_simd::layout;
use swathe_simd::shared::{between_keys, components_mut, prefetch_after, select};

use super::{Format, Packed, Track};
use crate::animation::clip::groups::floats_of;
use crate::animation::clip::track::{Moment, Part};
use crate::animation::clip::{Channel, Interpolation, Keys, MARGIN};
use crate::animation::{LANES, load, store};
use crate::lanes::{Quatx8, Transformx8};
use crate::{IntLanes, LaneMask, Lanes, Quat, QuatxN, Transform, Vec3, Vec3xN};

/// A range is one word. As a float it is the middle, and its low half is the top half of the step.
#[inline]
pub(super) fn in_range(range: u32, level: f32) -> f32 {
    f32::from_bits(range) + f32::from_bits(range << 16) * level
}

#[inline]
pub(super) fn level(word: u32, shift: u32) -> f32 {
    (word << shift) as i32 as f32
}

#[inline]
pub(super) fn unproject(point: Vec3) -> Quat {
    let factor = 2.0 / (point.dot(point) + 1.0);
    Quat::from_vec4((point * factor).extend(factor - 1.0))
}

impl Packed {
    /// Returns the words of a key, and a margin on each side.
    #[inline(always)]
    fn key(&self, key: usize) -> &[u32] {
        &self.words[self.range_words + key * self.key_words..][..self.key_words + 2 * MARGIN]
    }

    fn track_of(&self, joint: usize, part: Part) -> Option<&Track> {
        let rank = |track: &Track| (track.format.group as usize, track.format.part);
        let index = self.tracks.binary_search_by_key(&(joint / LANES, part), rank).ok()?;
        Some(&self.tracks[index]).filter(|track| track.format.lanes >> (joint % LANES) & 1 == 1)
    }

    /// Returns a joint's three numbers, each interpolated alone.
    fn point(&self, track: &Track, joint: usize, moment: Moment) -> Vec3 {
        let (lane, shifts) = (joint % LANES, track.format.shift_of_axes());
        Vec3::from(array::from_fn(|axis| {
            let level =
                |key| level(self.key(key)[track.places[axis] as usize + lane], shifts[axis]);
            let (from, to) = (level(moment.from), level(moment.to));
            let range = self.words[track.ranges[axis] as usize + lane];
            in_range(range, from + (to - from) * moment.fraction)
        }))
    }

    /// Returns `others`, with the parts that it has for `joint` replaced.
    pub(in crate::animation::clip) fn sample(
        &self,
        joint: usize,
        time: f32,
        others: Transform,
    ) -> Transform {
        let moment = Moment::new(&self.times, time);
        let vector = |part| Some(self.point(self.track_of(joint, part)?, joint, moment));
        let rotation = self.track_of(joint, Part::Rotation).map(|track| {
            let key = |key| unproject(self.point(track, joint, Moment::at_key(key)));
            single::between_keys(key(moment.from), key(moment.to), moment.fraction)
        });
        Transform {
            translation: vector(Part::Translation).unwrap_or(others.translation),
            rotation: rotation.unwrap_or(others.rotation),
            scale: vector(Part::Scale).unwrap_or(others.scale),
        }
    }

    pub(in crate::animation::clip) fn channel(&self, joint: usize, part: Part) -> Option<Channel> {
        let track = self.track_of(joint, part)?;
        let points = (0..self.times.len()).map(|key| self.point(track, joint, Moment::at_key(key)));
        let keys = match part {
            Part::Translation => Keys::Translations(points.collect()),
            Part::Rotation => Keys::Rotations(points.map(unproject).collect()),
            _ => Keys::Scales(points.collect()),
        };
        Some(Channel::new(joint, Interpolation::Linear, self.times.to_vec(), keys))
    }

    /// [`sample`](Self::sample) for every joint.
    ///
    /// Unpacking rotations and interpolating them have a loop each, with `keys` between them. In one
    /// loop, a CPU would be waiting on one long chain of steps, and not see as far as the next.
    #[inline(always)]
    pub(in crate::animation::clip) fn sample_groups<L: Lanes>(
        &self,
        moment: Moment,
        next: Option<(&Self, Moment)>,
        keys: &mut [[Quatx8; 2]],
        poses: &mut [Transformx8],
    ) {
        let (from, to, fraction) = (self.key(moment.from), self.key(moment.to), moment.fraction);
        let reader = Reader { ranges: &self.words, from, to, fraction: L::splat(fraction) };
        let next = next.filter(|(next, _)| !core::ptr::eq(*next, self));
        for (index, track) in self.tracks.iter().enumerate() {
            if let Some((next, moment)) = next {
                next.prefetch(moment, index);
            }
            match (track.format.lanes, track.format.words) {
                (u8::MAX, 1) => reader.read_whole::<1>(track, keys, poses),
                (u8::MAX, 2) => reader.read_whole::<2>(track, keys, poses),
                _ => reader.read_any(track, keys, poses),
            }
        }
        for Track { format, .. } in &self.tracks {
            if format.part == Part::Rotation {
                let [from, to] = load::<L, [QuatxN<L>; 2]>(&keys[format.group as usize]);
                let lanes =
                    (format.lanes != u8::MAX).then_some(L::Mask::from_bitmask(format.lanes.into()));
                let out = components_mut(&mut poses[format.group as usize].rotation);
                store_lanes::<L, _>(between_keys(from, to, reader.fraction), lanes, out);
            }
        }
    }

    /// Asks for about one track's share of what sampling at `moment` will read. Asking for all of it at
    /// once would stall.
    #[inline(always)]
    fn prefetch(&self, moment: Moment, track: usize) {
        const LINE: usize = 64;
        let keys = (self.range_words + moment.from * self.key_words) * size_of::<u32>();
        for start in [0, LINE, keys, keys + LINE] {
            prefetch_after(&self.words[0], start + 2 * LINE * track);
        }
        self.tracks.get(track).into_iter().for_each(|track| prefetch_after(track, 0));
    }
}

struct Reader<'a, L> {
    ranges: &'a [u32],
    from: &'a [u32],
    to: &'a [u32],
    fraction: L,
}

impl<L: Lanes> Reader<'_, L> {
    /// Reads a track that fills the lanes, and whose words are thus at constant places.
    #[inline(always)]
    fn read_whole<const WORDS: usize>(
        &self,
        track: &Track,
        keys: &mut [[Quatx8; 2]],
        poses: &mut [Transformx8],
    ) {
        let (place, last) = (track.places[0], WORDS - 1);
        let (from, to) =
            (load_words::<L, WORDS>(self.from, place), load_words::<L, WORDS>(self.to, place));
        let [x, y, z] = load_words::<L, 3>(self.ranges, track.ranges[0]);
        let numbers = [[x, from[0], to[0]], [y, from[0], to[0]], [z, from[last], to[last]]];
        self.unpack(track.format, numbers, None, keys, poses);
    }

    #[inline(always)]
    fn read_any(&self, track: &Track, keys: &mut [[Quatx8; 2]], poses: &mut [Transformx8]) {
        let (lanes, zero) = (L::Mask::from_bitmask(track.format.lanes.into()), L::Bits::splat(0));
        let mut numbers = [[zero; 3]; 3];
        for (axis, number) in numbers.iter_mut().enumerate() {
            let ([range], place) =
                (load_words::<L, 1>(self.ranges, track.ranges[axis]), track.places[axis]);
            let ([from], [to]) =
                (load_words::<L, 1>(self.from, place), load_words::<L, 1>(self.to, place));
            // A neighbour's words, taken as a range, could send the arithmetic down a slow path.
            *number = [L::Bits::select(lanes, range, zero), from, to];
        }
        self.unpack(track.format, numbers, Some(lanes), keys, poses);
    }

    /// Takes each number's range and its words in the two keys. It writes a translation or a scale to
    /// `poses`, in `lanes` or in all, and a rotation's two `keys`.
    #[inline(always)]
    fn unpack(
        &self,
        format: Format,
        numbers: [[L::Bits; 3]; 3],
        lanes: Option<L::Mask>,
        keys: &mut [[Quatx8; 2]],
        poses: &mut [Transformx8],
    ) {
        let (Format { group, part, .. }, shifts) = (format, format.shift_of_axes());
        let [mut middle, mut step, mut from, mut to] = [Vec3xN::<L>::zeroed(); 4];
        for (axis, &[range, before, after]) in numbers.iter().enumerate() {
            components_mut(&mut middle)[axis] = L::from_bits(range);
            components_mut(&mut step)[axis] = L::from_bits(range << 16);
            components_mut(&mut from)[axis] = (before << shifts[axis]).signed_to_float();
            components_mut(&mut to)[axis] = (after << shifts[axis]).signed_to_float();
        }
        if part == Part::Rotation {
            let both = [unproject_lanes(middle + step * from), unproject_lanes(middle + step * to)];
            store::<L, _>(&both, &mut keys[group as usize]);
        } else {
            let value = middle + step * (from + (to - from) * self.fraction);
            store_lanes::<L, _>(value, lanes, floats_of(&mut poses[group as usize], part));
        }
    }
}

#[inline(always)]
fn load_words<L: Lanes, const COUNT: usize>(words: &[u32], place: u32) -> [L::Bits; COUNT] {
    let floats: &[f32] = must_cast_slice(&words[place as usize..place as usize + COUNT * LANES]);
    let mut vectors = [L::Bits::splat(0); COUNT];
    for (index, vector) in vectors.iter_mut().enumerate() {
        *vector = layout::load::<L>(&floats[index * LANES..]).to_bits();
    }
    vectors
}

#[inline(always)]
fn store_lanes<L: Lanes, P: Pod>(mut value: P, lanes: Option<L::Mask>, out: &mut [f32]) {
    if let Some(lanes) = lanes {
        // Left to itself, LLVM makes a masked store of this, which is very slow on AMD's CPUs.
        value = select::<L, P>(lanes, &value, layout::load_packets::<L, P>(black_box(&*out)));
    }
    layout::store_packets::<L, P>(&value, out);
}

#[inline(always)]
fn unproject_lanes<L: Lanes>(point: Vec3xN<L>) -> QuatxN<L> {
    let factor = L::splat(2.0) / (point.dot(point) + 1.0);
    QuatxN::from_vec4((point * factor).extend(factor - 1.0))
}
