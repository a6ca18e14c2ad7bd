//! Reading packed keys for one joint.

use core::array;

use super::{Packed, QUICK_KINDS, Track};
use crate::animation::LANES;
use crate::animation::clip::track::{Moment, Part};
use crate::animation::clip::{Channel, Interpolation, Keys};
use crate::{Quat, Transform, Vec3};

pub(super) const SIGN: u32 = 1 << 31;

/// A range is one word. As a float it is the number at level 0, and its low half is the top half of the step.
pub(super) fn in_range(range: u32, level: f32) -> f32 {
    f32::from_bits(range) + f32::from_bits(range << 16) * level
}

pub(super) fn level(word: u32, mask: u32) -> f32 {
    (word & mask) as i32 as f32
}

/// Returns the least and the greatest level that a mask lets through.
pub(super) fn levels(mask: u32) -> [i32; 2] {
    [mask & SIGN, mask & !SIGN].map(|end| end as i32)
}

pub(super) fn unproject(point: Vec3) -> Quat {
    let factor = 2.0 / (point.dot(point) + 1.0);
    Quat::from_vec4((point * factor).extend(factor - 1.0))
}

/// Returns the weight of a key that has this `share` of a slerp, as a polynomial in twice the arc's cosine.
///
/// The exact weight is a series in `1 - cos(arc)`, and this is its first three terms. The packer counts
/// what the others would add as an error.
#[inline(always)]
pub(super) fn weight_terms(share: f32) -> [f32; 3] {
    let first = share * (1.0 - share * share) * (1.0 / 3.0);
    let second = first * (4.0 - share * share) * 0.1;
    [share + first + second, -0.5 * first - second, 0.25 * second]
}

/// Interpolates between two projected rotations. The result is up to 0.1% short of unit length.
fn between_points(from: Vec3, to: Vec3, fraction: f32) -> Quat {
    let factors = [from, to].map(|point| 2.0 / (point.dot(point) + 1.0));
    let twice_cosine = 2.0 - (to - from).dot(to - from) * factors[0] * factors[1];
    let weight = |[a, b, c]: [f32; 3]| a + twice_cosine.abs() * (twice_cosine.abs() * c + b);
    let [before, after] = [1.0 - fraction, fraction].map(weight_terms).map(weight);
    let after = if twice_cosine.is_sign_negative() { -after } else { after };
    let (a, b) = (factors[0] * before, factors[1] * after);
    Quat::from_vec4((from * a + to * b).extend((a + b) - (before + after)))
}

impl Packed {
    fn track_of(&self, joint: usize, part: Part) -> Option<&Track> {
        let (mut later, wanted) = (&self.tracks[..], ((joint / LANES) as u32, part));
        let track = (0..=QUICK_KINDS).find_map(|kind| {
            let count = self.quick_counts.get(kind).map_or(later.len(), |&it| it as usize);
            let tracks = later.split_off(..count)?;
            let index =
                tracks.binary_search_by_key(&wanted, |it| (it.format.group, it.format.part));
            Some(&tracks[index.ok()?])
        })?;
        (track.format.lanes >> (joint % LANES) & 1 == 1).then_some(track)
    }

    /// Returns whether it has the rotation of `joint`.
    pub(in crate::animation::clip) fn turns(&self, joint: usize) -> bool {
        self.track_of(joint, Part::Rotation).is_some()
    }

    /// Returns a joint's three numbers, each interpolated alone.
    fn point(&self, track: &Track, joint: usize, moment: Moment) -> Vec3 {
        Vec3::from(array::from_fn(|axis| {
            let [range, word] = track.places(axis).map(|place| place + joint % LANES);
            let level = |key| level(self.key(key)[word], track.format.mask(axis));
            let (from, to) = (level(moment.from), level(moment.to));
            in_range(self.words[range], from + (to - from) * moment.fraction)
        }))
    }

    /// Returns `others`, with the parts that it has for `joint` replaced. It leaves a rotation to be normalized.
    pub(in crate::animation::clip) fn sample(
        &self,
        joint: usize,
        time: f32,
        others: Transform,
    ) -> Transform {
        let moment = Moment::new(&self.times, time);
        let vector = |part| Some(self.point(self.track_of(joint, part)?, joint, moment));
        let rotation = self.track_of(joint, Part::Rotation).map(|track| {
            let key = |key| self.point(track, joint, Moment::at_key(key));
            between_points(key(moment.from), key(moment.to), moment.fraction)
        });
        Transform {
            translation: vector(Part::Translation).unwrap_or(others.translation),
            rotation: rotation.unwrap_or(others.rotation),
            scale: vector(Part::Scale).unwrap_or(others.scale),
        }
    }

    pub(in crate::animation::clip) fn channel(&self, joint: usize, part: Part) -> Option<Channel> {
        let track = self.track_of(joint, part)?;
        let points = (0..self.times.len()).map(|key| self.point(track, joint, Moment::at_key(key)));
        let keys = match part {
            Part::Translation => Keys::Translations(points.collect()),
            Part::Rotation => Keys::Rotations(points.map(unproject).collect()),
            _ => Keys::Scales(points.collect()),
        };
        Some(Channel::new(joint, Interpolation::Linear, self.times.to_vec(), keys))
    }
}
