//! Which joints a mesh is bound to, and how.

use alloc::vec::Vec;
use core::fmt;
use core::ops::RangeInclusive;

use super::LANES;
use super::error::{Cause, Place};
use crate::lanes::Affine3x8;
use crate::{Aabb, Affine3, AnimationError, Batch, Mat3, Skeleton, SkinnedMesh, Vec3};

/// As a share of the numbers involved, more than all the roundings between a joint and a skinned vertex.
pub(super) const SKINNING_SLACK: f32 = 4e-6;

/// A joint with up to this many ancestors is bound by its [`Skeleton::model_transform`], whose bits
/// stored skins and replays have. That takes time for each ancestor, so deeper joints share one pass.
const SHALLOW: usize = 128;

/// The joints that move a mesh, each with its inverse bind matrix.
///
/// A posed character's *palette* has a matrix for each: the joint's transform times that matrix.
/// Vertices name their joints by their positions in this list.
///
/// ```
/// # use swathe::{Affine3, Skeleton, Skin, Transform, Vec3};
/// let arm = Skeleton::new([None, Some(0)], [Transform::from_xyz(1.0, 0.0, 0.0); 2])?;
/// let glove = Skin::new(&arm, [(1, Affine3::from_translation(Vec3::X * -2.0))])?;
/// assert_eq!(glove, Skin::at_rest(&arm, [1])?);
/// # Ok::<(), swathe::AnimationError>(())
/// ```
#[doc(alias = "bindposes", alias = "palette")]
#[derive(Clone, PartialEq)]
pub struct Skin {
    joint_count: usize,
    len: usize,
    /// The last is repeated to fill its group.
    pub(super) joints: Vec<u32>,
    pub(super) inverse_binds: Vec<Affine3>,
    /// Those again, a group at a time.
    pub(super) inverse_bind_groups: Vec<Affine3x8>,
}

impl Skin {
    /// Makes a skin from joints of `skeleton`, each with the matrix that takes the mesh into its space.
    ///
    /// # Errors
    ///
    /// If a joint is out of range, or a matrix is not finite.
    pub fn new(
        skeleton: &Skeleton,
        joints: impl IntoIterator<Item = (usize, Affine3)>,
    ) -> Result<Self, AnimationError> {
        Self::from_joints(skeleton.len(), joints.into_iter().collect())
    }

    /// Makes the skin of a mesh that fits the rest pose.
    ///
    /// # Errors
    ///
    /// If a joint is out of range, or its transform at rest has no inverse.
    pub fn at_rest(
        skeleton: &Skeleton,
        joints: impl IntoIterator<Item = usize>,
    ) -> Result<Self, AnimationError> {
        let (rest, mut from_the_top) = (skeleton.rest_pose(), Vec::new());
        let bind = |joint| {
            Cause::check_joint(joint, skeleton.len()).map_err(|cause| cause.at(Place::Whole))?;
            if from_the_top.is_empty() && skeleton.ancestors(joint).nth(SHALLOW).is_some() {
                from_the_top = skeleton
                    .inherited((0, Affine3::IDENTITY), |(level, above), joint| {
                        (level + 1, above * rest[joint].to_affine3())
                    });
            }
            let inverse = match from_the_top.get(joint) {
                Some((level, transform)) if level - 1 > SHALLOW => transform.try_inverse(),
                _ => skeleton.model_transform(rest, joint).try_inverse(),
            };
            let flat = Cause::Other("its transform at rest has no inverse").at(Place::Joint(joint));
            Ok((joint, inverse.ok_or(flat)?))
        };
        Self::from_joints(skeleton.len(), joints.into_iter().map(bind).collect::<Result<_, _>>()?)
    }

    pub(crate) fn from_joints(
        joint_count: usize,
        mut joints: Vec<(usize, Affine3)>,
    ) -> Result<Self, AnimationError> {
        for &(joint, matrix) in &joints {
            Cause::check_joint(joint, joint_count).map_err(|cause| cause.at(Place::Whole))?;
            if !matrix.is_finite() {
                return Err(Cause::NotFinite("inverse bind matrix").at(Place::Joint(joint)));
            }
        }
        let (len, inverse_binds) = (joints.len(), joints.iter().map(|entry| entry.1).collect());
        joints.resize(len.next_multiple_of(LANES), joints.last().copied().unwrap_or_default());
        let inverse_bind_groups =
            joints.iter().map(|entry| entry.1).collect::<Batch<_>>().to_packets();
        let joints = joints.iter().map(|entry| entry.0 as u32).collect();
        Ok(Self { joint_count, len, joints, inverse_binds, inverse_bind_groups })
    }

    /// Returns the number of matrices in a palette.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Returns whether it has no joints.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Returns the number of joints of the skeleton that it is for.
    #[inline]
    #[must_use]
    pub fn joint_count(&self) -> usize {
        self.joint_count
    }

    /// Iterates over its joints, each with its inverse bind matrix.
    #[must_use]
    pub fn joints(&self) -> impl ExactSizeIterator<Item = (usize, Affine3)> + Clone {
        (0..self.len).map(|index| self.entry(index))
    }

    pub(super) fn entry(&self, index: usize) -> (usize, Affine3) {
        (self.joints[index] as usize, self.inverse_binds[index])
    }

    /// Grows each joint's box, in that joint's space, to hold the vertices of `mesh` that it moves.
    /// Start from [`Aabb::EMPTY`] for each joint of the skeleton, and add each of a character's meshes.
    ///
    /// A vertex is an average of where its joints would each put it, so it stays among their boxes in
    /// any pose. That is what [`PoseOutput::bounds`](crate::PoseOutput::bounds) rests on. The boxes
    /// allow for rounding, and for each morph target at any weight in `morph_weights`.
    ///
    /// # Panics
    ///
    /// If there is not a box for each joint of the skeleton, the mesh is for a palette of another length,
    /// or the range is not finite.
    #[track_caller]
    pub fn enclose(
        &self,
        mesh: &SkinnedMesh,
        morph_weights: RangeInclusive<f32>,
        boxes: &mut [Aabb],
    ) {
        let (joints, count) = (self.joint_count, boxes.len());
        assert!(
            count == joints,
            "enclose: the skeleton has {joints} joints, but there are {count} boxes"
        );
        let is_finite = morph_weights.start().is_finite() && morph_weights.end().is_finite();
        assert!(is_finite, "enclose: the morph weights must be finite, not {morph_weights:?}");
        mesh.check_palette("enclose", self.len);
        mesh.for_each_influence(morph_weights, |index, reach| {
            let (joint, matrix) = self.entry(index);
            let Mat3 { x_axis, y_axis, z_axis } = matrix.matrix3;
            let furthest = reach.min.abs().max(reach.max.abs());
            let size = Mat3::from_cols(x_axis.abs(), y_axis.abs(), z_axis.abs()) * furthest;
            let slack: Vec3 = (size + matrix.translation.abs()) * SKINNING_SLACK;
            // A morph that overflows would give NaN, which a union skips.
            let placed = if reach.is_finite() || reach.is_empty() {
                matrix.transform_aabb(reach).expanded(slack)
            } else {
                Aabb::new(Vec3::NEG_INFINITY, Vec3::INFINITY)
            };
            boxes[joint] = boxes[joint].union(placed);
        });
    }
}

impl fmt::Debug for Skin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Skin").field("joints", &&self.joints[..self.len]).finish_non_exhaustive()
    }
}
