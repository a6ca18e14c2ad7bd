//! A sampler's keys as plain numbers, and the edits that make them fit a clip.

use swathe::{Interpolation, Quat};

use crate::budget::{Budget, KEY_NUMBER};
use crate::error::Result;

#[derive(Clone)]
pub(crate) struct Curve {
    pub(crate) interpolation: Interpolation,
    pub(crate) times: Vec<f32>,
    /// Each key has a value of `width` numbers. A cubic key has a slope before it and one after it.
    pub(crate) numbers: Vec<f32>,
    pub(crate) width: usize,
}

impl Curve {
    pub(crate) fn is_cubic(&self) -> bool {
        self.interpolation == Interpolation::Cubic
    }

    pub(crate) fn numbers_per_key(&self) -> usize {
        self.width * if self.is_cubic() { 3 } else { 1 }
    }

    fn value(&self, key: usize) -> &[f32] {
        let slope = if self.is_cubic() { self.width } else { 0 };
        &self.numbers[key * self.numbers_per_key() + slope..][..self.width]
    }

    /// Returns one number's value and slope at `time`, which lies between the key `next` and the one before.
    fn sample(&self, next: usize, time: f32, number: usize) -> (f32, f32) {
        if next == 0 || next == self.times.len() || self.interpolation == Interpolation::Step {
            return (self.value(next.saturating_sub(1))[number], 0.0);
        }
        let [start, end, from, to] = [
            self.times[next - 1],
            self.times[next],
            self.value(next - 1)[number],
            self.value(next)[number],
        ]
        .map(f64::from);
        let (t, span) = ((f64::from(time) - start) / (end - start), end - start);
        let rate = (to - from) / span;
        // A Hermite spline is the straight line, plus a bend for how far each end's slope is from the line's.
        let [leaving, arriving] = match self.is_cubic() {
            true => [3 * next - 1, 3 * next]
                .map(|it| f64::from(self.numbers[it * self.width + number]) - rate),
            false => [0.0; 2],
        };
        let bend = span * t * (1.0 - t) * (leaving * (1.0 - t) - arriving * t);
        let slope = rate + leaving * (1.0 - t) * (1.0 - 3.0 * t) + arriving * t * (3.0 * t - 2.0);
        ((from * (1.0 - t) + to * t + bend) as f32, slope as f32)
    }

    /// Replaces the keys before 0 by one at 0, so that every time from 0 on keeps its value.
    pub(crate) fn start_at_zero(&mut self, is_rotation: bool) {
        let next = self.times.partition_point(|&time| time <= 0.0);
        let (mut value, slope): (Vec<_>, Vec<_>) =
            (0..self.width).map(|it| self.sample(next, 0.0, it)).unzip();
        if is_rotation && self.interpolation == Interpolation::Linear && next < self.times.len() {
            let [from, to] = [next - 1, next]
                .map(|key| bytemuck::cast_slice::<_, Quat>(self.value(key))[0].normalize());
            let t = self.times[next - 1] / (self.times[next - 1] - self.times[next]);
            value = from.slerp(to, t).to_array().into();
        }
        let key = if self.is_cubic() { [&slope[..], &value, &slope].concat() } else { value };
        self.numbers.splice(..next * key.len(), key);
        self.times.splice(..next, [0.0]);
    }

    /// Adds a key at `end` that holds the last value.
    pub(crate) fn hold_until(&mut self, end: f32) {
        let mut key = self.value(self.times.len() - 1).to_vec();
        if self.is_cubic() {
            let (flat, leaving) = (vec![0.0; self.width], self.numbers.len() - self.width);
            self.numbers[leaving..].fill(0.0);
            key = [&flat[..], &key, &flat].concat();
        }
        self.numbers.extend(key);
        self.times.push(end);
    }

    /// Makes one curve for all of a node's morph weights, from `curves` for single ones and `rest` for the others.
    ///
    /// It has a key wherever any of them has. Between those each is a cubic at most, so nothing is
    /// lost. Where one of them steps, it has two keys at the same time.
    pub(crate) fn merge(curves: &[(usize, Self)], rest: &[f32], budget: &Budget) -> Result<Self> {
        let mut times: Vec<f32> =
            curves.iter().flat_map(|(_, curve)| &curve.times).copied().collect();
        times.sort_by(f32::total_cmp);
        times.dedup();

        let is_cubic = curves.iter().any(|(_, curve)| curve.is_cubic());
        let interpolation = if is_cubic { Interpolation::Cubic } else { Interpolation::Linear };
        let mut merged =
            Self { interpolation, times: Vec::new(), numbers: Vec::new(), width: rest.len() };
        budget.spend(2.0 * times.len() as f64 * merged.numbers_per_key() as f64 * KEY_NUMBER)?;

        for time in times {
            let [(before, arriving), (after, leaving)] = [f32::lt, f32::le].map(|is_past| {
                let (mut values, mut slopes) = (rest.to_vec(), vec![0.0; rest.len()]);
                for (target, curve) in curves {
                    let next = curve.times.partition_point(|key| is_past(key, &time));
                    (values[*target], slopes[*target]) = curve.sample(next, time, 0);
                }
                (values, slopes)
            });
            for values in (before != after).then_some(&before).into_iter().chain([&after]) {
                merged.times.push(time);
                let key: &[&Vec<f32>] =
                    if is_cubic { &[&arriving, values, &leaving] } else { &[values] };
                merged.numbers.extend(key.iter().copied().flatten());
            }
        }
        Ok(merged)
    }
}
