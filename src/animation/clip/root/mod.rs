//! Taking a clip's travel out of its poses, for the game to apply to the character.

mod check;
mod flips;
mod split;

use alloc::boxed::Box;
use alloc::vec::Vec;

pub(in crate::animation) use split::Rigid;
pub(super) use split::Split;

use super::track::Part;
use super::{Channel, Clip, Interpolation, Keys};
use crate::animation::error::{Cause, Place};
use crate::animation::skeleton::to_unit;
use crate::{Affine3, AnimationError, Quat, Skeleton, Transform, Vec3, Wrap, math};

/// How much of a joint's movement is the character's own: see [`Clip::with_root_motion`].
///
/// `up` is in model space, and may have any length.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum RootMotion {
    /// All its moves and turns. This suits a joint that is there for nothing else.
    Whole,
    /// All its moves over the ground. Hips still bob, and their sway moves the whole character.
    Ground {
        /// The direction away from the ground.
        up: Vec3,
    },
    /// Those, and its turns about `up`. The character keeps its heading through a roll or a cartwheel.
    GroundAndTurn {
        /// The direction away from the ground.
        up: Vec3,
    },
    /// Only its progress over the ground: a straight line at a steady speed, from where it starts to
    /// where it ends. Hips still bob and sway, and a clip that was made on the spot does not travel.
    SteadyGround {
        /// The direction away from the ground.
        up: Vec3,
    },
}

impl RootMotion {
    #[inline]
    fn turns(self) -> bool {
        matches!(self, Self::Whole | Self::GroundAndTurn { .. })
    }

    fn up(self) -> Option<Vec3> {
        match self {
            Self::Whole => None,
            Self::Ground { up } | Self::GroundAndTurn { up } | Self::SteadyGround { up } => {
                Some(up)
            }
        }
    }
}

/// What is stored of a clip's root motion.
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Root {
    joint: usize,
    motion: RootMotion,
    /// The joint's local transform at time 0.
    start: Transform,
    /// Its parent's transform in model space at that time.
    parent: Affine3,
}

impl Clip {
    /// Makes the clip play on the spot. What `motion` takes from `joint` is then its [`travel`](Self::travel).
    ///
    /// # Errors
    ///
    /// If there is no such joint, the skeleton is of another size, or `up` is zero or not finite.
    /// If the clip is [packed](Self::packed), since the error of its keys would add up with every loop.
    ///
    /// Also if `joint` cannot stand for the character: the clip moves one of its ancestors, their scale
    /// is zero or would distort its turns, or a joint that is not below it travels along with it.
    /// The error names the joint at fault.
    #[doc(alias = "applyRootMotion")]
    pub fn with_root_motion(
        self,
        skeleton: &Skeleton,
        joint: usize,
        motion: RootMotion,
    ) -> Result<Self, AnimationError> {
        Cause::check_count("joints", skeleton.len(), self.joint_count)
            .and(Cause::check_joint(joint, self.joint_count))
            .map_err(|cause| cause.at(Place::Whole))?;
        if self.is_packed() {
            return Err(Cause::Other("root motion must be taken before the clip is packed")
                .at(Place::Whole));
        }
        let first = |joint: usize| self.keyed(joint, 0.0, skeleton.rest_pose()[joint]);
        let parent = skeleton
            .ancestors(joint)
            .fold(Affine3::IDENTITY, |below, joint| first(joint).to_affine3() * below);
        let root = Root { joint, motion, start: first(joint), parent };
        let clip = self.with_root(root)?;
        clip.root.iter().try_for_each(|split| split.check(&clip, skeleton))?;
        Ok(clip)
    }

    pub(crate) fn with_root(self, mut root: Root) -> Result<Self, AnimationError> {
        let Root { joint, motion, start, parent } = root;
        Cause::check_joint(joint, self.joint_count).map_err(|cause| cause.at(Place::Whole))?;
        if motion.up().is_some_and(|up| up.try_normalize().is_none()) {
            return Err(Cause::Other("root motion needs a direction for up").at(Place::Whole));
        } else if !(start.is_finite() && parent.is_finite()) {
            return Err(Cause::NotFinite("first transform").at(Place::Joint(joint)));
        } else if !start.rotation.is_normalized() {
            root.start.rotation = to_unit(start.rotation)
                .ok_or(Cause::Other("its first rotation is zero").at(Place::Joint(joint)))?;
        }
        Ok(Self { root: Some(Box::new(Split::new(&self, root))), ..self })
    }

    #[cfg(feature = "serde")]
    pub(crate) fn root(&self) -> Option<Root> {
        self.root.as_ref().map(|split| split.root)
    }

    /// Makes a clip like this one from `channels`, which are its own from `time` on. The travel until
    /// then is taken out of their keys, so that the new clip plays on the same spot.
    pub(super) fn restarted(
        &self,
        time: f32,
        mut channels: Vec<Channel>,
    ) -> Result<Self, AnimationError> {
        let build =
            |channels| Ok(Self::from_channels(self.joint_count, channels)?.with_wrap(self.wrap));
        let Some(split) = &self.root else { return build(channels) };
        let mut root = split.root;
        let keyed = self.keyed(root.joint, time, root.start);
        let Rigid(turn, shift) = split.split(keyed, time).0.inverse();
        for channel in channels.iter_mut().filter(|it| it.joint == root.joint) {
            let per_key = channel.interpolation.values_per_key();
            match &mut channel.keys {
                Keys::Translations(values) => {
                    values.iter_mut().for_each(|it| *it = turn * *it);
                    // A shift changes no slope.
                    values
                        .iter_mut()
                        .skip(per_key / 2)
                        .step_by(per_key)
                        .for_each(|it| *it += shift);
                }
                Keys::Rotations(values) => values.iter_mut().for_each(|it| *it = turn * *it),
                _ => {}
            }
        }
        // The first rotation stays, since headings are measured from it.
        root.start.translation = split.in_place(keyed, time).translation;
        build(channels)?.with_root(root)
    }

