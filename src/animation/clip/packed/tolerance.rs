//! How far packing may move the skin, and what an error in each channel costs of that.
//!
//! An error in a joint's rotation moves no point further than the angle times the longest that the
//! joint's limb can be. That length is the channel's *lever*. A point strays by no more than the sum of
//! such products from its joint up, whatever the pose. So the bound also serves where clips are layered.

use alloc::vec::Vec;

use crate::animation::clip::track::Part;
use crate::animation::clip::{Channel, Interpolation};
use crate::animation::error::{Cause, Place};
use crate::{Aabb, Affine3, AnimationError, Skeleton, Vec3, math};

/// These are shares of the rig's size: the default distance, and how far the skin is taken to be from a
/// joint, without boxes and with them.
const INVISIBLE: f32 = 1.0 / 2000.0;
const THICK_SKIN: f32 = 1.0 / 5.0;
const THIN_SKIN: f32 = 1.0 / 20.0;

/// Errors are measured at keys. Two arcs of up to a quarter turn are at most 8.3% further apart between
/// their ends than at them.
const AT_KEYS: f32 = 0.9;

/// How far [`Clip::packed`](crate::Clip::packed) may move any point of a character's skin, in model space.
///
/// The default is 1/2000 of the size of the rig at rest, which is under a millimetre on a person. That size
/// is the diagonal of the box around the joints at rest, with their [skin](Self::for_skin) if it is given, or 1
/// if that is zero. The default counts only the joints that the clip has channels for, and those below them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tolerance<'a> {
    distance: Option<f32>,
    joint_boxes: Option<&'a [Aabb]>,
}

impl<'a> Tolerance<'a> {
    /// Allows an error of `distance`, in the model's units.
    #[must_use]
    pub fn new(distance: f32) -> Self {
        Self { distance: Some(distance), joint_boxes: None }
    }

    /// Says where the skin is, with a box for each joint as [`Skin::enclose`](crate::Skin::enclose) gives them.
    ///
    /// Without boxes, the skin is all that lies within a fifth of the rig's size from a joint, or within
    /// the length of that joint's bone.
    #[must_use]
    pub fn for_skin(self, joint_boxes: &'a [Aabb]) -> Self {
        Self { joint_boxes: Some(joint_boxes), ..self }
    }

    fn check(self, joint_count: usize) -> Result<(), AnimationError> {
        if self.distance.is_some_and(|it| !(it > 0.0 && it.is_finite())) {
            return Err(Cause::Other("the tolerance must be positive and finite").at(Place::Whole));
        }
        let Some(boxes) = self.joint_boxes else { return Ok(()) };
        Cause::check_count("boxes", boxes.len(), joint_count).map_err(|it| it.at(Place::Whole))?;
        let is_sound = |it: &Aabb| it.is_empty() || it.min.is_finite() && it.max.is_finite();
        let unsound = boxes.iter().position(|it| !is_sound(it));
        unsound.map_or(Ok(()), |joint| Err(Cause::NotFinite("box").at(Place::Joint(joint))))
    }
}

pub(super) struct Budget<'a> {
    pub(super) skeleton: &'a Skeleton,
    /// What the errors from any joint up may add up to.
    pub(super) total: f32,
    /// An equal share of that for each channel of the longest such line.
    pub(super) share: f32,
    /// For each joint, those of its translation, rotation and scale.
    levers: Vec<[f32; 3]>,
}

