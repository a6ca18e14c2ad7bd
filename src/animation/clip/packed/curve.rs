//! A channel of any kind, as straight pieces.

use alloc::vec::Vec;

use swathe_scalar::shared::between_keys;

use super::tolerance::Budget;
use crate::animation::clip::track::{Moment, Part};
use crate::animation::clip::{Channel, Clip, Interpolation, Keys};
use crate::{Quat, Transform, Vec4, math};

/// Making a cubic straight may cost this much of a channel's share. So may holding it still, or an uneven pace.
const LEEWAY: f32 = 0.15;
/// Sampling rounds by no more than this share of a value.
const ROUNDING: f32 = 4e-7;
/// The dot products of rotations that are a quarter turn apart, and of those a little nearer.
const QUARTER_TURN: f32 = core::f32::consts::FRAC_1_SQRT_2;
const WIDEST_PIECE: f32 = 0.72;
/// The most pieces for one span of a cubic.
const MOST_PIECES: usize = 4096;

type Knot = (f32, Vec4);

pub(super) struct Curve {
    pub(super) joint: usize,
    pub(super) part: Part,
    pub(super) lever: f32,
    /// How far the skin may be from where the channel has it.
    pub(super) error: f32,
    /// Where two are equal, it jumps.
    pub(super) times: Vec<f32>,
    values: Vec<Vec4>,
}

impl Curve {
    /// Returns `None` if the channel bends too sharply for the budget.
    pub(super) fn new(clip: &Clip, channel: &Channel, budget: &Budget<'_>) -> Option<Self> {
        let (joint, part) = (channel.joint, channel.keys.part());
        let (lever, leeway) = (budget.lever(joint, part), LEEWAY * budget.share);
        let mut curve =
            Self { joint, part, lever, error: 0.0, times: Vec::new(), values: Vec::new() };
        let per_key = channel.interpolation.values_per_key();
        let values = channel.keys.floats().chunks(part.components()).skip(per_key / 2);
        for (&time, floats) in channel.times.iter().zip(values.step_by(per_key)) {
            let mut value =
                Vec4::new(floats[0], floats[1], floats[2], *floats.get(3).unwrap_or(&0.0));
            if part == Part::Rotation {
                value = Quat::from_vec4(value).normalize().to_vec4();
            }
            match (channel.interpolation, curve.values.last()) {
                (Interpolation::Step, Some(&last)) if last == value => {}
                (Interpolation::Step, Some(&last)) => curve.extend([(time, last), (time, value)]),
                (_, None) => curve.extend([(time, value)]),
                (kind, _) => curve.follow(clip, (time, value), kind, leeway)?,
            }
        }

        let first = curve.values[0];
        let sway = curve.values.iter().map(|&it| curve.distance(first, it)).fold(0.0, math::max);
        if sway <= leeway {
            curve.error += sway;
            curve.times.truncate(1);
            curve.values.truncate(1);
        } else {
            let size = curve.values.iter().map(|it| it.length()).fold(0.0, math::max);
            curve.error += ROUNDING * size * lever;
        }
        Some(curve)
    }

    fn extend(&mut self, knots: impl IntoIterator<Item = Knot>) {
        for (time, value) in knots {
            self.times.push(time);
            self.values.push(value);
        }
    }

    /// Adds knots up to `end`, halving each piece that turns too far, or would stray by over `leeway`.
    fn follow(&mut self, clip: &Clip, end: Knot, kind: Interpolation, leeway: f32) -> Option<()> {
        /// A cubic strays from its chord by under this times the most that it does at the quarters.
        const BETWEEN_QUARTERS: f32 = 1.15;
        let (joint, part, first) = (self.joint, self.part, self.times.len());
        let exact = |time| {
            let Transform { translation, rotation, scale } =
                clip.keyed(joint, time, Transform::IDENTITY);
            match part {
                Part::Translation => translation.extend(0.0),
                Part::Rotation => rotation.normalize().to_vec4(),
                _ => scale.extend(0.0),
            }
        };
        let (mut to, mut later) = (end, Vec::new());
        while self.times.len() - first < MOST_PIECES {
            let from = (*self.times.last()?, *self.values.last()?);
            let inside = |share| {
                Some(math::lerp(from.0, to.0, share)).filter(|&time| from.0 < time && time < to.0)
            };
            let stray = |time| self.distance(self.on_chord(from, to, time), exact(time));
            let quarters = [0.25, 0.5, 0.75].into_iter().filter(|_| kind == Interpolation::Cubic);
            let error =
                quarters.filter_map(inside).map(stray).fold(0.0, math::max) * BETWEEN_QUARTERS;
            let rounding = 2.0 * ROUNDING * to.1.length() * self.lever;
            let is_wide = part == Part::Rotation && from.1.dot(to.1).abs() < WIDEST_PIECE;
            let worst = math::max(error, self.pace_error(from.1, to.1));
            match inside(0.5) {
                Some(half) if is_wide || worst > leeway + rounding => {
                    later.push(to);
                    to = (half, exact(half));
                }
                _ => {
                    self.error = math::max(self.error, error);
                    self.extend([to]);
                    let Some(next) = later.pop() else { return Some(()) };
                    to = next;
                }
            }
        }
        None
    }