    /// Returns one of its channels as it plays: with new keys, if root motion takes from it.
    pub(super) fn on_the_spot(&self, channel: Channel) -> Channel {
        let (joint, part) = (channel.joint, channel.keys.part());
        let Some(split) = self.root.as_ref().filter(|it| it.joint() == joint) else {
            return channel;
        };
        let times = self.fine_times(joint, part);
        let poses = times
            .iter()
            .map(|&time| split.in_place(self.keyed(joint, time, split.root.start), time));
        let keys = match (part, split.root.motion) {
            (Part::Translation, _) => Keys::Translations(poses.map(|it| it.translation).collect()),
            (Part::Rotation, motion) if motion.turns() => {
                Keys::Rotations(poses.map(|it| it.rotation).collect())
            }
            _ => return channel,
        };
        Channel::new(joint, Interpolation::Linear, times, keys)
    }

    /// Returns the joint that has root motion, if one does, and rising times from 0 to the end between
    /// which the travel is nearly straight.
    pub(in crate::animation) fn corners_of_travel(&self) -> Option<(usize, Vec<f32>)> {
        let Root { joint, motion, .. } = self.root.as_ref()?.root;
        let mut times = self.fine_times(joint, Part::Translation);
        if motion.turns() {
            times.extend(self.fine_times(joint, Part::Rotation));
            times.sort_by(f32::total_cmp);
            times.dedup();
        }
        Some((joint, times))
    }

    /// Returns the travel from 0 to a time that is wrapped already.
    pub(in crate::animation) fn travel_until(&self, time: f32) -> Rigid {
        self.root.as_ref().map_or(Rigid::IDENTITY, |split| {
            split.travel(self.keyed(split.joint(), time, split.root.start), time)
        })
    }

    /// Returns rising times from 0 to the end, so close that a part of a joint goes nearly straight
    /// from each to the next. A jump has one on either side.
    fn fine_times(&self, joint: usize, part: Part) -> Vec<f32> {
        const PIECES_OF_A_CUBIC: usize = 16;
        const PIECES_PER_RADIAN: f32 = 20.0;
        let mut times = alloc::vec![0.0, self.duration];
        let Some(channel) = self.channel(joint, part) else { return times };
        let keys = &channel.times;
        let rotation = |key: usize| Quat::from_array(channel.keys.floats().as_chunks().0[key]);
        times.extend(keys);
        for (key, (&from, &to)) in keys.iter().zip(&keys[1..]).enumerate() {
            let pieces = match channel.interpolation {
                _ if from == to => 0,
                Interpolation::Step => 0,
                Interpolation::Cubic => PIECES_OF_A_CUBIC,
                Interpolation::Linear if part == Part::Rotation => {
                    1 + (rotation(key).angle_between(rotation(key + 1)) * PIECES_PER_RADIAN)
                        as usize
                }
                Interpolation::Linear => 1,
            };
            times.extend((pieces == 0 && to > 0.0).then(|| to.next_down()));
            times.extend((1..pieces).map(|it| math::lerp(from, to, it as f32 / pieces as f32)));
        }
        times.sort_by(f32::total_cmp);
        times.dedup();
        times
    }

    /// Returns how the character moves and turns as the clip plays from one time to another, through
    /// any number of loops, or backwards. With no [root motion](Self::with_root_motion), it does not.
    ///
    /// The result is in model space, so turn it by the character's own rotation, as below. A time that
    /// is not finite gives no travel. [`Playback`](crate::Playback) keeps the times and blends the travels of a crowd.
    ///
    /// ```
    /// # use swathe::*;
    /// let hips = Skeleton::new([None], [Transform::IDENTITY])?;
    /// let places = Keys::Translations(vec![Vec3::Y, Vec3::new(0.0, 1.5, 1.0), Vec3::new(0.0, 1.0, 2.0)]);
    /// let walk = Clip::new(&hips, [Channel::new(0, Interpolation::Linear, vec![0.0, 0.5, 1.0], places)])?;
    /// let walk = walk.with_wrap(Wrap::Loop).with_root_motion(&hips, 0, RootMotion::Ground { up: Vec3::Y })?;
    ///
    /// let (mut character, travel) = (Transform::IDENTITY, walk.travel(0.5, 3.0));
    /// character.translation += character.transform_vector(travel.translation);
    /// character.rotation = (character.rotation * travel.rotation).normalize();
    /// assert_eq!(character.translation, Vec3::Z * 5.0);
    /// assert_eq!(walk.sample(0, 0.5, Transform::IDENTITY).translation, Vec3::Y * 1.5);
    /// # Ok::<(), AnimationError>(())
    /// ```
    #[doc(alias = "root motion", alias = "deltaPosition", alias = "deltaRotation")]
    #[must_use]
    pub fn travel(&self, from: f32, to: f32) -> Transform {
        if self.root.is_none() || !(to - from).is_finite() {
            return Transform::IDENTITY;
        }
        let so_far = |time| self.travel_until(time);
        let (start, end) = (self.wrapped(from), self.wrapped(to));
        let mut whole = so_far(end);
        if self.wrap == Wrap::Loop {
            let loops = math::round(((to - end) - (from - start)) / self.duration);
            whole = so_far(self.duration).repeated((loops as i32).into()).after(whole);
        }
        so_far(start).inverse().after(whole).into()
    }
}
