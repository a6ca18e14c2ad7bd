//! A clip's travel as a table by position, which is many times as quick to read as its keys are to split.

use alloc::boxed::Box;
use alloc::vec::Vec;

use bytemuck::must_cast;

use super::timeline::{ONE, Timeline, split_laps};
use crate::animation::clip::Rigid;
use crate::{Clip, Quat, Vec4, Wrap, f32x8};

/// The travel up to each of some *stops*, between which it is taken to be straight. A step is the
/// difference of two readings, so errors do not add up.
#[derive(Clone)]
pub(super) struct Path {
    pub(super) joint: usize,
    pub(super) turns: bool,
    lap: Rigid,
    /// Of the stops, from 0 to the start of the next lap.
    positions: Box<[i64]>,
    /// For each stop but the last, its [`Reading`] and how that changes in a tick.
    lines: Box<[[Reading; 2]]>,
    /// For each slice of `1 << shift` positions, the last stop that is not after its start.
    index: Box<[u32]>,
    shift: u32,
}

/// A rotation and a translation, side by side. Between stops the rotation is a little short of unit length.
type Reading = f32x8;

#[inline(always)]
fn join(rotation: Quat, translation: Vec4) -> Reading {
    must_cast([rotation.to_vec4(), translation])
}

#[inline(always)]
fn parts(reading: Reading) -> (Quat, Vec4) {
    let [rotation, translation] = must_cast(reading);
    (Quat::from_vec4(rotation), translation)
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
        let read = |&position: &i64| {
            let (laps, time) = timeline.time_at(position);
            let Rigid(rotation, translation) = lap.repeated(laps).after(clip.travel_until(time));
            last = if rotation.dot(last) < 0.0 { -rotation } else { rotation };
            join(last, translation.extend(0.0))
        };
        let readings: Vec<_> = positions.iter().map(read).collect();
        let line = |stop: usize| {
            let ticks = (positions[stop + 1] - positions[stop]) as f32;
            [readings[stop], (readings[stop + 1] - readings[stop]) / f32x8::splat(ticks)]
        };

        let shift = (timeline.period / (2 * positions.len() as i64)).max(1).ilog2();
        let stop_before = |slice: i64| stop_at(&positions, slice << shift) as u32;
        Some(Self {
            joint,
            turns: readings.iter().any(|&it| parts(it).0 != Quat::IDENTITY),
            lap,
            lines: (0..positions.len() - 1).map(line).collect(),
            index: (0..=timeline.period >> shift).map(stop_before).collect(),
            positions: positions.into(),
            shift,
        })
    }

    /// Returns the turn and the move in a step from a settled position.
    #[inline(always)]
    pub(super) fn travel(&self, timeline: &Timeline, from: i64, step: i64) -> (Quat, Vec4) {
        let (laps, to) = split_laps(timeline.limited(from + step), timeline.period);
        let (start, mut end) = (self.at(from), self.at(to));
        if laps != 0 {
            end = self.after_laps(laps, end);
        }
        let moved = parts(end - start).1;
        if !self.turns {
            return (Quat::IDENTITY, moved);
        }
        // Two products are quicker than `back * moved`. They scale it by a square that is nearly 1.
        let (first, last) = (parts(start).0, parts(end).0);
        let (back, square) = (first.conjugate(), first.dot(first));
        (back * last, (back * Quat::from_vec4(moved) * first).to_vec4() * (2.0 - square))
    }

    #[cold]
    fn after_laps(&self, laps: i64, reading: Reading) -> Reading {
        let (rotation, translation) = parts(reading);
        if !self.turns {
            return join(rotation, translation + self.lap.1.extend(0.0) * laps as f32);
        }
        let Rigid(turn, moved) = self.lap.repeated(laps);
        join(turn * rotation, (turn * translation.truncate() + moved).extend(0.0))
    }

    #[inline(always)]
    fn at(&self, position: i64) -> Reading {
        let mut stop = self.index[(position >> self.shift) as usize] as usize;
        stop += usize::from(self.positions[stop + 1] <= position);
        if self.positions[stop + 1] <= position {
            stop = stop_at(&self.positions, position);
        }
        let [reading, slope] = self.lines[stop];
        reading + slope * f32x8::splat((position - self.positions[stop]) as f32)
    }
}

/// Returns the last stop that is not after a position.
#[cold]
fn stop_at(positions: &[i64], position: i64) -> usize {
    positions.partition_point(|&stop| stop <= position) - 1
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
