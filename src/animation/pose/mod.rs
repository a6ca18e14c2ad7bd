//! The layers that a pose is made of, and how they are blended.

mod groups;
mod morph;

use arrayvec::ArrayVec;
pub(super) use groups::{Blend, load_group};
use swathe_scalar::shared::{Mix, add_difference};

use crate::{Clip, Skeleton, Transform, math};

/// One ingredient of a character's pose: a clip at a time, or a pose that you have already.
///
/// Layers are blended joint by joint. First the plain ones are averaged by their weights, in which
/// their order plays no part. Where the weights add up to less than 1, the rest pose makes up the
/// remainder. Then each [`overriding`](Self::overriding) or [`additive`](Self::additive) layer changes
/// the result, in its turn.
///
/// ```
/// # use swathe::{Clip, PoseLayer, Skeleton, Transform};
/// # let skeleton = Skeleton::new([None, Some(0)], [Transform::IDENTITY; 2])?;
/// # let [walk, run, wave, breathe] = [(); 4].map(|()| Clip::new(&skeleton, []).unwrap());
/// # let (time, pace, arm) = (0.0, 0.25, skeleton.subtree_mask(1));
/// let layers = [
///     PoseLayer::new(&walk, time).weighted(1.0 - pace),
///     PoseLayer::new(&run, time).weighted(pace),
///     PoseLayer::new(&wave, time).masked(&arm).overriding(),
///     PoseLayer::new(&breathe, time).additive(),
/// ];
/// # Ok::<(), swathe::AnimationError>(())
/// ```
#[doc(alias = "blend", alias = "cross-fade", alias = "AnimationMixerPlayable")]
#[derive(Clone, Copy, Debug)]
pub struct PoseLayer<'a> {
    source: Source<'a>,
    weight: f32,
    mask: Option<&'a [f32]>,
    mode: Mode,
}

#[derive(Clone, Copy, Debug)]
enum Source<'a> {
    Clip(&'a Clip, f32),
    Pose(&'a [Transform]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Averaged,
    Overriding,
    Additive,
}

/// No sum of weights up to this overflows.
const HEAVIEST: f32 = 1e6;

/// Holds a weight within `0..=HEAVIEST`. NaN gives 0.
#[inline(always)]
fn usable(weight: f32) -> f32 {
    math::min(math::max(weight, 0.0), HEAVIEST)
}

impl<'a> PoseLayer<'a> {
    /// Plays `clip` at `time`, with a weight of 1.
    #[inline]
    #[must_use]
    pub fn new(clip: &'a Clip, time: f32) -> Self {
        Self { source: Source::Clip(clip, time), weight: 1.0, mask: None, mode: Mode::Averaged }
    }

    /// Takes a local transform for each joint, such as a ragdoll's, or a pose that IK has changed.
    #[inline]
    #[must_use]
    pub fn from_pose(pose: &'a [Transform]) -> Self {
        Self { source: Source::Pose(pose), weight: 1.0, mask: None, mode: Mode::Averaged }
    }

    /// Sets the weight. A layer whose weight is zero, negative or NaN is skipped, and costs nothing.
    #[inline]
    #[must_use]
    pub fn weighted(self, weight: f32) -> Self {
        Self { weight: usable(weight), ..self }
    }

    /// Multiplies the weight by a number for each joint, such as a [`Skeleton::subtree_mask`].
    #[inline]
    #[must_use]
    pub fn masked(self, mask: &'a [f32]) -> Self {
        Self { mask: Some(mask), ..self }
    }

    /// Makes it take the place of the layers below, by [`Transform::lerp`]: wholly at a weight of 1 or more.
    #[inline]
    #[must_use]
    pub fn overriding(self) -> Self {
        Self { mode: Mode::Overriding, ..self }
    }

    /// Makes it a difference to add to the layers below: see [`Clip::relative_to`].
    ///
    /// Translations add, scales multiply, and a rotation becomes `below * difference`. The weight
    /// says how much of the difference, and may be more than 1. A part with no channel adds nothing.
    #[inline]
    #[must_use]
    pub fn additive(self) -> Self {
        Self { mode: Mode::Additive, ..self }
    }

    #[inline]
    #[track_caller]
    pub(super) fn check(&self, operation: &str, skeleton: &Skeleton) {
        match self.source {
            Source::Clip(clip, _) => skeleton.check_list(operation, "clip", clip.joint_count()),
            Source::Pose(pose) => skeleton.check_list(operation, "pose", pose.len()),
        }
        if let Some(mask) = self.mask {
            skeleton.check_list(operation, "mask", mask.len());
        }
    }

    /// Returns the clip that it plays and the time, unless it has no weight.
    #[inline]
    fn clip(&self) -> Option<(&'a Clip, f32)> {
        match self.source {
            Source::Clip(clip, time) if self.weight > 0.0 => Some((clip, time)),
            _ => None,
        }
    }

    /// Returns its weight at a joint, unless that is zero.
    fn weight_at(&self, joint: usize) -> Option<f32> {
        let weight = self.mask.map_or(self.weight, |mask| usable(mask[joint] * self.weight));
        (weight > 0.0).then_some(weight)
    }

    fn sample(&self, joint: usize, rest: Transform) -> Transform {
        match self.source {
            Source::Clip(clip, time) if self.mode == Mode::Averaged => {
                clip.sample_roughly(joint, time, rest)
            }
            Source::Clip(clip, time) => clip.sample(joint, time, rest),
            Source::Pose(pose) => pose[joint],
        }
    }
}

impl Skeleton {
    /// Returns one joint's local transform under `layers`, with the bits that an
    /// [`Animator`](crate::Animator) gives it.
    ///
    /// # Panics
    ///
    /// If there is no such joint, or a clip, a pose or a mask is for another number of joints.
    #[must_use]
    #[track_caller]
    pub fn local_transform(&self, layers: &[PoseLayer<'_>], joint: usize) -> Transform {
        self.check_joint("local_transform", joint);
        for layer in layers {
            layer.check("local_transform", self);
        }
        let rest = self.rest_pose()[joint];
        let weighted = layers.iter().filter_map(|layer| Some((layer, layer.weight_at(joint)?)));
        let averaged = weighted.clone().filter(|(layer, _)| layer.mode == Mode::Averaged);
        // The average may go over the rotations again, so the first few are kept.
        let (mut mix, mut kept) = (Mix::EMPTY, ArrayVec::<_, 8>::new());
        for (layer, weight) in averaged.clone() {
            let part = layer.sample(joint, rest);
            mix = mix.with(part, weight);
            _ = kept.try_push((part.rotation, weight));
        }
        let later = averaged.skip(kept.len());
        let later = later.map(|(layer, weight)| (layer.sample(joint, rest).rotation, weight));
        weighted.fold(
            mix.average(rest, kept.iter().copied().chain(later)),
            |below, (layer, weight)| match layer.mode {
                Mode::Averaged => below,
                Mode::Overriding => below.lerp(layer.sample(joint, rest), math::min(weight, 1.0)),
                Mode::Additive => {
                    add_difference(below, layer.sample(joint, Transform::IDENTITY), weight)
                }
            },
        )
    }
}
