//! Taking a clip's travel out of its poses, for the game to apply to the character.
//!
//! The root's keyed transform is split into `travel * in_place`. The travel is rigid, and is nothing at
//! time 0. Poses get the second factor, and `Clip::travel` gives differences of the first.

use alloc::boxed::Box;
use core::iter;

use super::Clip;
use crate::animation::error::{Cause, Place};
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
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Root {
    pub(super) joint: usize,
    motion: RootMotion,
    /// The joint's local transform at time 0.
    start: Transform,
    /// Its parent's transform in model space at that time.
    parent: Affine3,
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
    /// Returns the travel so far in the parent's space, and the place that is left to the joint.
    fn split(&self, keyed: Transform) -> (Rigid, Vec3) {
        // Like a normal, it must stay square to the ground.
        let to_parent = |up: Vec3| (self.parent.matrix3.transpose() * up).normalize();
        let turn = keyed.rotation * self.start.rotation.conjugate();
        let (turn, up) = match self.motion {
            RootMotion::Whole => (turn, Vec3::ZERO),
            RootMotion::Ground { up } => (Quat::IDENTITY, to_parent(up)),
            RootMotion::GroundAndTurn { up } => {
                let about_up = turn.to_vec4().truncate().project_onto(to_parent(up));
                (Quat::from_vec4(about_up.extend(turn.w)).normalize(), to_parent(up))
            }
        };
        let place =
            self.start.translation + up * up.dot(keyed.translation - self.start.translation);
        (Rigid(turn, keyed.translation - turn * place), place)
    }

    /// Returns the travel so far in model space.
    fn travel(&self, keyed: Transform) -> Rigid {
        let (Rigid(turn, _), place) = self.split(keyed);
        let (axis, half_sine) = turn.to_vec4().truncate().normalize_and_length();
        // A mirror reverses a turn.
        let half_sine = if self.parent.determinant() < 0.0 { -half_sine } else { half_sine };
        let turn = Quat::from_vec4(
            (self.parent.transform_vector3(axis).normalize() * half_sine).extend(turn.w),
        );
        let [now, left] =
            [keyed.translation, place].map(|point| self.parent.transform_point3(point));
        Rigid(turn, now - turn * left)
    }

    #[inline(never)]
    pub(super) fn in_place(&self, keyed: Transform) -> Transform {
        let (Rigid(turn, _), translation) = self.split(keyed);
        Transform { translation, rotation: turn.conjugate() * keyed.rotation, ..keyed }
    }
}

impl Clip {
    /// Makes the clip play on the spot. What `motion` takes from `joint` is then its [`travel`](Self::travel).
    /// The joint's ancestors should be still, and scaled evenly.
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
        let first = |joint: usize| self.keyed(joint, 0.0, skeleton.rest_pose()[joint]);
        let above = |joint: usize| skeleton.hierarchy().parent(joint);
        let ancestors = iter::successors(above(joint), |&joint| above(joint));
        let parent =
            ancestors.fold(Affine3::IDENTITY, |below, joint| first(joint).to_affine3() * below);
        let root = Root { joint, motion, start: first(joint), parent };
        self.with_root(root)
    }

    pub(crate) fn with_root(self, root: Root) -> Result<Self, AnimationError> {
        let Root { joint, motion, start, parent } = root;
        Cause::check_joint(joint, self.joint_count).map_err(|cause| cause.at(Place::Whole))?;
        if let RootMotion::Ground { up } | RootMotion::GroundAndTurn { up } = motion
            && up.try_normalize().is_none()
        {
            return Err(Cause::Other("root motion needs a direction for up").at(Place::Whole));
        } else if !(start.is_finite() && parent.is_finite()) {
            return Err(Cause::NotFinite("first transform").at(Place::Joint(joint)));
        }
        Ok(Self { root: Some(Box::new(root)), ..self })
    }

    #[cfg(feature = "serde")]
    pub(crate) fn root(&self) -> Option<Root> {
        self.root.as_deref().copied()
    }

    /// Returns how the character moves and turns as the clip plays from one time to another, through
    /// any number of loops, or backwards. With no [root motion](Self::with_root_motion), it does not.
    ///
    /// The result is in model space, so turn it by the character's own rotation, as below. To cross-fade,
    /// [`lerp`](Transform::lerp) two. A time that is not finite gives no travel.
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
        let Some(root) = self.root.as_ref().filter(|_| (to - from).is_finite()) else {
            return Transform::IDENTITY;
        };
        let so_far = |time| root.travel(self.keyed(root.joint, time, root.start));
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
