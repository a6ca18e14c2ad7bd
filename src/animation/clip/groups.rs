//! Sampling a group of joints at a time.
//!
//! For each part, the group's tracks put their two keys and their fraction into their own lanes, and
//! then one interpolation serves them all.

use bytemuck::Pod;
use swathe_simd::layout;
use swathe_simd::shared::{between_keys, components, components_mut, select};

use super::track::{Moment, Part, Track};
use super::{Clip, Interpolation};
use crate::animation::LANES;
use crate::{LaneMask, Lanes, QuatxN, TransformxN, Vec3xN};

/// Goes through a clip at one time, group after group.
pub(in crate::animation) struct Sampler<'a> {
    clip: &'a Clip,
    time: f32,
    /// Those of the groups still to come.
    tracks: &'a [Track],
    /// The last track's timeline, which the next one most likely has too.
    timeline: u32,
    moment: Moment,
}

/// A part of a group's joints, as a packet of any kind.
trait Value<L: Lanes>: Pod {
    fn between(self, to: Self, fraction: L) -> Self;
    /// Finishes a point of a spline.
    fn finished(self) -> Self;
}

impl<L: Lanes> Value<L> for Vec3xN<L> {
    #[inline(always)]
    fn between(self, to: Self, fraction: L) -> Self {
        self.lerp(to, fraction)
    }

    #[inline(always)]
    fn finished(self) -> Self {
        self
    }
}

impl<L: Lanes> Value<L> for QuatxN<L> {
    #[inline(always)]
    fn between(self, to: Self, fraction: L) -> Self {
        between_keys(self, to, fraction)
    }

    #[inline(always)]
    fn finished(self) -> Self {
        self.normalize()
    }
}

impl<'a> Sampler<'a> {
    #[inline(always)]
    pub(in crate::animation) fn new(clip: &'a Clip, time: f32) -> Self {
        let (time, moment) = (clip.wrapped(time), Moment::at_key(0));
        Self { clip, time, tracks: &clip.tracks, timeline: u32::MAX, moment }
    }

    /// [`Clip::sample`] for the joints of `group`. Each group must be asked for, in turn.
    #[inline(always)]
    pub(in crate::animation) fn group<L: Lanes>(
        &mut self,
        group: usize,
        rest: &TransformxN<L>,
    ) -> TransformxN<L> {
        let translation = self.part::<L, _>(group, Part::Translation, &rest.translation);
        let rotation = self.part::<L, _>(group, Part::Rotation, &rest.rotation);
        let scale = self.part::<L, _>(group, Part::Scale, &rest.scale);
        let keyed = TransformxN { translation, rotation, scale };
        match &self.clip.root {
            Some(root) if root.joint / LANES == group => {
                let (lane, copy) = (root.joint % LANES, keyed);
                let in_place = TransformxN::splat(root.in_place(copy.lane(lane)));
                TransformxN::select(L::Mask::from_bitmask(1 << lane), in_place, keyed)
            }
            _ => keyed,
        }
    }

    #[inline(always)]
    fn part<L: Lanes, V: Value<L>>(&mut self, group: usize, part: Part, rest: &V) -> V {
        let Some(mut track) = self.next_track(group, part) else { return *rest };
        if usize::from(track.width) == LANES && track.interpolation == Interpolation::Linear {
            // The usual case needs no selects.
            let Moment { from, to, fraction, .. } = self.moment;
            let whole = Track { width: LANES as u16, joint: 0, ..*track };
            let (from, to) = (self.key::<L, V>(&whole, from), self.key::<L, V>(&whole, to));
            return from.between(to, L::splat(fraction));
        }

        let (mut from, mut to, mut fraction, mut moving) = (*rest, *rest, L::splat(0.0), 0);
        loop {
            let bits = ((1 << track.width) - 1) << (track.joint as usize % LANES);
            let (lanes, moment) = (L::Mask::from_bitmask(bits), self.moment);
            let value = match track.interpolation {
                Interpolation::Cubic => self.on_spline::<L, V>(track),
                _ => self.key::<L, V>(track, moment.from),
            };
            from = select::<L, V>(lanes, &value, from);
            if track.interpolation == Interpolation::Linear {
                to = select::<L, V>(lanes, &self.key::<L, V>(track, moment.to), to);
                (fraction, moving) = (lanes.select(moment.fraction, fraction), moving | bits);
            }
            let Some(next) = self.next_track(group, part) else { break };
            track = next;
        }
        select::<L, V>(L::Mask::from_bitmask(moving), &from.between(to, fraction), from)
    }

    /// Takes the next track if it is for this part of this group, and finds its moment.
    #[inline(always)]
    fn next_track(&mut self, group: usize, part: Part) -> Option<&'a Track> {
        let (track, later) = self.tracks.split_first()?;
        if track.part != part || track.joint as usize / LANES != group {
            return None;
        }
        self.tracks = later;
        if track.timeline != self.timeline {
            self.timeline = track.timeline;
            self.moment = Moment::new(self.clip.times_of(track.timeline), self.time);
        }
        Some(track)
    }

    /// Loads a track's `index`th value. The lanes of other joints get any finite numbers.
    #[inline(always)]
    fn key<L: Lanes, V: Pod>(&self, track: &Track, index: usize) -> V {
        let mut value = V::zeroed();
        let (columns, width) = (components_mut::<L, V>(&mut value), usize::from(track.width));
        let start = track.place(index, columns.len()) - track.joint as usize % LANES;
        let floats = &self.clip.floats[start..][..(columns.len() - 1) * width + LANES];
        for (axis, column) in columns.iter_mut().enumerate() {
            *column = layout::load(&floats[axis * width..]);
        }
        value
    }

    #[inline(always)]
    fn on_spline<L: Lanes, V: Value<L>>(&self, track: &Track) -> V {
        let mut sum = V::zeroed();
        for (index, weight) in self.moment.cubic_terms() {
            let term = self.key::<L, V>(track, index);
            for (axis, column) in components_mut::<L, V>(&mut sum).iter_mut().enumerate() {
                *column += components::<L, V>(&term)[axis] * weight;
            }
        }
        sum.finished()
    }
}
