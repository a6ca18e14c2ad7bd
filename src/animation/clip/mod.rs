//! Keyframed movement of a skeleton.

mod build;
mod channel;
mod groups;
mod packed;
mod root;
mod single;
mod track;
mod trim;

use alloc::boxed::Box;
use core::fmt;

pub use channel::{Channel, Interpolation, Keys};
pub(super) use groups::Cue;
use packed::Packed;
#[cfg(feature = "serde")]
pub(crate) use packed::StoredChannel;
pub use packed::Tolerance;
pub(super) use root::Rigid;
#[cfg(feature = "serde")]
pub(crate) use root::Root;
pub use root::RootMotion;
use root::Split;
use track::Track;

use super::error::{Cause, Place};
use crate::{AnimationError, Skeleton, Transform, Wrap, math};

/// The numbers before and after all tracks, for the lanes of a load that have no joint.
const MARGIN: usize = super::LANES - 1;

/// A movement of a [`Skeleton`], which any number of characters can play at their own times.
///
/// It keeps no cursor, so any time costs the same. Before a channel's first key and after its last,
/// it has that key's value. A part of a joint with no channel stays at rest.
///
/// It takes the memory of its keys as `f32`s, with equal lists of times kept once, and at most 20
/// bytes more for each channel, until it is [`packed`](Self::packed). Root motion adds a table of headings where a character is upside down.
///
/// ```
/// # use swathe::{Channel, Clip, Interpolation, Keys, Skeleton, Transform, Vec3, Wrap};
/// let lift = Skeleton::new([None], [Transform::IDENTITY])?;
/// let heights = Keys::Translations(vec![Vec3::ZERO, Vec3::Y * 8.0]);
/// let ride = Clip::new(&lift, [Channel::new(0, Interpolation::Linear, vec![0.0, 4.0], heights)])?;
/// let ride = ride.with_wrap(Wrap::PingPong);
/// assert_eq!(ride.sample(0, 5.0, lift.rest_pose()[0]).translation.y, 6.0);
/// # Ok::<(), swathe::AnimationError>(())
/// ```
#[doc(alias = "AnimationClip")]
#[derive(Clone, PartialEq)]
pub struct Clip {
    joint_count: usize,
    duration: f32,
    wrap: Wrap,
    root: Option<Box<Split>>,
    /// In the order of their ranks.
    tracks: Box<[Track]>,
    /// The keys that are not in those.
    packed: Option<Packed>,
    /// How many groups, from the first on, have a channel for every part, and so need no rest pose.
    pub(super) full_groups: usize,
    /// A *timeline* is one list of times. This has where each starts, and where the last ends.
    timeline_starts: Box<[u32]>,
    times: Box<[f32]>,
    floats: Box<[f32]>,
}

impl Clip {
    /// Makes a clip that is clamped at its ends. It suits any skeleton with as many joints.
    ///
    /// # Errors
    ///
    /// Names the first channel that has no keys, a joint out of range, times that fall or are negative,
    /// the wrong number of values, a number that is not finite, or a rotation of zero. Two channels
    /// must not animate the same part of a joint.
    pub fn new(
        skeleton: &Skeleton,
        channels: impl IntoIterator<Item = Channel>,
    ) -> Result<Self, AnimationError> {
        Self::from_channels(skeleton.len(), channels.into_iter().collect())
    }

    /// Says what happens before 0 and after the [`duration`](Self::duration).
    #[must_use]
    pub fn with_wrap(self, wrap: Wrap) -> Self {
        Self { wrap, ..self }
    }

    /// Returns the clip of its differences from the pose `reference`, for an
    /// [additive layer](crate::PoseLayer::additive). Morph weights count from 0. A clip with root motion
    /// is taken as it plays, on the spot, and the difference has no travel.
    ///
    /// # Errors
    ///
    /// Unless `reference` has a finite transform for each joint, with no zero in a scale that is animated.
    #[doc(alias = "additive")]
    pub fn relative_to(&self, reference: &[Transform]) -> Result<Self, AnimationError> {
        Cause::check_count("reference transforms", reference.len(), self.joint_count)
            .map_err(|cause| cause.at(Place::Whole))?;
        self.difference(&|joint| reference[joint], &|_, _| 0.0)
    }

    /// [`relative_to`](Self::relative_to) the pose and the morph weights that a clip has at `time`.
    /// That is often this clip itself, at 0.
    ///
    /// # Errors
    ///
    /// If the three differ in their number of joints, or the reference has a zero in a scale that is animated.
    pub fn relative_to_clip(
        &self,
        skeleton: &Skeleton,
        reference: &Self,
        time: f32,
    ) -> Result<Self, AnimationError> {
        for count in [skeleton.len(), reference.joint_count] {
            Cause::check_count("joints", count, self.joint_count)
                .map_err(|cause| cause.at(Place::Whole))?;
        }
        self.difference(
            &|joint| reference.sample(joint, time, skeleton.rest_pose()[joint]),
            &|joint, target| reference.morph_weight(joint, target, time).unwrap_or(0.0),
        )
    }

    fn difference(
        &self,
        pose: &dyn Fn(usize) -> Transform,
        morph_weight: &dyn Fn(usize, usize) -> f32,
    ) -> Result<Self, AnimationError> {
        let difference = |channel: Channel| {
            let (joint, mut channel) = (channel.joint, self.on_the_spot(channel));
            channel.subtract(pose(joint), |target| morph_weight(joint, target));
            let unusable =
                Cause::NotFinite("difference from the reference").at(Place::Joint(channel.joint));
            channel.prepare(self.joint_count).map(|()| channel).map_err(|_| unusable)
        };
        let channels = self.channels().map(difference).collect::<Result<_, _>>()?;
        Ok(Self::from_channels(self.joint_count, channels)?.with_wrap(self.wrap))
    }

    /// Returns the time of its last key, or 0 if it has none.
    #[inline]
    #[must_use]
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// Returns what happens beyond its ends.
    #[inline]
    #[must_use]
    pub fn wrap(&self) -> Wrap {
        self.wrap
    }

    /// Returns the number of joints of the skeleton that it is for.
    #[inline]
    #[must_use]
    pub fn joint_count(&self) -> usize {
        self.joint_count
    }

    /// Returns the memory that its keys take, with their times and what says where they are.
    #[must_use]
    pub fn size_in_bytes(&self) -> usize {
        let lists = size_of_val(&*self.tracks) + size_of_val(&*self.timeline_starts);
        let numbers = size_of_val(&*self.times) + size_of_val(&*self.floats);
        lists + numbers + self.packed.as_ref().map_or(0, Packed::heap_bytes)
    }

    /// Returns the time among the keys that `time` stands for. Where there is none, as for NaN, it is 0.
    #[inline]
    fn wrapped(&self, time: f32) -> f32 {
        let time = match self.wrap {
            Wrap::Loop => math::repeat(time, self.duration),
            Wrap::PingPong => math::ping_pong(time, self.duration),
            _ => time,
        };
        math::max(time, 0.0)
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Clip")
            .field("joint_count", &self.joint_count)
            .field("duration", &self.duration)
            .field("wrap", &self.wrap)
            .field("is_packed", &self.is_packed())
            .finish_non_exhaustive()
    }
}
