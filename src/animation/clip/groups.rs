//! Sampling a group of joints at a time.
//!
//! In a baked clip, one linear track has a part of a whole group, and its keys are loaded as they lie.
//! Otherwise the group's tracks for that part put their two keys and their fraction into their own
//! lanes, and then one interpolation serves them all.

use core::hint::black_box;

use bytemuck::Pod;
use swathe_simd::layout;
use swathe_simd::shared::{
    between_keys, components, components_mut, prefetch, prefetch_after, select,
};

use super::track::{Moment, Part, Track};
use super::{Clip, Interpolation};
use crate::animation::LANES;
use crate::lanes::Transformx8;
use crate::{LaneMask, Lanes, QuatxN, Vec3xN};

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

/// Where a time is in a clip.
#[derive(Clone, Copy)]
pub(in crate::animation) struct Cue {
    /// It is wrapped.
    time: f32,
    /// Among the packed keys, and on the first timeline of the others.
    packed: Moment,
    plain: Moment,
}

impl Cue {
    pub(in crate::animation) const NONE: Self =
        Self { time: 0.0, packed: Moment::at_key(0), plain: Moment::at_key(0) };
}

impl Clip {
    /// Asks for what [`cue`](Self::cue) will read.
    #[inline]
    pub(in crate::animation) fn prefetch_times(&self) {
        prefetch(self);
        if let Some(packed) = &self.packed {
            [0, 64, 128].into_iter().for_each(|bytes| prefetch_after(&packed.times[0], bytes));
        }
    }

    #[inline(always)]
    pub(in crate::animation) fn cue(&self, time: f32) -> Cue {
        let mut cue = Cue { time: self.wrapped(time), ..Cue::NONE };
        if let Some(packed) = &self.packed {
            cue.packed = Moment::new(&packed.times, cue.time);
        }
        if !self.tracks.is_empty() {
            cue.plain = Moment::new(self.times_of(0), cue.time);
        }
        cue
    }

    /// [`sample_roughly`](Self::sample_roughly) for every joint. After the full groups, `poses` must hold what a
    /// missing channel is to give. What `next` will read is fetched meanwhile.
    #[inline(always)]
    pub(in crate::animation) fn sample_groups<L: Lanes>(
        &self,
        cue: &Cue,
        next: Option<(&Self, &Cue)>,
        poses: &mut [Transformx8],
    ) {
        let mut sampler = Sampler::new(self, cue);
        while let Some(first) = sampler.tracks.first() {
            let pose = first.joint as usize / LANES;
            match first.part {
                Part::MorphWeights => break,
                _ if first.is_whole() => sampler.take_whole::<L>(poses),
                Part::Rotation => {
                    sampler.take_some::<L, QuatxN<L>>(floats_of(&mut poses[pose], first.part))
                }
                _ => sampler.take_some::<L, Vec3xN<L>>(floats_of(&mut poses[pose], first.part)),
            }
        }
        if let Some(packed) = &self.packed {
            let next = next.and_then(|(clip, cue)| Some((clip.packed.as_ref()?, cue.packed)));
            packed.sample_groups::<L>(cue.packed, next, poses);
        }
        if let Some(root) = &self.root {
            let (pose, lane) = (&mut poses[root.joint() / LANES], root.joint() % LANES);
            if root.turns() {
                pose.set_lane(lane, root.in_place(pose.lane(lane), cue.time));
            } else {
                // A store to one lane would stall the next load of them all.
                let place = Vec3xN::<L>::splat(root.place(pose.translation.lane(lane), cue.time));
                store_lanes::<L, _>(
                    place,
                    L::Mask::from_bitmask(1 << lane),
                    components_mut(&mut pose.translation),
                );
            }
        }
    }

    /// Turns what [`sample_groups`](Self::sample_groups) gave into what [`sample`](Self::sample) would.
    #[inline(always)]
    pub(in crate::animation) fn normalize_groups<L: Lanes>(&self, poses: &mut [Transformx8]) {
        if let Some(packed) = &self.packed {
            packed.normalize_groups::<L>(poses);
        }
    }

    /// Loads one of a track's values, each joint's into its own lane. The other lanes get any numbers.
    #[inline(always)]
    fn load_key<L: Lanes, V: Pod>(&self, track: &Track, index: usize) -> V {
        let mut value = V::zeroed();
        let (columns, width) = (components_mut::<L, V>(&mut value), usize::from(track.width));
        let start = track.place(index, columns.len()) - track.joint as usize % LANES;
        let floats = &self.floats[start..][..(columns.len() - 1) * width + LANES];
        for (axis, column) in columns.iter_mut().enumerate() {
            *column = layout::load(&floats[axis * width..]);
        }
        value
    }

