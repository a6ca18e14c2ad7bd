//! The stored form of packed keys.
//!
//! They are one more kind of channel. A compact format cannot tell that a field is missing, so a new
//! field of the clip would keep older files from opening, where a new variant does not.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Format, Packed};
use crate::animation::LANES;
use crate::animation::clip::track::Part;
use crate::animation::clip::{Channel, Clip, Interpolation, Keys, MARGIN};
use crate::animation::error::{Cause, Place};
use crate::{AnimationError, Quat, Vec3};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Channel", expecting = "Channel")]
pub(crate) struct StoredChannel {
    joint: usize,
    interpolation: Interpolation,
    times: Vec<f32>,
    keys: StoredKeys,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Keys")]
enum StoredKeys {
    Translations(Vec<Vec3>),
    Rotations(Vec<Quat>),
    Scales(Vec<Vec3>),
    MorphWeights(Vec<f32>),
    Packed(PackedKeys),
}

#[derive(Serialize, Deserialize)]
struct PackedKeys {
    version: Version,
    tracks: Vec<Format>,
    /// The words, each with its low byte first.
    bytes: Vec<u8>,
}

/// It is checked as it is read, before the fields that another version may have changed.
#[derive(Serialize, Deserialize)]
#[serde(try_from = "u32")]
#[serde(into = "u32")]
#[derive(Clone)]
struct Version;

impl From<Version> for u32 {
    fn from(_: Version) -> Self {
        1
    }
}

impl TryFrom<u32> for Version {
    type Error = alloc::string::String;

    fn try_from(found: u32) -> Result<Self, Self::Error> {
        let known = u32::from(Self);
        (found == known).then_some(Self).ok_or_else(|| {
            alloc::format!(
                "the clip's packed keys are of version {found}, but only {known} can be read"
            )
        })
    }
}

impl Clip {
    pub(crate) fn stored_channels(&self) -> Vec<StoredChannel> {
        let plain = self.plain_channels().map(|Channel { joint, interpolation, times, keys }| {
            let keys = match keys {
                Keys::Translations(values) => StoredKeys::Translations(values),
                Keys::Rotations(values) => StoredKeys::Rotations(values),
                Keys::Scales(values) => StoredKeys::Scales(values),
                Keys::MorphWeights(values) => StoredKeys::MorphWeights(values),
            };
            StoredChannel { joint, interpolation, times, keys }
        });
        let packed = self.packed.iter().map(|Packed { times, tracks, words, .. }| {
            let words = words[MARGIN..words.len() - MARGIN].iter();
            let keys = StoredKeys::Packed(PackedKeys {
                version: Version,
                tracks: tracks.iter().map(|track| track.format).collect(),
                bytes: words.flat_map(|word| word.to_le_bytes()).collect(),
            });
            StoredChannel {
                joint: 0,
                interpolation: Interpolation::Linear,
                times: times.to_vec(),
                keys,
            }
        });
        plain.chain(packed).collect()
    }

    pub(crate) fn from_stored_channels(
        joint_count: usize,
        stored: Vec<StoredChannel>,
    ) -> Result<Self, AnimationError> {
        let (mut plain, mut packed) = (Vec::new(), None);
        for (index, StoredChannel { joint, interpolation, times, keys }) in
            stored.into_iter().enumerate()
        {
            let keys = match keys {
                _ if packed.is_some() => {
                    return Err(
                        Cause::Other("it follows the packed keys").at(Place::Channel(index))
                    );
                }
                StoredKeys::Translations(values) => Keys::Translations(values),
                StoredKeys::Rotations(values) => Keys::Rotations(values),
                StoredKeys::Scales(values) => Keys::Scales(values),
                StoredKeys::MorphWeights(values) => Keys::MorphWeights(values),
                StoredKeys::Packed(keys) => {
                    packed = Some((index, times, keys));
                    continue;
                }
            };
            plain.push(Channel { joint, interpolation, times, keys });
        }
        let clip = Self::from_channels(joint_count, plain)?;
        let Some((index, times, keys)) = packed else { return Ok(clip) };
        let packed = keys.check(&clip, times).map_err(|cause| cause.at(Place::Channel(index)))?;
        Ok(clip.with_packed(packed))
    }
}

impl PackedKeys {
    /// `clip` has the other channels.
    fn check(self, clip: &Clip, times: Vec<f32>) -> Result<Packed, Cause> {
        Channel::check_times(&times)?;
        let (mut words, mut parts) = (0_usize, BTreeSet::new());
        for &format in &self.tracks {
            if format.lanes == 0
                || format.group > u32::MAX / LANES as u32
                || format.part == Part::MorphWeights
                || !(1..=3).contains(&format.words)
            {
                return Err(Cause::Other("a packed track has no such format"));
            }
            if !parts.insert((format.group, format.part)) {
                return Err(Cause::Other("two packed tracks have the same part of a group"));
            }
            for joint in format.joints() {
                Cause::check_joint(joint, clip.joint_count)?;
                if clip.track_of(joint, format.part).is_some() {
                    return Err(Cause::Other(
                        "an earlier channel animates the same part of a joint",
                    ));
                }
            }
            let of_a_joint = times.len().saturating_mul(format.words.into()).saturating_add(3);
            words = words.saturating_add(of_a_joint.saturating_mul(format.width()));
        }
        if !self.tracks.is_sorted_by_key(|it| it.order()) {
            return Err(Cause::Other("its packed tracks are out of order"));
        }
        Cause::check_count("packed bytes", self.bytes.len(), words.saturating_mul(4))?;
        if u32::try_from(words + 2 * MARGIN).is_err() {
            return Err(Cause::Other("it has 2^32 packed words or more"));
        }
        let words = self.bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes);
        let packed = Packed::new(times, &self.tracks, words);
        packed
            .has_sound_ranges()
            .then_some(packed)
            .ok_or(Cause::Other("a packed range is too wide"))
    }
}
