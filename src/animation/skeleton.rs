//! The joints that characters share.

use alloc::vec::Vec;
use core::fmt;

use super::error::{Cause, Place};
use crate::lanes::Transformx8;
use crate::{Affine3, AnimationError, Batch, Hierarchy, Quat, Transform};

/// A tree of joints, or several, with the local transform that each has at rest.
///
/// Joints may come in any order. A skeleton holds no pose, so any number of characters can share it.
///
/// ```
/// # use swathe::{Skeleton, Transform, Vec3};
/// let leg = Skeleton::new([None, Some(0), Some(1)], [Transform::from_xyz(0.0, -0.5, 0.0); 3])?;
/// assert_eq!(leg.model_transform(leg.rest_pose(), 2).translation, Vec3::Y * -1.5);
/// # Ok::<(), swathe::AnimationError>(())
/// ```
#[doc(alias = "rig", alias = "armature", alias = "Avatar")]
#[derive(Clone)]
pub struct Skeleton {
    hierarchy: Hierarchy,
    rest: Vec<Transform>,
    /// The rest pose again, a group at a time.
    pub(super) rest_groups: Vec<Transformx8>,
    pub(super) roots: Vec<u32>,
    /// Each other joint with its parent, by depth. Neighbours here seldom wait for each other.
    pub(super) steps: Vec<[u32; 2]>,
}

impl Skeleton {
    /// Makes a skeleton from each joint's parent, as for [`Hierarchy::new`], and its local transform
    /// at rest. Rotations are normalized.
    ///
    /// # Errors
    ///
    /// If the parents do not make trees, the lists differ in length, or a transform is not finite or
    /// has a rotation of zero.
    pub fn new(
        parents: impl IntoIterator<Item = Option<usize>>,
        rest_pose: impl IntoIterator<Item = Transform>,
    ) -> Result<Self, AnimationError> {
        let hierarchy =
            Hierarchy::new(parents).map_err(|it| Cause::Parents(it).at(Place::Whole))?;
        Self::from_parts(hierarchy, rest_pose.into_iter().collect())
    }

    pub(crate) fn from_parts(
        hierarchy: Hierarchy,
        mut rest: Vec<Transform>,
    ) -> Result<Self, AnimationError> {
        Cause::check_count("rest transforms", rest.len(), hierarchy.len())
            .map_err(|cause| cause.at(Place::Whole))?;
        for (joint, local) in rest.iter_mut().enumerate() {
            if !local.is_finite() {
                return Err(Cause::NotFinite("rest transform").at(Place::Joint(joint)));
            }
            local.rotation = to_unit(local.rotation)
                .ok_or(Cause::Other("its rotation is zero").at(Place::Joint(joint)))?;
        }

        let roots: Vec<u32> = hierarchy.roots().map(|root| root as u32).collect();
        let steps_to_children = |parent: u32| {
            hierarchy.children(parent as usize).map(move |child| [child as u32, parent])
        };
        let mut steps: Vec<_> = roots.iter().copied().flat_map(steps_to_children).collect();
        for index in 0..rest.len() - roots.len() {
            steps.extend(steps_to_children(steps[index][0]));
        }

        let mut padded: Batch<Transform> = rest.iter().copied().collect();
        padded.resize(rest.len().next_multiple_of(super::LANES), Transform::IDENTITY);
        Ok(Self { rest_groups: padded.to_packets(), hierarchy, rest, roots, steps })
    }

    /// Returns the number of joints.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.rest.len()
    }

    /// Returns whether there are no joints.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    /// Returns which joint is whose parent.
    #[inline]
    #[must_use]
    pub fn hierarchy(&self) -> &Hierarchy {
        &self.hierarchy
    }

    /// Returns each joint's local transform at rest.
    #[inline]
    #[must_use]
    pub fn rest_pose(&self) -> &[Transform] {
        &self.rest
    }

    /// Returns a mask for [`PoseLayer::masked`](crate::PoseLayer::masked): 1 for `joint` and its
    /// descendants, and 0 for the others.
    ///
    /// # Panics
    ///
    /// If there is no such joint.
    #[doc(alias = "AvatarMask")]
    #[must_use]
    #[track_caller]
    pub fn subtree_mask(&self, joint: usize) -> Vec<f32> {
        self.check_joint("subtree_mask", joint);
        let mut mask = alloc::vec![0.0; self.len()];
        self.hierarchy.subtree(joint).iter().for_each(|&joint| mask[joint as usize] = 1.0);
        mask
    }

    /// Returns one joint's transform in model space, in time for its depth. It multiplies from the
    /// joint up, so it may round otherwise than an [`Animator`](crate::Animator).
    ///
    /// # Panics
    ///
    /// If there is no such joint, or `pose` does not have a local transform for each.
    #[must_use]
    #[track_caller]
    pub fn model_transform(&self, pose: &[Transform], joint: usize) -> Affine3 {
        self.check_list("model_transform", "pose", pose.len());
        self.check_joint("model_transform", joint);
        self.ancestors(joint)
            .fold(pose[joint].to_affine3(), |below, joint| pose[joint].to_affine3() * below)
    }

    /// Iterates over the joints above `joint`, from its parent up.
    pub(super) fn ancestors(&self, joint: usize) -> impl Iterator<Item = usize> + Clone {
        let parent = |joint: &usize| self.hierarchy.parent(*joint);
        core::iter::successors(parent(&joint), parent)
    }

    /// Returns a value for each joint: `inherit` of its parent's, or of `top` for a root.
    pub(super) fn inherited<T: Copy>(&self, top: T, inherit: impl Fn(T, usize) -> T) -> Vec<T> {
        let mut values = alloc::vec![top; self.len()];
        for &root in &self.roots {
            values[root as usize] = inherit(top, root as usize);
        }
        for &[joint, parent] in &self.steps {
            values[joint as usize] = inherit(values[parent as usize], joint as usize);
        }
        values
    }

    #[inline]
    #[track_caller]
    pub(super) fn check_joint(&self, operation: &str, joint: usize) {
        assert!(
            joint < self.len(),
            "{operation}: there is no joint {joint}: the skeleton has {}",
            self.len()
        );
    }

    /// Checks that something is meant for as many joints as there are.
    #[inline]
    #[track_caller]
    pub(super) fn check_list(&self, operation: &str, what: &str, len: usize) {
        let joints = self.len();
        assert!(
            len == joints,
            "{operation}: the skeleton has {joints} joints, but a {what} has {len}"
        );
    }
}

/// Normalizes a rotation. One that has been through this keeps its bits, so saving changes nothing.
pub(super) fn to_unit(rotation: Quat) -> Option<Quat> {
    if (rotation.length_squared() - 1.0).abs() <= 1e-6 {
        Some(rotation)
    } else {
        rotation.try_normalize()
    }
}

impl PartialEq for Skeleton {
    fn eq(&self, other: &Self) -> bool {
        (&self.hierarchy, &self.rest) == (&other.hierarchy, &other.rest)
    }
}

impl fmt::Debug for Skeleton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Skeleton").field("len", &self.len()).finish_non_exhaustive()
    }
}