    #[inline(always)]
    fn interpolate<L: Lanes, V: Value<L>>(&self, whole: &Track, moment: Moment, out: &mut [f32]) {
        // As constants, these two make the loads' offsets constant.
        let whole = Track { width: LANES as u16, joint: 0, ..*whole };
        let (from, to) =
            (self.load_key::<L, V>(&whole, moment.from), self.load_key::<L, V>(&whole, moment.to));
        layout::store_packets::<L, V>(&from.between(to, L::splat(moment.fraction)), out);
    }

    #[inline(always)]
    fn on_spline<L: Lanes, V: Value<L>>(&self, track: &Track, moment: Moment) -> V {
        let mut sum = V::zeroed();
        for (index, weight) in moment.cubic_terms() {
            let term = self.load_key::<L, V>(track, index);
            for (axis, column) in components_mut::<L, V>(&mut sum).iter_mut().enumerate() {
                *column += components::<L, V>(&term)[axis] * weight;
            }
        }
        sum.finished()
    }
}

#[inline(always)]
pub(super) fn floats_of(pose: &mut Transformx8, part: Part) -> &mut [f32] {
    match part {
        Part::Translation => components_mut(&mut pose.translation),
        Part::Rotation => components_mut(&mut pose.rotation),
        _ => components_mut(&mut pose.scale),
    }
}

#[inline(always)]
pub(super) fn store_lanes<L: Lanes, P: Pod>(value: P, lanes: L::Mask, out: &mut [f32]) {
    // Left to itself, LLVM makes a masked store of this, which is very slow on AMD's CPUs.
    let others = layout::load_packets::<L, P>(black_box(&*out));
    layout::store_packets::<L, P>(&select::<L, P>(lanes, &value, others), out);
}

/// A walk through a clip's tracks at one time.
struct Sampler<'a> {
    clip: &'a Clip,
    time: f32,
    /// Those that are still to come.
    tracks: &'a [Track],
    /// The last timeline that needed a search, and where the time is on it.
    timeline: u32,
    moment: Moment,
}

impl<'a> Sampler<'a> {
    #[inline(always)]
    fn new(clip: &'a Clip, cue: &Cue) -> Self {
        Self { clip, time: cue.time, tracks: &clip.tracks, timeline: 0, moment: cue.plain }
    }

    #[inline(always)]
    fn moment_of(&mut self, track: &Track) -> Moment {
        if track.timeline != self.timeline {
            let times = self.clip.times_of(track.timeline);
            if times.len() == 1 {
                return Moment::at_key(0);
            }
            (self.timeline, self.moment) = (track.timeline, Moment::new(times, self.time));
        }
        self.moment
    }

    /// Takes tracks for as long as they are whole, and have the times of the first.
    #[inline(always)]
    fn take_whole<L: Lanes>(&mut self, poses: &mut [Transformx8]) {
        let (clip, first) = (self.clip, &self.tracks[0]);
        let moment = self.moment_of(first);
        while let [track, later @ ..] = self.tracks
            && track.is_whole()
            && track.timeline == first.timeline
        {
            let pose = &mut poses[track.joint as usize / LANES];
            match track.part {
                Part::MorphWeights => break,
                Part::Rotation => {
                    clip.interpolate::<L, QuatxN<L>>(track, moment, floats_of(pose, track.part))
                }
                _ => clip.interpolate::<L, Vec3xN<L>>(track, moment, floats_of(pose, track.part)),
            }
            self.tracks = later;
        }
    }

    /// Takes the tracks that have the part and the group of the first.
    #[inline(always)]
    fn take_some<L: Lanes, V: Value<L>>(&mut self, out: &mut [f32]) {
        let (clip, first, rest) = (self.clip, self.tracks[0], layout::load_packets::<L, V>(out));
        let (mut from, mut to, mut fraction, mut moving) = (rest, rest, L::splat(0.0), 0);
        while let [track, later @ ..] = self.tracks
            && track.part == first.part
            && track.joint / LANES as u32 == first.joint / LANES as u32
        {
            let bits = ((1 << track.width) - 1) << (track.joint as usize % LANES);
            let (lanes, moment) = (L::Mask::from_bitmask(bits), self.moment_of(track));
            let value = match track.interpolation {
                Interpolation::Cubic => clip.on_spline::<L, V>(track, moment),
                _ => clip.load_key::<L, V>(track, moment.from),
            };
            from = select::<L, V>(lanes, &value, from);
            if track.interpolation == Interpolation::Linear && moment.from < moment.to {
                to = select::<L, V>(lanes, &clip.load_key::<L, V>(track, moment.to), to);
                (fraction, moving) = (lanes.select(moment.fraction, fraction), moving | bits);
            } else {
                // A wide arc from here to the rest pose would send every lane down the slow path.
                to = select::<L, V>(lanes, &value, to);
            }
            self.tracks = later;
        }
        if moving != 0 {
            from = select::<L, V>(L::Mask::from_bitmask(moving), &from.between(to, fraction), from);
        }
        layout::store_packets::<L, V>(&from, out);
    }
}
