//! From channels to tracks, and back.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use bytemuck::must_cast_slice;

use super::track::{Part, Track};
use super::{Channel, Clip, Keys, MARGIN};
use crate::animation::LANES;
use crate::animation::error::{Cause, Place};
use crate::{AnimationError, Wrap};

impl Clip {
    pub(crate) fn from_channels(
        joint_count: usize,
        mut channels: Vec<Channel>,
    ) -> Result<Self, AnimationError> {
        for (index, channel) in channels.iter_mut().enumerate() {
            channel.prepare(joint_count).map_err(|cause| cause.at(Place::Channel(index)))?;
        }
        let size: usize = channels.iter().map(|channel| channel.keys.floats().len()).sum();
        if u32::try_from(joint_count.max(size + 2 * MARGIN)).is_err() {
            return Err(
                Cause::Other("a clip must have under 2^32 joints and numbers").at(Place::Whole)
            );
        }

        let rank = |channel: &Channel| channel.keys.part().rank(channel.joint);
        let mut sorted: Vec<_> = channels.iter().enumerate().collect();
        sorted.sort_by_key(|(_, channel)| rank(channel));
        if let Some(pair) = sorted.windows(2).find(|pair| rank(pair[0].1) == rank(pair[1].1)) {
            let cause = Cause::Other("an earlier channel animates the same part of its joint");
            return Err(cause.at(Place::Channel(pair[1].0)));
        }

        let (mut tracks, mut times, mut timeline_starts) = (Vec::new(), Vec::new(), vec![0]);
        let (mut floats, mut timelines) = (Vec::with_capacity(size + 2 * MARGIN), BTreeMap::new());
        floats.extend([0.0; MARGIN]);
        let mut timeline_of = |index: usize| {
            let own = &channels[index].times;
            *timelines.entry(must_cast_slice::<_, u32>(own)).or_insert_with(|| {
                times.extend(own);
                timeline_starts.push(times.len() as u32);
                timeline_starts.len() as u32 - 2
            })
        };
        // A cue searches the first timeline early, which is wasted on one that has a single key.
        if let Some(&(moving, _)) = sorted.iter().find(|it| it.1.times.len() > 1) {
            timeline_of(moving);
        }
        for run in sorted.chunk_by(|a, b| share_a_track(a.1, b.1)) {
            let (timeline, first) = (timeline_of(run[0].0), run[0].1);
            let part = first.keys.part();
            tracks.push(Track {
                joint: first.joint as u32,
                width: (run.len() * first.components() / part.components()) as u16,
                part,
                interpolation: first.interpolation,
                timeline,
                start: floats.len() as u32,
            });
            for index in 0..first.keys.floats().len() {
                floats.extend(run.iter().map(|(_, channel)| channel.keys.floats()[index]));
            }
        }
        floats.resize(if tracks.is_empty() { 0 } else { floats.len() + MARGIN }, 0.0);

        let clip = Self {
            full_groups: 0,
            packed: None,
            joint_count,
            duration: times.iter().fold(0.0, |latest, &time| crate::math::max(time, latest)),
            wrap: Wrap::Clamp,
            root: None,
            tracks: tracks.into(),
            timeline_starts: timeline_starts.into(),
            times: times.into(),
            floats: floats.into(),
        };
        Ok(Self { full_groups: clip.count_full_groups(), ..clip })
    }

    pub(super) fn count_full_groups(&self) -> usize {
        let plain = self.tracks.iter().flat_map(|it| it.joints().map(|joint| (joint, it.part)));
        let parts = plain.chain(self.packed.iter().flat_map(|packed| packed.parts()));
        let mut counts = BTreeMap::<usize, usize>::new();
        for (joint, _) in parts.filter(|&(_, part)| part != Part::MorphWeights) {
            *counts.entry(joint / LANES).or_default() += 1;
        }
        (0..).take_while(|group| counts.get(group) == Some(&(3 * LANES))).count()
    }

    /// Iterates over copies of its channels, in an order of its own. Packed keys come as linear ones.
    pub fn channels(&self) -> impl Iterator<Item = Channel> {
        let packed = self.packed.iter().flat_map(|packed| packed.parts());
        self.plain_channels().chain(packed.filter_map(|(joint, part)| self.channel(joint, part)))
    }

    /// Iterates over the channels that are not packed.
    pub(super) fn plain_channels(&self) -> impl Iterator<Item = Channel> {
        self.tracks.iter().flat_map(|it| it.joints().map(|joint| self.channel_in(it, joint)))
    }

    /// Returns a copy of the channel that has one part of a joint.
    pub(super) fn channel(&self, joint: usize, part: Part) -> Option<Channel> {
        match self.track_of(joint, part) {
            Some(track) => Some(self.channel_in(track, joint)),
            None => self.packed.as_ref()?.channel(joint, part),
        }
    }

    fn channel_in(&self, track: &Track, joint: usize) -> Channel {
        let (times, joints) = (self.times_of(track.timeline), track.joints());
        let values = times.len() * track.interpolation.values_per_key();
        let floats =
            &self.floats[track.start as usize..track.place(values, track.part.components())];
        let own = floats[joint - joints.start..].iter().step_by(joints.len()).copied().collect();
        Channel::new(joint, track.interpolation, times.to_vec(), Keys::from_floats(track.part, own))
    }
}

fn share_a_track(a: &Channel, b: &Channel) -> bool {
    let are_neighbours = b.joint == a.joint + 1 && !b.joint.is_multiple_of(LANES);
    are_neighbours
        && a.keys.part() != Part::MorphWeights
        && (a.keys.part(), a.interpolation, &a.times) == (b.keys.part(), b.interpolation, &b.times)
}