impl<'a> Budget<'a> {
    pub(super) fn new(
        skeleton: &'a Skeleton,
        channels: &[Channel],
        tolerance: Tolerance<'_>,
    ) -> Result<Self, AnimationError> {
        tolerance.check(skeleton.len())?;
        let (rest, boxes) = (skeleton.rest_pose(), tolerance.joint_boxes);
        // The rest pose counts too, since the clip may be a difference to add to it.
        let mut lengths = Vec::from_iter(rest.iter().map(|it| it.translation.length()));
        let mut scales = Vec::from_iter(rest.iter().map(|it| it.scale.abs().max_element()));
        let rest_scales = skeleton.inherited(1.0, |above, joint| above * scales[joint]);
        let mut counts = alloc::vec![0.0; skeleton.len()];
        for channel in channels {
            let (joint, part) = (channel.joint, channel.keys.part());
            match part {
                Part::Translation => lengths[joint] = math::max(lengths[joint], greatest(channel)),
                Part::Scale => scales[joint] = math::max(scales[joint], greatest(channel)),
                Part::Rotation => {}
                Part::MorphWeights => continue,
            }
            counts[joint] += 1.0;
        }
        let counts = skeleton.inherited(0.0, |above, joint| above + counts[joint]);
        let model_scales =
            skeleton.inherited([1.0; 2], |[_, above], it| [above, above * scales[it]]);

        // Joints that the clip leaves alone may be a whole scene, so they do not loosen the default.
        let size = size_of_rig(skeleton, boxes, |_| true).unwrap_or(1.0);
        let moved_size = size_of_rig(skeleton, boxes, |joint| counts[joint] > 0.0).unwrap_or(size);
        let total = tolerance.distance.unwrap_or(INVISIBLE * moved_size) * AT_KEYS;

        let skin = |joint: usize| {
            let scale =
                [rest_scales[joint], model_scales[joint][1]].into_iter().find(|&it| it > 0.0);
            let size = size / scale.unwrap_or(1.0);
            let bone = rest[joint].inverse_transform_vector(rest[joint].translation).length();
            match boxes.map(|boxes| boxes[joint]) {
                None => math::max(THICK_SKIN * size, math::min(bone, size)),
                Some(it) if it.is_empty() => THIN_SKIN * size,
                Some(it) => math::max(THIN_SKIN * size, it.min.abs().max(it.max.abs()).length()),
            }
        };
        let mut reaches = Vec::from_iter((0..skeleton.len()).map(skin));
        for [joint, parent] in skeleton.steps.iter().rev().map(|it| it.map(|it| it as usize)) {
            let through = lengths[joint] + scales[joint] * reaches[joint];
            reaches[parent] = math::max(reaches[parent], through);
        }
        let levers = |(&[above, own], reach): (&[f32; 2], f32)| [above, own * reach, above * reach];
        Ok(Self {
            skeleton,
            total,
            share: total / counts.into_iter().fold(1.0, math::max),
            levers: model_scales.iter().zip(reaches).map(levers).collect(),
        })
    }

    pub(super) fn lever(&self, joint: usize, part: Part) -> f32 {
        self.levers[joint][part as usize]
    }

    /// Returns each joint's error together with those of its ancestors.
    pub(super) fn summed(&self, errors: &[f32]) -> Vec<f32> {
        self.skeleton.inherited(0.0, |above, joint| above + errors[joint])
    }
}

/// Returns the diagonal of the box around some joints at rest, unless that is zero.
fn size_of_rig(
    skeleton: &Skeleton,
    boxes: Option<&[Aabb]>,
    is_wanted: impl Fn(usize) -> bool,
) -> Option<f32> {
    let rest = skeleton.rest_pose();
    let joints = skeleton.inherited(Affine3::IDENTITY, |above, it| above * rest[it].to_affine3());
    let all =
        (0..joints.len()).filter(|&joint| is_wanted(joint)).fold(Aabb::EMPTY, |all, joint| {
            let (own, place) =
                (boxes.map_or(Aabb::EMPTY, |it| it[joint]), joints[joint].translation);
            all.union(joints[joint].transform_aabb(own)).union(Aabb::new(place, place))
        });
    Some(all.size().length()).filter(|&size| !all.is_empty() && size > 0.0 && size.is_finite())
}

/// Returns no less than the greatest length of a translation, or the greatest factor of a scale.
fn greatest(channel: &Channel) -> f32 {
    /// How far a cubic's two slopes together can carry it past its values, for each second of its span.
    const OVERSHOOT: f32 = 0.25;
    let size = |value: &Vec3| match channel.keys.part() {
        Part::Scale => value.abs().max_element(),
        _ => value.length(),
    };
    let values: &[Vec3] = bytemuck::cast_slice(channel.keys.floats());
    if channel.interpolation != Interpolation::Cubic {
        return values.iter().map(size).fold(0.0, math::max);
    }
    let keys = values.as_chunks::<3>().0;
    let spans = keys.windows(2).zip(channel.times.windows(2)).map(|(keys, times)| {
        let slope = math::max(size(&keys[0][2]), size(&keys[1][0]));
        math::max(size(&keys[0][1]), size(&keys[1][1])) + OVERSHOOT * (times[1] - times[0]) * slope
    });
    spans.fold(size(&keys[0][1]), math::max)
}
