//! Small keys that are quick to sample.
//!
//! All that moves shares one list of times, so one search finds two keys that lie side by side. A key
//! has one to three 32-bit *words* for each part of a joint that moves, and the three numbers of that
//! part share their bits. A number is read by masking off the numbers above it in its word, which gives
//! its *level*, and putting that into the number's *range*.
//!
//! A rotation has three numbers too: its stereographic projection, `xyz / (1 + w)`. Undoing that takes
//! no square root, and no choice of a component to leave out.

mod choose;
mod curve;
mod groups;
mod levels;
mod quantize;
mod single;
#[cfg(feature = "serde")]
mod stored;
mod timeline;
mod tolerance;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::array;

#[cfg(feature = "serde")]
pub(crate) use stored::StoredChannel;
use tolerance::Budget;
pub use tolerance::Tolerance;

use super::track::Part;
use super::{Clip, MARGIN};
use crate::animation::LANES;
use crate::animation::error::{Cause, Place};
use crate::{AnimationError, Skeleton};

/// The number of [kinds](Format::kind) of track that have a loop of their own.
const QUICK_KINDS: usize = 4;

#[derive(Clone, PartialEq)]
pub(super) struct Packed {
    pub(super) times: Box<[f32]>,
    /// In the [order](Format::order) of their formats.
    tracks: Box<[Track]>,
    /// How many there are of each quick kind.
    quick_counts: [u32; QUICK_KINDS],
    /// Every track's ranges, and then one key after another, between two margins.
    words: Box<[u32]>,
    range_words: usize,
    key_words: usize,
}

/// How one part of the joints of one group is packed.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Format {
    group: u32,
    part: Part,
    /// A bit for each joint that it moves. Those from the first to the last all have words.
    lanes: u8,
    /// The words of a joint in a key. With two, `z` has its own, and with three each number has.
    words: u8,
    /// The bits of its word that make the level of `y`, and of `z`. All of them make that of `x`.
    masks: [u32; 2],
}

/// Like a plain track's floats, its words lie joint by joint, so one load fills the lanes.
#[derive(Clone, Copy, PartialEq)]
struct Track {
    format: Format,
    /// Where the group's first joint would have its first range, counted from the margin.
    ranges: u32,
    /// The same for its first word, counted from a margin's length before the key.
    words: u32,
}

impl Format {
    #[inline(always)]
    fn first_lane(self) -> usize {
        self.lanes.trailing_zeros() as usize
    }

    #[inline(always)]
    fn width(self) -> usize {
        LANES - self.lanes.leading_zeros() as usize - self.first_lane()
    }

    fn joints(self) -> impl Iterator<Item = usize> {
        let lanes = (0..LANES).filter(move |lane| self.lanes >> lane & 1 == 1);
        lanes.map(move |lane| self.group as usize * LANES + lane)
    }

    /// Returns which of a joint's words has each number.
    #[inline(always)]
    fn word_of_axes(self) -> [usize; 3] {
        [0, usize::from(self.words == 3), usize::from(self.words) - 1]
    }

    #[inline(always)]
    fn mask(&self, axis: usize) -> u32 {
        if axis == 0 { u32::MAX } else { self.masks[axis - 1] }
    }

    /// The quick kinds fill the lanes: vectors of one word and of two, and then rotations of the same.
    fn kind(self) -> usize {
        match (self.lanes, self.words) {
            (u8::MAX, words @ 1..=2) => {
                2 * usize::from(self.part == Part::Rotation) + usize::from(words - 1)
            }
            _ => QUICK_KINDS,
        }
    }

    fn order(self) -> (usize, u32, Part) {
        (self.kind(), self.group, self.part)
    }
}

impl Track {
    /// Returns where the group's first joint would have a number's range, and its word.
    #[inline(always)]
    fn places(&self, axis: usize) -> [usize; 2] {
        let (width, word) = (self.format.width(), self.format.word_of_axes()[axis]);
        [self.ranges as usize + axis * width, self.words as usize + word * width]
    }
}

impl Packed {
    /// `words` has every track's ranges, and then one key after another.
    fn new(times: Vec<f32>, formats: &[Format], words: impl Iterator<Item = u32>) -> Self {
        let (mut range_words, mut key_words) = (0, 0);
        let place = |&format: &Format| {
            let before = MARGIN - format.first_lane();
            let [ranges, words] = [range_words, key_words].map(|it| (before + it) as u32);
            range_words += 3 * format.width();
            key_words += usize::from(format.words) * format.width();
            Track { format, ranges, words }
        };
        let tracks = formats.iter().map(place).collect();
        let quick_counts =
            array::from_fn(|kind| formats.iter().filter(|it| it.kind() == kind).count() as u32);
        let words = [0; MARGIN].into_iter().chain(words).chain([0; MARGIN]).collect();
        Self { times: times.into(), tracks, quick_counts, words, range_words, key_words }
    }

