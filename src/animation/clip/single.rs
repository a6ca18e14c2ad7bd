//! Sampling one joint.

use core::array;

use swathe_scalar::shared::between_keys;

use super::track::{Moment, Part, Track};
use super::{Clip, Interpolation};
use crate::checks::check_index;
use crate::{Quat, Transform, Vec3, math};

impl Clip {
    /// Returns one joint's local transform at `time`. Each part with no channel is that of `rest`.
    /// A time of NaN counts as 0.
    ///
    /// For whole poses, an [`Animator`](crate::Animator) is many times as fast.
    ///
    /// # Panics
    ///
    /// If there is no such joint.
    #[doc(alias = "evaluate", alias = "SampleAnimation")]
    #[must_use]
    #[track_caller]
    pub fn sample(&self, joint: usize, time: f32, rest: Transform) -> Transform {
        check_index(joint, self.joint_count);
        let rough = self.sample_roughly(joint, time, rest);
        match &self.packed {
            Some(packed) if packed.turns(joint) => {
                Transform { rotation: rough.rotation.normalize(), ..rough }
            }
            _ => rough,
        }
    }

    /// [`sample`](Self::sample) for an average, which normalizes the rotation itself.
    pub(in crate::animation) fn sample_roughly(
        &self,
        joint: usize,
        time: f32,
        rest: Transform,
    ) -> Transform {
        let time = self.wrapped(time);
        let keyed = self.keyed(joint, time, rest);
        self.root
            .as_ref()
            .filter(|root| root.joint() == joint)
            .map_or(keyed, |root| root.in_place(keyed, time))
    }

    /// Returns just what the keys give, at a time that is wrapped already.
    pub(super) fn keyed(&self, joint: usize, time: f32, rest: Transform) -> Transform {
        let of = |part| {
            let track = self.track_of(joint, part)?;
            Some((
                track,
                joint - track.joint as usize,
                Moment::new(self.times_of(track.timeline), time),
            ))
        };
        let vector = |(track, lane, moment)| Vec3::from(self.value(track, lane, moment));
        let rotation = |(track, lane, moment): (&Track, usize, Moment)| {
            let key = |index| Quat::from_array(self.key(track, lane, index));
            match track.interpolation {
                Interpolation::Step => key(moment.from),
                Interpolation::Linear => {
                    between_keys(key(moment.from), key(moment.to), moment.fraction)
                }
                Interpolation::Cubic => {
                    Quat::from_array(self.value(track, lane, moment)).normalize()
                }
            }
        };
        let plain = Transform {
            translation: of(Part::Translation).map_or(rest.translation, vector),
            rotation: of(Part::Rotation).map_or(rest.rotation, rotation),
            scale: of(Part::Scale).map_or(rest.scale, vector),
        };
        self.packed.as_ref().map_or(plain, |packed| packed.sample(joint, time, plain))
    }

    /// Returns the weight of one morph target at `joint`, if a channel animates it.
    pub(in crate::animation) fn morph_weight(
        &self,
        joint: usize,
        target: usize,
        time: f32,
    ) -> Option<f32> {
        let track =
            self.track_of(joint, Part::MorphWeights).filter(|it| target < it.width.into())?;
        let moment = Moment::new(self.times_of(track.timeline), self.wrapped(time));
        Some(self.value::<1>(track, target, moment)[0])
    }

    /// Interpolates each component alone.
    fn value<const N: usize>(&self, track: &Track, lane: usize, moment: Moment) -> [f32; N] {
        let key = |index| self.key::<N>(track, lane, index);
        match track.interpolation {
            Interpolation::Step => key(moment.from),
            Interpolation::Linear => {
                let (from, to) = (key(moment.from), key(moment.to));
                array::from_fn(|axis| math::lerp(from[axis], to[axis], moment.fraction))
            }
            Interpolation::Cubic => {
                moment.cubic_terms().iter().fold([0.0; N], |sum, &(index, weight)| {
                    let term = key(index);
                    array::from_fn(|axis| sum[axis] + term[axis] * weight)
                })
            }
        }
    }

    pub(super) fn key<const N: usize>(&self, track: &Track, lane: usize, index: usize) -> [f32; N] {
        array::from_fn(|axis| {
            self.floats[track.place(index, N) + axis * usize::from(track.width) + lane]
        })
    }
}
