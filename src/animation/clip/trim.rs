//! Cutting a stretch out of a clip.

use alloc::vec::Vec;
use core::ops::{Bound, RangeBounds};

use swathe_scalar::shared::between_keys;

use super::track::Part;
use super::{Channel, Clip, Interpolation, Keys};
use crate::animation::error::{Cause, Place};
use crate::{AnimationError, Quat, math};

impl Clip {
    /// Returns the part of it between two times, as a clip that starts at 0 and wraps as this one does.
    /// It plays as this one does there, root motion included. An end past the duration is the duration.
    ///
    /// ```
    /// # use swathe::*;
    /// # let lift = Skeleton::new([None], [Transform::IDENTITY])?;
    /// let heights = Keys::Translations(vec![Vec3::ZERO, Vec3::Y * 8.0]);
    /// let late = Clip::new(&lift, [Channel::new(0, Interpolation::Linear, vec![0.25, 1.25], heights)])?;
    /// let prompt = late.trimmed(late.first_key_time()..)?;
    /// assert_eq!(prompt.duration(), 1.0);
    /// assert_eq!(prompt.sample(0, 0.25, Transform::IDENTITY).translation.y, 2.0);
    /// # Ok::<(), AnimationError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the start is negative, or after the end or the duration, or if either is NaN.
    #[doc(alias = "subclip", alias = "slice", alias = "crop")]
    pub fn trimmed(&self, times: impl RangeBounds<f32>) -> Result<Self, AnimationError> {
        let time = |bound: Bound<&f32>, open| match bound {
            Bound::Included(&time) | Bound::Excluded(&time) => time,
            Bound::Unbounded => open,
        };
        self.between(time(times.start_bound(), 0.0), time(times.end_bound(), self.duration))
    }

    /// Returns the time of the earliest key of the channels that have more than one, or else 0.
    ///
    /// Exporters often put it a frame after 0, and a loop then pauses in every lap. Trim the clip from here.
    /// Do so before packing it, which gives it new keys from 0 on.
    #[must_use]
    pub fn first_key_time(&self) -> f32 {
        let moving = self.channels().filter(|channel| channel.times.len() > 1);
        moving.map(|channel| channel.times[0]).reduce(math::min).unwrap_or(0.0)
    }

    fn between(&self, start: f32, end: f32) -> Result<Self, AnimationError> {
        if !(0.0 <= start && start <= end && start <= self.duration) {
            let flaw = "a trim must start within the clip, and not after its own end";
            return Err(Cause::Other(flaw).at(Place::Whole));
        }
        let end = math::min(end, self.duration);
        let channels = self.channels().map(|channel| channel.trimmed(start, end));
        self.restarted(start, channels.collect())
    }
}

impl Channel {
    /// Keeps the keys after `start` and up to `end`, and puts a key at each of the two.
    fn trimmed(&self, start: f32, end: f32) -> Self {
        let (size, after) = (self.key_size(), |time| self.times.partition_point(|&it| it <= time));
        let inner = after(start)..after(end);
        let (mut times, mut floats) = (alloc::vec![start], self.key_at(start));
        times.extend(&self.times[inner.clone()]);
        floats.extend(&self.keys.floats()[inner.start * size..inner.end * size]);
        if times.last() != Some(&end) {
            times.push(end);
            floats.extend(self.key_at(end));
        }
        // The slopes beyond a spline's ends did nothing, and must not bend the stretches that it held.
        if self.interpolation == Interpolation::Cubic && !inner.is_empty() {
            if inner.start == 0 {
                floats[size..][..size / 3].fill(0.0);
            }
            if inner.end == self.times.len() {
                floats[(inner.len() + 1) * size - size / 3..][..size / 3].fill(0.0);
            }
        }
        times.iter_mut().for_each(|time| *time -= start);
        Self::new(
            self.joint,
            self.interpolation,
            times,
            Keys::from_floats(self.keys.part(), floats),
        )
    }

    /// Returns the number of floats in a key.
    fn key_size(&self) -> usize {
        self.components() * self.interpolation.values_per_key()
    }

    /// Returns the floats of a key that could be put at `time` without changing anything.
    fn key_at(&self, time: f32) -> Vec<f32> {
        let (size, next) = (self.key_size(), self.times.partition_point(|&it| it <= time));
        let (from, to) = (next.saturating_sub(1), next.min(self.times.len() - 1));
        let [a, b] = [from, to].map(|key| &self.keys.floats()[key * size..][..size]);
        let span = self.times[to] - self.times[from];
        let t = if from == to { 0.0 } else { (time - self.times[from]) / span };
        match self.interpolation {
            Interpolation::Step => a.into(),
            Interpolation::Linear if self.keys.part() == Part::Rotation => {
                let [a, b] = [a, b].map(|it| Quat::from_xyzw(it[0], it[1], it[2], it[3]));
                between_keys(a, b, t).to_array().into()
            }
            Interpolation::Linear => a.iter().zip(b).map(|(&a, &b)| math::lerp(a, b, t)).collect(),
            Interpolation::Cubic => {
                let count = size / 3;
                let point = |it: usize| match from == to {
                    true => (a[count + it], 0.0),
                    false => {
                        hermite([a[count + it], b[count + it]], [a[2 * count + it], b[it]], span, t)
                    }
                };
                let (values, slopes): (Vec<f32>, Vec<f32>) = (0..count).map(point).unzip();
                [&slopes[..], &values, &slopes].concat()
            }
        }
    }
}

/// Returns the value and the slope at the fraction `t` of a span of a spline.
fn hermite([from, to]: [f32; 2], [leaving, arriving]: [f32; 2], span: f32, t: f32) -> (f32, f32) {
    let (eased, rest) = (t * t * (3.0 - 2.0 * t), 1.0 - t);
    let value = math::lerp(from, to, eased) + span * t * rest * (leaving * rest - arriving * t);
    let bends = leaving * rest * (1.0 - 3.0 * t) + arriving * t * (3.0 * t - 2.0);
    (value, 6.0 * t * rest * (to - from) / span + bends)
}
