//! From channels to tracks, and back.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use bytemuck::must_cast_slice;

use super::track::{Part, Track};
use super::{Channel, Clip, Keys};
use crate::animation::LANES;
use crate::animation::error::{Cause, Place};
use crate::{AnimationError, Wrap};

/// The floats before and after all tracks, for the lanes of a load that have no joint.
const MARGIN: usize = LANES - 1;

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
        for run in sorted.chunk_by(|a, b| share_a_track(a.1, b.1)) {
            let first = run[0].1;
            let timeline =
                *timelines.entry(must_cast_slice::<_, u32>(&first.times)).or_insert_with(|| {
                    times.extend(&first.times);
                    timeline_starts.push(times.len() as u32);
                    timeline_starts.len() as u32 - 2
                });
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
        floats.extend([0.0; MARGIN]);
        let is_baked = |(group, parts): &(usize, &[Track])| {
            let is_own =
                |it: &Track| it.joint as usize == group * LANES && it.part != Part::MorphWeights;
            parts.iter().all(|track| track.is_whole() && is_own(track))
        };

        Ok(Self {
            baked_groups: tracks.chunks_exact(3).enumerate().take_while(is_baked).count(),
            joint_count,
            duration: times.iter().fold(0.0, |latest, &time| crate::math::max(time, latest)),
            wrap: Wrap::Clamp,
            root: None,
            tracks: tracks.into(),
            timeline_starts: timeline_starts.into(),
            times: times.into(),
            floats: floats.into(),
        })
    }

    /// Iterates over copies of its channels, in an order of its own.
    pub fn channels(&self) -> impl Iterator<Item = Channel> {
        self.tracks.iter().flat_map(move |track| {
            let times = self.times_of(track.timeline);
            let values = times.len() * track.interpolation.values_per_key();
            let floats =
                &self.floats[track.start as usize..track.place(values, track.part.components())];
            let joints = if track.part == Part::MorphWeights { 1 } else { track.width.into() };
            (0..joints).map(move |lane| {
                let own = floats[lane..].iter().step_by(joints).copied().collect();
                let keys = Keys::from_floats(track.part, own);
                Channel::new(track.joint as usize + lane, track.interpolation, times.to_vec(), keys)
            })
        })
    }
}

fn share_a_track(a: &Channel, b: &Channel) -> bool {
    let are_neighbours = b.joint == a.joint + 1 && !b.joint.is_multiple_of(LANES);
    are_neighbours
        && a.keys.part() != Part::MorphWeights
        && (a.keys.part(), a.interpolation, &a.times) == (b.keys.part(), b.interpolation, &b.times)
}
