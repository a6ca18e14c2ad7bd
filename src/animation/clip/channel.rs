//! A clip's keys, in the form that they are given in.

use alloc::vec::Vec;

use bytemuck::{must_cast_slice, must_cast_slice_mut};

use super::track::Part;
use crate::animation::error::Cause;
use crate::animation::skeleton::to_unit;
use crate::{Quat, Transform, Vec3};

/// How a [`Channel`] goes from one key to the next, as glTF defines it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Interpolation {
    /// It keeps each key's value until the next key.
    Step,
    /// It goes at a steady rate. Rotations take the shorter arc.
    Linear,
    /// It follows a Hermite spline. Each key has three values: the slope that arrives, the value
    /// itself, and the slope that leaves. Slopes are per second.
    Cubic,
}

/// The values of a [`Channel`]'s keys, and what they animate.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Keys {
    /// The joint's local translation.
    Translations(Vec<Vec3>),
    /// Its local rotation. They need not be normalized.
    Rotations(Vec<Quat>),
    /// Its local scale.
    Scales(Vec<Vec3>),
    /// The weights of the morph targets of a mesh at the joint. Each value is a run of one for each target.
    #[cfg_attr(feature = "serde", serde(with = "crate::interop::serde::floats"))]
    MorphWeights(Vec<f32>),
}

/// The keys of one part of one joint: what a [`Clip`](crate::Clip) is made from.
#[doc(alias = "track", alias = "curve")]
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Channel {
    /// The joint that it animates.
    pub joint: usize,
    /// How it goes from key to key.
    pub interpolation: Interpolation,
    /// Each key's time, in seconds from 0. They must not fall. Where two are equal, the value jumps.
    #[cfg_attr(feature = "serde", serde(with = "crate::interop::serde::floats"))]
    pub times: Vec<f32>,
    /// A value for each time, or three for [`Interpolation::Cubic`].
    pub keys: Keys,
}

impl Interpolation {
    pub(super) const fn values_per_key(self) -> usize {
        if matches!(self, Self::Cubic) { 3 } else { 1 }
    }
}

impl Keys {
    pub(super) fn from_floats(part: Part, floats: Vec<f32>) -> Self {
        match part {
            Part::Translation => Self::Translations(bytemuck::cast_slice(&floats).to_vec()),
            Part::Rotation => Self::Rotations(bytemuck::cast_slice(&floats).to_vec()),
            Part::Scale => Self::Scales(bytemuck::cast_slice(&floats).to_vec()),
            Part::MorphWeights => Self::MorphWeights(floats),
        }
    }

    pub(super) fn part(&self) -> Part {
        match self {
            Self::Translations(_) => Part::Translation,
            Self::Rotations(_) => Part::Rotation,
            Self::Scales(_) => Part::Scale,
            Self::MorphWeights(_) => Part::MorphWeights,
        }
    }

    pub(super) fn floats(&self) -> &[f32] {
        match self {
            Self::Translations(values) | Self::Scales(values) => must_cast_slice(values),
            Self::Rotations(values) => must_cast_slice(values),
            Self::MorphWeights(values) => values,
        }
    }
}

impl Channel {
    /// Makes a channel. [`Clip::new`](crate::Clip::new) checks it.
    #[must_use]
    pub fn new(joint: usize, interpolation: Interpolation, times: Vec<f32>, keys: Keys) -> Self {
        Self { joint, interpolation, times, keys }
    }

    /// Returns the number of floats in a value.
    pub(super) fn components(&self) -> usize {
        self.keys.floats().len() / (self.times.len() * self.interpolation.values_per_key())
    }

    pub(super) fn check_times(times: &[f32]) -> Result<(), Cause> {
        if times.is_empty() {
            return Err(Cause::Other("it has no keys"));
        }
        if let Some(key) = times.iter().position(|time| !(0.0..f32::INFINITY).contains(time)) {
            return Err(Cause::Key(key, "has a time that is negative or not finite"));
        }
        if let Some(before) = times.windows(2).position(|pair| pair[0] > pair[1]) {
            return Err(Cause::Unsorted(before + 1));
        }
        Ok(())
    }

    /// Checks it, and normalizes its rotations.
    pub(super) fn prepare(&mut self, joint_count: usize) -> Result<(), Cause> {
        Cause::check_joint(self.joint, joint_count)?;
        Self::check_times(&self.times)?;

        let (floats, part) = (self.keys.floats(), self.keys.part());
        let (per_key, found) =
            (self.interpolation.values_per_key(), floats.len() / part.components());
        let needed = self.times.len() * per_key;
        if part != Part::MorphWeights || found == 0 {
            Cause::check_count("values", found, needed)?;
        } else if found % needed != 0 {
            return Err(Cause::NoMultiple { of: "weights", found, unit: needed });
        } else if found / needed > u16::MAX.into() {
            return Err(Cause::Other("it has more than 65,535 morph targets"));
        }
        if let Some(place) = floats.iter().position(|float| !float.is_finite()) {
            return Err(Cause::Key(place / (self.components() * per_key), "is not finite"));
        }

        // A spline is normalized once it has been sampled.
        if let (Keys::Rotations(rotations), 1) = (&mut self.keys, per_key) {
            for (key, rotation) in rotations.iter_mut().enumerate() {
                *rotation = to_unit(*rotation).ok_or(Cause::Key(key, "is a rotation of zero"))?;
            }
        }
        Ok(())
    }

    /// Turns each key into its difference from `reference`. Interpolating those gives the difference
    /// of what the keys gave.
    pub(super) fn subtract(&mut self, reference: Transform, morph_weight: impl Fn(usize) -> f32) {
        let (per_key, components) = (self.interpolation.values_per_key(), self.components());
        match &mut self.keys {
            // A shift changes no slope.
            Keys::Translations(values) => {
                let values = values.iter_mut().skip(per_key / 2).step_by(per_key);
                values.for_each(|value| *value -= reference.translation);
            }
            Keys::Rotations(values) => {
                values.iter_mut().for_each(|value| *value = reference.rotation.inverse() * *value);
            }
            Keys::Scales(values) => {
                let floats = must_cast_slice_mut::<_, f32>(values).iter_mut();
                floats
                    .zip(reference.scale.to_array().iter().cycle())
                    .for_each(|(it, by)| *it /= by);
            }
            Keys::MorphWeights(values) => {
                for value in values.chunks_mut(components).skip(per_key / 2).step_by(per_key) {
                    value
                        .iter_mut()
                        .enumerate()
                        .for_each(|(target, it)| *it -= morph_weight(target));
                }
            }
        }
    }
}
