//! Taking a clip's travel out of its poses, for the game to apply to the character.
//!
//! The root's keyed transform is split into `travel * in_place`. The travel is rigid, and is nothing at
//! time 0. Poses get the second factor, and `Clip::travel` gives differences of the first.

use alloc::boxed::Box;

use super::Clip;
use crate::animation::error::{Cause, Place};
use crate::{AnimationError, Quat, Skeleton, Transform, Vec3, Wrap, math};

/// How much of a joint's movement is the character's own: see [`Clip::with_root_motion`].
///
/// `up` is in the space of the joint's parent, and may have any length.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum RootMotion {
    /// All its moves and turns. This suits a joint that is there for nothing else.
    Whole,
    /// Its moves over the ground. Hips still bob and sway.
    Ground {
        /// The direction away from the ground.
        up: Vec3,
    },
    /// Those, and its turns about `up`.
    GroundAndTurn {
        /// The direction away from the ground.
        up: Vec3,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Root {
    pub(super) joint: usize,
    motion: RootMotion,
    /// The joint's transform at time 0.
    start: Transform,
}

/// A turn, and then a move.
#[derive(Clone, Copy)]
struct Rigid(Quat, Vec3);

impl Rigid {
    const IDENTITY: Self = Self(Quat::IDENTITY, Vec3::ZERO);

    fn after(self, first: Self) -> Self {
        Self((self.0 * first.0).normalize(), self.0 * first.1 + self.1)
    }

    fn inverse(self) -> Self {
        Self(self.0.conjugate(), -(self.0.conjugate() * self.1))
    }

    fn repeated(self, times: i32) -> Self {
        let step = if times < 0 { self.inverse() } else { self };
        let count = times.unsigned_abs();
        (0..u32::BITS - count.leading_zeros()).rev().fold(Self::IDENTITY, |half, bit| {
            if count >> bit & 1 == 1 { half.after(half).after(step) } else { half.after(half) }
        })
    }
}

impl Root {
    /// Returns the travel so far, and the place that is left to the joint.
    fn split(&self, keyed: Transform) -> (Rigid, Vec3) {
        let turn = keyed.rotation * self.start.rotation.conjugate();
        let (turn, up) = match self.motion {
            RootMotion::Whole => (turn, Vec3::ZERO),
            RootMotion::Ground { up } => (Quat::IDENTITY, up.normalize()),
            RootMotion::GroundAndTurn { up } => {
                let about_up = turn.to_vec4().truncate().project_onto(up);
                (Quat::from_vec4(about_up.extend(turn.w)).normalize(), up.normalize())
            }
        };
        let place =
            self.start.translation + up * up.dot(keyed.translation - self.start.translation);
        (Rigid(turn, keyed.translation - turn * place), place)
    }

    #[inline(never)]
    pub(super) fn in_place(&self, keyed: Transform) -> Transform {
        let (Rigid(turn, _), translation) = self.split(keyed);
        Transform { translation, rotation: turn.conjugate() * keyed.rotation, ..keyed }
    }
}

impl Clip {
    /// Makes the clip play on the spot. What `motion` takes from `joint` is then its [`travel`](Self::travel).
    ///
    /// # Errors
    ///
    /// If there is no such joint, the skeleton is of another size, or `up` is zero or not finite.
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
        let start = self.keyed(joint, 0.0, skeleton.rest_pose()[joint]);
        self.with_root((joint, motion, start))
    }

    pub(crate) fn with_root(
        self,
        (joint, motion, start): (usize, RootMotion, Transform),
    ) -> Result<Self, AnimationError> {
        Cause::check_joint(joint, self.joint_count).map_err(|cause| cause.at(Place::Whole))?;
        if let RootMotion::Ground { up } | RootMotion::GroundAndTurn { up } = motion
            && up.try_normalize().is_none()
        {
            return Err(Cause::Other("root motion needs a direction for up").at(Place::Whole));
        } else if !start.is_finite() {
            return Err(Cause::NotFinite("first transform").at(Place::Joint(joint)));
        }
        Ok(Self { root: Some(Box::new(Root { joint, motion, start })), ..self })
    }

    #[cfg(feature = "serde")]
    pub(crate) fn root(&self) -> Option<(usize, RootMotion, Transform)> {
        self.root.as_ref().map(|root| (root.joint, root.motion, root.start))
    }

    /// Returns how the character moves and turns as the clip plays from one time to another, through
    /// any number of loops, or backwards. With no [root motion](Self::with_root_motion), it does not.
    ///
    /// The result is in the space of the root joint's parent. Where that is model space, the
    /// character's new transform is `old * travel`. To cross-fade, [`lerp`](Transform::lerp) two.
    ///
    /// ```
    /// # use swathe::*;
    /// let hips = Skeleton::new([None], [Transform::IDENTITY])?;
    /// let places = Keys::Translations(vec![Vec3::Y, Vec3::new(0.0, 1.5, 1.0), Vec3::new(0.0, 1.0, 2.0)]);
    /// let walk = Clip::new(&hips, [Channel::new(0, Interpolation::Linear, vec![0.0, 0.5, 1.0], places)])?;
    /// let walk = walk.with_wrap(Wrap::Loop).with_root_motion(&hips, 0, RootMotion::Ground { up: Vec3::Y })?;
    /// assert_eq!(walk.travel(0.5, 3.0).translation, Vec3::Z * 5.0);
    /// assert_eq!(walk.sample(0, 0.5, Transform::IDENTITY).translation, Vec3::Y * 1.5);
    /// # Ok::<(), AnimationError>(())
    /// ```
    #[doc(alias = "root motion", alias = "deltaPosition", alias = "deltaRotation")]
    #[must_use]
    pub fn travel(&self, from: f32, to: f32) -> Transform {
        let Some(root) = &self.root else { return Transform::IDENTITY };
        let so_far = |time| root.split(self.keyed(root.joint, time, root.start)).0;
        let (start, end) = (self.wrapped(from), self.wrapped(to));
        let mut whole = so_far(end);
        if self.wrap == Wrap::Loop {
            let loops = math::round(((to - end) - (from - start)) / self.duration);
            whole = so_far(self.duration).repeated(loops as i32).after(whole);
        }
        let Rigid(rotation, translation) = so_far(start).inverse().after(whole);
        Transform { translation, rotation, scale: Vec3::ONE }
    }
}
