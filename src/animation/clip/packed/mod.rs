//! Small keys that are quick to sample.
//!
//! All that moves shares one list of times, so one search finds two keys that lie side by side. A key
//! has one to three 32-bit *words* for each part of a joint that moves, and the three numbers of that
//! part share their bits. A number is read by shifting it to the top of its word, which gives its
//! *level*, and putting that into the number's *range*.
//!
//! A rotation has three numbers too: its stereographic projection, `xyz / (1 + w)`. Undoing that takes
//! no square root, and no choice of a component to leave out.

mod curve;
mod quantize;
mod sample;
#[cfg(feature = "serde")]
mod stored;
mod timeline;
mod tolerance;

use alloc::boxed::Box;
use alloc::vec::Vec;

use curve::Curve;
#[cfg(feature = "serde")]
pub(crate) use stored::StoredChannel;
use tolerance::Budget;
pub use tolerance::Tolerance;

use super::track::Part;
use super::{Channel, Clip, MARGIN};
use crate::animation::LANES;
use crate::animation::error::{Cause, Place};
use crate::{AnimationError, Skeleton};

/// A packed clip may always have this many values, and a larger one [`GROWTH`] times its source's.
const MOST_VALUES: usize = 1 << 22;
const GROWTH: usize = 4;

#[derive(Clone, PartialEq)]
pub(super) struct Packed {
    pub(super) times: Box<[f32]>,
    /// In the order of their ranks.
    tracks: Box<[Track]>,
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
    /// The bits above `y` in its word, and those above `z`.
    shifts: [u8; 2],
}

/// Like a plain track's floats, its words lie joint by joint, so one load fills the lanes.
#[derive(Clone, Copy, PartialEq)]
struct Track {
    format: Format,
    /// Where the group's first joint would have each number's range, counted from the margin.
    ranges: [u32; 3],
    /// The same for each number's word, counted from a margin's length before the key.
    places: [u32; 3],
}

impl Format {
    fn first_lane(self) -> usize {
        self.lanes.trailing_zeros() as usize
    }

    fn width(self) -> usize {
        LANES - self.lanes.leading_zeros() as usize - self.first_lane()
    }

    fn joints(self) -> impl Iterator<Item = usize> {
        let lanes = (0..LANES).filter(move |lane| self.lanes >> lane & 1 == 1);
        lanes.map(move |lane| self.group as usize * LANES + lane)
    }

    /// Returns which of a joint's words has each number.
    fn word_of_axes(self) -> [usize; 3] {
        [0, usize::from(self.words == 3), usize::from(self.words) - 1]
    }

    #[inline(always)]
    fn shift_of_axes(self) -> [u32; 3] {
        [0, self.shifts[0].into(), self.shifts[1].into()]
    }
}

impl Packed {
    /// `words` has every track's ranges, and then one key after another.
    fn new(times: Vec<f32>, formats: &[Format], words: impl Iterator<Item = u32>) -> Self {
        let (mut range_words, mut key_words) = (0, 0);
        let place = |&format: &Format| {
            let (before, width) = (MARGIN - format.first_lane(), format.width());
            let ranges = [0, 1, 2].map(|axis| (before + range_words + axis * width) as u32);
            let places = format.word_of_axes().map(|it| (before + key_words + it * width) as u32);
            range_words += 3 * width;
            key_words += usize::from(format.words) * width;
            Track { format, ranges, places }
        };
        let tracks = formats.iter().map(place).collect();
        let words = [0; MARGIN].into_iter().chain(words).chain([0; MARGIN]).collect();
        Self { times: times.into(), tracks, words, range_words, key_words }
    }

    /// Returns whether every key gives finite numbers.
    fn has_sound_ranges(&self) -> bool {
        self.tracks.iter().all(|Track { format, ranges, .. }| {
            let limit = if format.part == Part::Rotation { 1e3 } else { 1e37 };
            let mut own = self.words[ranges[0] as usize + format.first_lane()..].iter();
            let ends = |&range| [i32::MIN, i32::MAX].map(|it| sample::in_range(range, it as f32));
            own.by_ref().take(3 * format.width()).flat_map(ends).all(|end| end.abs() < limit)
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
    /// So call [`with_root_motion`](Self::with_root_motion) first. Each step takes two keys in every channel
    /// that moves, so one channel that steps in every frame doubles the keys of the whole clip.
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
        let Some((exact, packed)) = self.pack(channels, &budget) else { return Ok(self.clone()) };
        let Self { tracks, timeline_starts, times, floats, .. } =
            Self::from_channels(self.joint_count, exact)?;
        Ok(Self { tracks, timeline_starts, times, floats, ..self.clone() }.with_packed(packed))
    }

    /// Returns the channels that stay as floats, and the rest.
    fn pack(&self, channels: Vec<Channel>, budget: &Budget<'_>) -> Option<(Vec<Channel>, Packed)> {
        let values = channels.iter().map(|channel| channel.times.len()).sum::<usize>();
        let most_values = MOST_VALUES.max(values.saturating_mul(GROWTH));
        let (mut exact, mut moving) = (Vec::new(), Vec::new());
        let mut errors = alloc::vec![0.0; self.joint_count];
        for channel in channels {
            let is_root = self.root.as_ref().is_some_and(|root| root.joint() == channel.joint);
            if is_root || channel.keys.part() == Part::MorphWeights {
                exact.push(channel);
                continue;
            }
            let curve = Curve::new(self, &channel, budget)?;
            errors[curve.joint] += curve.error;
            match curve.as_constant() {
                Some(constant) => exact.push(constant),
                None => moving.push(curve),
            }
        }
        moving.sort_by_key(|curve| curve.part.rank(curve.joint));

        let most_keys = most_values / moving.len().max(1);
        let (times, errors) = timeline::choose(&moving, self.duration, budget, &errors, most_keys)?;
        let packed = quantize::pack(&moving, times, budget, &errors)?;
        packed.has_sound_ranges().then_some((exact, packed))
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