    /// Returns the words of a key, and a margin on each side.
    #[inline(always)]
    fn key(&self, key: usize) -> &[u32] {
        &self.words[self.range_words + key * self.key_words..][..self.key_words + 2 * MARGIN]
    }

    /// Returns whether every key gives finite numbers.
    fn has_sound_ranges(&self) -> bool {
        let is_sound = |track: &Track, axis: usize, joint: usize| {
            let limit = if track.format.part == Part::Rotation { 1e3 } else { 1e37 };
            let range = self.words[track.places(axis)[0] + joint % LANES];
            let ends = single::levels(track.format.mask(axis));
            ends.iter().all(|&end| single::in_range(range, end as f32).abs() < limit)
        };
        self.tracks.iter().all(|track| {
            track.format.joints().all(|joint| (0..3).all(|axis| is_sound(track, axis, joint)))
        })
    }

    /// Iterates over the parts of joints that it moves.
    pub(super) fn parts(&self) -> impl Iterator<Item = (usize, Part)> {
        self.tracks.iter().flat_map(|it| it.format.joints().map(|joint| (joint, it.format.part)))
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.times) + size_of_val(&*self.tracks) + size_of_val(&*self.words)
    }
}

impl Clip {
    /// Returns a copy that is small and quick to play, and goes wherever a clip does.
    ///
    /// Channels that stay still keep one key. The others share one list of times, and are quantized.
    /// No point of the skin strays further than `tolerance` from where this clip has it, at any time.
    /// Steps stay steps. Morph weights, and the joint that has the root motion, keep their exact keys.
    /// So call [`with_root_motion`](Self::with_root_motion) first. Channels that step keep their exact keys too,
    /// where that makes the clip smaller.
    ///
    /// Loading a stored clip checks its structure. There is no checksum, so damaged keys may load as other poses.
    ///
    /// The copy is not packed if that cannot be done: if the tolerance is as fine as the rounding of an
    /// `f32`, or would take over four million values and four times those that the clip has.
    ///
    /// ```
    /// # use swathe::*;
    /// let arm = Skeleton::new([None, Some(0)], [Transform::IDENTITY, Transform::from_xyz(0.5, 0.0, 0.0)])?;
    /// let times = Vec::from_iter((0..=240).map(|key| key as f32 / 120.0));
    /// let keys = Keys::Rotations(times.iter().map(|&time| Quat::from_rotation_z(math::sin(time))).collect());
    /// let wave = Clip::new(&arm, [Channel::new(0, Interpolation::Linear, times, keys)])?;
    ///
    /// let packed = wave.packed(&arm, Tolerance::new(0.001))?;
    /// let hand = |clip: &Clip| clip.sample(0, 0.77, Transform::IDENTITY).transform_point(Vec3::X * 0.5);
    /// assert!(hand(&packed).distance(hand(&wave)) < 0.001);
    /// assert!(packed.size_in_bytes() < wave.size_in_bytes() / 4);
    /// # Ok::<(), AnimationError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the skeleton or the tolerance's boxes are for another number of joints, a box is not finite,
    /// or the distance is not positive and finite.
    #[doc(alias = "compress", alias = "quantize", alias = "bake", alias = "keyframe reduction")]
    pub fn packed(
        &self,
        skeleton: &Skeleton,
        tolerance: Tolerance<'_>,
    ) -> Result<Self, AnimationError> {
        Cause::check_count("the skeleton's joints", skeleton.len(), self.joint_count)
            .map_err(|cause| cause.at(Place::Whole))?;
        let channels: Vec<_> = self.channels().collect();
        let budget = Budget::new(skeleton, &channels, tolerance)?;
        Ok(choose::smallest(self, &channels, &budget).unwrap_or_else(|| self.clone()))
    }

    fn with_packed(self, packed: Packed) -> Self {
        let duration = packed.times.iter().copied().fold(self.duration, crate::math::max);
        let clip = Self { duration, packed: Some(packed), ..self };
        Self { full_groups: clip.count_full_groups(), ..clip }
    }

    /// Returns whether its keys are [packed](Self::packed).
    #[must_use]
    pub fn is_packed(&self) -> bool {
        self.packed.is_some()
    }
}