    /// Returns its one key, if it stays still.
    pub(super) fn as_constant(&self) -> Option<Channel> {
        let [value] = self.values[..] else { return None };
        let keys = Keys::from_floats(self.part, value.to_array()[..self.part.components()].into());
        Some(Channel::new(self.joint, Interpolation::Linear, alloc::vec![0.0], keys))
    }

    /// Returns how far the skin may move if one value is taken for another.
    pub(super) fn distance(&self, a: Vec4, b: Vec4) -> f32 {
        self.lever
            * match self.part {
                Part::Translation => a.distance(b),
                Part::Rotation => 2.0 * math::min(a.distance(b), a.distance(-b)),
                _ => (a - b).abs().max_element(),
            }
    }

    /// Returns how far the skin may stray because packed rotations do not turn at quite an even pace.
    fn pace_error(&self, from: Vec4, to: Vec4) -> f32 {
        /// Up to a quarter turn, the angle is out by less than this times the versine to the power of 3.5.
        const LAG: f32 = 0.019;
        if self.part != Part::Rotation {
            return 0.0;
        }
        let versine = math::max(1.0 - from.dot(to).abs(), 0.0);
        self.lever * LAG * versine * versine * versine * math::sqrt(versine)
    }

    fn between(&self, from: Vec4, to: Vec4, fraction: f32) -> Vec4 {
        match self.part {
            Part::Rotation => {
                between_keys(Quat::from_vec4(from), Quat::from_vec4(to), fraction).to_vec4()
            }
            _ => from + (to - from) * fraction,
        }
    }

    fn on_chord(&self, from: Knot, to: Knot, time: f32) -> Vec4 {
        self.between(from.1, to.1, (time - from.0) / (to.0 - from.0))
    }

    /// Returns its value at `time`, after any jump.
    pub(super) fn leaving(&self, time: f32) -> Vec4 {
        let Moment { from, to, fraction, .. } = Moment::new(&self.times, time);
        self.between(self.values[from], self.values[to], fraction)
    }

    /// Returns its value at `time`, before any jump.
    pub(super) fn arriving(&self, time: f32) -> Vec4 {
        let knot = self.times.partition_point(|&it| it < time);
        if self.times.get(knot) == Some(&time) { self.values[knot] } else { self.leaving(time) }
    }

    /// Iterates over the times at which it jumps.
    pub(super) fn jumps(&self) -> impl Iterator<Item = f32> {
        let pairs = self.times.windows(2).zip(self.values.windows(2));
        pairs
            .filter(|(times, values)| times[0] == times[1] && values[0] != values[1])
            .map(|it| it.0[0])
    }

    /// Returns what it costs to go straight from one time to another, with no jump between them.
    pub(super) fn shortcut_error(&self, start: f32, end: f32) -> f32 {
        let (from, to) = ((start, self.leaving(start)), (end, self.arriving(end)));
        if start.next_up() >= end {
            return 0.0;
        } else if self.part == Part::Rotation && from.1.dot(to.1).abs() < QUARTER_TURN {
            return f32::INFINITY;
        }
        let knots = self.times.iter().zip(&self.values);
        let inside = knots.skip(self.times.partition_point(|&it| it <= start));
        let stray = |(&time, &value)| self.distance(self.on_chord(from, to, time), value);
        let furthest = inside.take_while(|knot| *knot.0 < end).map(stray).fold(0.0, math::max);
        furthest + self.pace_error(from.1, to.1)
    }
}
