//! A clip's travel as a table by position, which is many times as quick to read as its keys are to split.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::timeline::{ONE, Timeline, split_laps};
use crate::animation::clip::Rigid;
use crate::{Clip, Quat, Vec4, Wrap};

/// The travel up to each of some *stops*, between which it is taken to be straight. A step is the
/// difference of two readings, so errors do not add up.
#[derive(Clone)]
pub(super) struct Path {
    pub(super) joint: usize,
    pub(super) turns: bool,
    lap: Rigid,
    /// From position 0 to the start of the next lap.
    stops: Box<[Stop]>,
    /// For each slice of `1 << shift` positions, the last stop that is not after its start.
    index: Box<[u32]>,
    shift: u32,
}

#[derive(Clone, Copy)]
struct Stop {
    rotation: Quat,
    translation: Vec4,
    position: i64,
    /// The fraction of the way to the next stop that is one tick.
    per_tick: f32,
}

impl Path {
    /// Returns `None` if the clip has no root motion.
    pub(super) fn new(clip: &Clip, timeline: &Timeline) -> Option<Self> {
        let (joint, times) = clip.corners_of_travel()?;
        let lap = if timeline.wrap == Wrap::Loop {
            clip.travel_until(clip.duration())
        } else {
            Rigid::IDENTITY
        };
        let (positions, mut last) = (positions_of(&times, timeline), Quat::IDENTITY);
        let stop = |(index, &position): (usize, &i64)| {
            let (laps, time) = timeline.time_at(position);
            let Rigid(rotation, translation) = lap.repeated(laps).after(clip.travel_until(time));
            last = if rotation.dot(last) < 0.0 { -rotation } else { rotation };
            let per_tick =
                positions.get(index + 1).map_or(0.0, |next| 1.0 / (next - position) as f32);
            Stop { rotation: last, translation: translation.extend(0.0), position, per_tick }
        };
        let stops: Box<[Stop]> = positions.iter().enumerate().map(stop).collect();

        let shift = (timeline.period / (2 * stops.len() as i64)).max(1).ilog2();
        let stop_before =
            |slice: i64| positions.partition_point(|&it| it <= slice << shift) as u32 - 1;
        let index = (0..=timeline.period >> shift).map(stop_before).collect();
        let turns = stops.iter().any(|stop| stop.rotation != Quat::IDENTITY);
        Some(Self { joint, turns, lap, stops, index, shift })
    }

    /// Returns the travel in a step from a settled position.
    #[inline(always)]
    pub(super) fn travel(&self, timeline: &Timeline, from: i64, step: i64) -> Rigid {
        let (laps, to) = split_laps(timeline.limited(from + step), timeline.period);
        let (start, mut end) = (self.at(from), self.at(to));
        if laps != 0 {
            end = self.after_laps(laps, end);
        }
        let moved = (end.1 - start.1).truncate();
        if !self.turns {
            return Rigid(Quat::IDENTITY, moved);
        }
        let back = to_unit(start.0).conjugate();
        Rigid(back * end.0, back * moved)
    }

    #[cold]
    fn after_laps(&self, laps: i64, (rotation, translation): (Quat, Vec4)) -> (Quat, Vec4) {
        if !self.turns {
            return (rotation, translation + self.lap.1.extend(0.0) * laps as f32);
        }
        let Rigid(turn, moved) = self.lap.repeated(laps);
        (turn * rotation, (turn * translation.truncate() + moved).extend(0.0))
    }

    /// The rotation is a little short of unit length.
    #[inline(always)]
    fn at(&self, position: i64) -> (Quat, Vec4) {
        let mut stop = self.index[(position >> self.shift) as usize] as usize;
        stop += usize::from(self.stops[stop + 1].position <= position);
        if self.stops[stop + 1].position <= position {
            stop = self.search(position);
        }
        let (from, to) = (&self.stops[stop], &self.stops[stop + 1]);
        let fraction = (position - from.position) as f32 * from.per_tick;
        (
            from.rotation + (to.rotation - from.rotation) * fraction,
            from.translation + (to.translation - from.translation) * fraction,
        )
    }

    #[cold]
    fn search(&self, position: i64) -> usize {
        self.stops.partition_point(|stop| stop.position <= position) - 1
    }
}

/// One step of Newton's method, which is enough between stops.
#[inline(always)]
fn to_unit(rotation: Quat) -> Quat {
    rotation * (1.5 - 0.5 * rotation.dot(rotation))
}

/// Returns the rising positions of the stops, given the times between which the travel is straight.
fn positions_of(times: &[f32], timeline: &Timeline) -> Vec<i64> {
    let mut positions: Vec<_> = times.iter().map(|&time| timeline.position_at(time)).collect();
    // A jump must take one tick, and be where the pose's `f32` time jumps too.
    for pair in times.windows(2).filter(|pair| pair[0].next_up() == pair[1]) {
        let mut before = timeline.position_at(pair[0]);
        let mut after =
            before + (timeline.position_at(pair[1]) - before).rem_euclid(timeline.period);
        while after - before > 1 {
            let middle = before.midpoint(after);
            *(if timeline.time_at(middle).1 == pair[0] { &mut before } else { &mut after }) =
                middle;
        }
        positions.extend([before, after].map(|it| timeline.settled(it)));
    }
    if timeline.wrap == Wrap::PingPong {
        positions.extend(positions.clone().iter().map(|it| timeline.period - it));
    } else if timeline.is_in_beats() {
        positions.extend((0..timeline.period / ONE).map(|beat| beat * ONE));
    }
    positions.extend([0, timeline.period]);
    positions.sort_unstable();
    positions.dedup();
    positions
}
