//! How a clip keeps its keys, and finds those around a time.
//!
//! A *track* holds the channels of neighbouring joints of one group that animate the same part, with
//! the same times and interpolation. Its floats lie value by value, then component by component, and
//! then joint by joint, with no gaps. So one load from just before the first joint's float puts each
//! joint's in its own lane. A baked clip has a track for each part of each group. At worst every
//! channel is a track, and the memory is still that of the keys.

use core::ops::Range;

use super::{Clip, Interpolation};
use crate::animation::LANES;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Part {
    Translation,
    Rotation,
    Scale,
    MorphWeights,
}

impl Part {
    pub(super) const fn components(self) -> usize {
        match self {
            Self::Translation | Self::Scale => 3,
            Self::Rotation => 4,
            Self::MorphWeights => 1,
        }
    }

    /// Returns what tracks are sorted by. Morph weights come after all that a pose needs.
    #[inline]
    pub(super) fn rank(self, joint: usize) -> (bool, usize, Self, usize) {
        (self == Self::MorphWeights, joint / LANES, self, joint)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Track {
    /// The first of its joints.
    pub(super) joint: u32,
    /// The number of its joints. Morph weights have one joint, and this is the number of targets.
    pub(super) width: u16,
    pub(super) part: Part,
    pub(super) interpolation: Interpolation,
    pub(super) timeline: u32,
    /// Where its floats start among the clip's.
    pub(super) start: u32,
}

impl Track {
    pub(super) fn joints(&self) -> Range<usize> {
        let count = if self.part == Part::MorphWeights { 1 } else { self.width.into() };
        self.joint as usize..self.joint as usize + count
    }

    /// Returns whether it is linear and fills every lane, so that its keys are used as they lie.
    #[inline(always)]
    pub(super) fn is_whole(&self) -> bool {
        usize::from(self.width) == LANES && self.interpolation == Interpolation::Linear
    }

    /// Returns where the first joint has the first component of the `index`th value.
    #[inline(always)]
    pub(super) fn place(&self, index: usize, components: usize) -> usize {
        self.start as usize + index * components * usize::from(self.width)
    }
}

/// Where a time lies among some keys. Before the first and from the last on, both keys are that one.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) fraction: f32,
    /// The time between the two.
    span: f32,
}

impl Moment {
    #[inline(always)]
    pub(super) const fn at_key(key: usize) -> Self {
        Self { from: key, to: key, fraction: 0.0, span: 0.0 }
    }

    #[inline(always)]
    pub(super) fn new(times: &[f32], time: f32) -> Self {
        let (first, last) = (times[0], times.len() - 1);
        let (from, to) = if time >= times[last] {
            (last, last)
        } else if time < first {
            (0, 0)
        } else {
            // Most clips are baked at an even rate, so a guess saves the search.
            let share = (time - first) / (times[last] - first);
            let guess = ((share * last as f32) as u32 as usize).min(last - 1);
            let from = match times[guess] <= time && time < times[guess + 1] {
                true => guess,
                false => times.partition_point(|&key| key <= time) - 1,
            };
            (from, from + 1)
        };
        let span = times[to] - times[from];
        Self { from, to, fraction: if from < to { (time - times[from]) / span } else { 0.0 }, span }
    }

    /// Returns the four values that make up a cubic track's, each as its index and its weight.
    #[inline(always)]
    pub(super) fn cubic_terms(self) -> [(usize, f32); 4] {
        let Self { from, to, fraction: t, span } = self;
        let (eased, bend) = (t * t * (3.0 - 2.0 * t), span * t * (1.0 - t));
        [
            (3 * from + 1, 1.0 - eased),
            (3 * to + 1, eased),
            (3 * from + 2, bend * (1.0 - t)),
            (3 * to, -bend * t),
        ]
    }
}

impl Clip {
    #[inline(always)]
    pub(super) fn times_of(&self, timeline: u32) -> &[f32] {
        let starts = &self.timeline_starts[timeline as usize..][..2];
        &self.times[starts[0] as usize..starts[1] as usize]
    }

    /// Returns the track that has one part of a joint.
    pub(super) fn track_of(&self, joint: usize, part: Part) -> Option<&Track> {
        let up_to =
            self.tracks.partition_point(|it| it.part.rank(it.joint as usize) <= part.rank(joint));
        let track = self.tracks[..up_to].last()?;
        (track.part == part && track.joints().contains(&joint)).then_some(track)
    }
}
