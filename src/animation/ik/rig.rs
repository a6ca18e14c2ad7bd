//! Which joints IK may turn.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::f32::consts::PI;

use crate::animation::error::{Cause, Place};
use crate::{AnimationError, Skeleton, Vec3};

/// Below this sine, a direction runs along a limb, and names no side for it to bend to.
const ALONG_LIMB: f32 = 0.1;

/// A leg, an arm or a joint that aims: one part of an [`IkRig`].
///
/// Its direction is in model space, with the skeleton at rest. So you need not know the joints' own axes.
#[doc(alias = "TwoBoneIKConstraint", alias = "MultiAimConstraint")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct IkChain {
    kind: Kind,
    joints: [usize; 3],
    direction: Vec3,
    softness: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Leg,
    Arm,
    /// With the greatest angle.
    Aim(f32),
}

impl IkChain {
    /// A hip, a knee and an ankle. Other joints may lie between them. The foot keeps the orientation that
    /// it is animated with, and the [pelvis](IkRig::with_pelvis) drops for it.
    ///
    /// The knee bends about the hinge that it is animated with. One that is within 12 degrees of straight,
    /// even backwards or sideways, goes in the direction `bend`. From 20 degrees on, only the animation counts.
    #[must_use]
    pub const fn leg(joints: [usize; 3], bend: Vec3) -> Self {
        Self { kind: Kind::Leg, joints, direction: bend, softness: 0.0 }
    }

    /// A shoulder, an elbow and a wrist. It bends as a [`leg`](Self::leg) does, but the hand turns with the forearm.
    #[must_use]
    pub const fn arm(joints: [usize; 3], bend: Vec3) -> Self {
        Self { kind: Kind::Arm, ..Self::leg(joints, bend) }
    }

    /// A joint, such as a head, that looks along `forward` at rest. It turns the shortest way to its target,
    /// by at most `max_angle` radians from where it is animated to look.
    #[doc(alias = "look at", alias = "SetLookAtPosition")]
    #[must_use]
    pub const fn aim(joint: usize, forward: Vec3, max_angle: f32) -> Self {
        Self { kind: Kind::Aim(max_angle), ..Self::leg([joint; 3], forward) }
    }

    /// Eases the chain into its limit, over this share of a limb's length or of an aim's greatest angle.
    ///
    /// There it falls a little short of its target, so that a knee does not snap straight. About 0.03 suits
    /// a limb, and 0.3 a head. A limb is never held shorter than it is animated.
    #[doc(alias = "soft IK")]
    #[must_use]
    pub const fn softened(self, softness: f32) -> Self {
        Self { softness, ..self }
    }
}

/// The legs, arms and aiming joints of a skeleton, for [`Crowd::with_ik`](crate::Crowd::with_ik).
///
/// ```
/// # use swathe::*;
/// let bones = [1.0, -0.5, -0.5].map(|y| Transform::from_xyz(0.0, y, 0.0));
/// let leg = Skeleton::new([None, Some(0), Some(1)], bones)?;
/// let rig = IkRig::new(&leg, Vec3::Y, [IkChain::leg([0, 1, 2], Vec3::Z)])?;
///
/// let (step, mut foot) = ([IkTarget::ground(Vec3::Y * 0.2, Vec3::Y)], [Affine3::IDENTITY]);
/// let crowd = Crowd::new(1, |_| [PoseLayer::from_pose(&bones)]).with_ik(&rig, &step);
/// Animator::new(Kernels::detect()).pose_crowd(&leg, &crowd, [PoseOutput::joint(2, &mut foot)]);
/// assert!(foot[0].abs_diff_eq(Affine3::from_translation(Vec3::Y * 0.2), 1e-5));
/// # Ok::<(), AnimationError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct IkRig {
    pub(in crate::animation) joint_count: usize,
    pub(super) up: Vec3,
    /// A chain comes before those that it carries.
    pub(super) chains: Vec<Chain>,
    /// The joints from the top down to the pelvis, and how far that may drop.
    pub(super) pelvis: Option<(Vec<u32>, f32)>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Chain {
    pub(super) kind: Kind,
    /// Which of a character's targets is its own.
    pub(super) target: usize,
    /// The joints from the top of the skeleton down to its last, and where its first two are among them.
    pub(super) line: Vec<u32>,
    pub(super) root: usize,
    pub(super) middle: usize,
    /// An aim's is in its joint's space, and a limb's in that of its middle joint's parent.
    pub(super) direction: Vec3,
    pub(super) softness: f32,
}

impl IkRig {
    /// Makes a rig. `up` points away from the ground, in model space.
    ///
    /// Each character has a target for each chain, in this order. A chain that carries others, as a spine
    /// that aims carries the arms, is solved before them.
    ///
    /// # Errors
    ///
    /// If a joint is out of range, a limb's joints are not each above the next, a direction is zero or not
    /// finite, a softness is not from 0 to 1, or an angle is negative or NaN. Also if a limb's `bend` runs
    /// along its upper bone at rest, or two chains have the same first and last joints.
    pub fn new(
        skeleton: &Skeleton,
        up: Vec3,
        chains: impl IntoIterator<Item = IkChain>,
    ) -> Result<Self, AnimationError> {
        let up = up
            .try_normalize()
            .ok_or(Cause::Other("IK needs a direction for up").at(Place::Whole))?;
        let chains =
            chains.into_iter().enumerate().map(|(index, it)| Chain::new(skeleton, index, it));
        let mut chains = chains.collect::<Result<Vec<_>, _>>()?;
        let mut seen = BTreeSet::new();
        if let Some(twin) = chains.iter().find(|it| !seen.insert((it.root, it.end()))) {
            let first = Place::Joint(twin.line[twin.root] as usize);
            return Err(Cause::Other("its chain is given twice").at(first));
        }
        chains.sort_by_key(|chain| chain.root);
        Ok(Self { joint_count: skeleton.len(), up, chains, pelvis: None })
    }

    /// Lets `joint` sink until every leg reaches its target, by at most `max_drop` in model space. A leg
    /// that has no target then bends, so that its foot stays where it is animated.
    ///
    /// It does not sink for a point that the leg would still miss by a quarter of its length, and sinks
    /// part of the way for a nearer miss.
    ///
    /// # Errors
    ///
    /// If the rig has no leg, `joint` is not above each of them, or `max_drop` is negative or NaN.
    #[doc(alias = "hips", alias = "bodyPosition")]
    pub fn with_pelvis(self, joint: usize, max_drop: f32) -> Result<Self, AnimationError> {
        let refuse = |flaw| Err(Cause::Other(flaw).at(Place::Joint(joint)));
        let depth = |leg: &Chain| leg.line[..leg.root].iter().position(|&it| it as usize == joint);
        let Some(leg) = self.legs().next() else { return refuse("a pelvis needs a leg") };
        let Some(depth) = depth(leg).filter(|_| self.legs().all(|leg| depth(leg).is_some())) else {
            return refuse("a pelvis must be above every leg");
        };
        if max_drop < 0.0 || max_drop.is_nan() {
            return refuse("its greatest drop is negative or NaN");
        }
        Ok(Self { pelvis: Some((leg.line[..=depth].to_vec(), max_drop)), ..self })
    }

    /// Returns the number of chains, which is that of each character's targets.
    #[inline]
    #[must_use]
    pub fn chain_count(&self) -> usize {
        self.chains.len()
    }

    #[inline]
    pub(super) fn legs(&self) -> impl Iterator<Item = &Chain> {
        self.chains.iter().filter(|chain| chain.kind == Kind::Leg)
    }
}

impl Chain {
    fn new(skeleton: &Skeleton, target: usize, chain: IkChain) -> Result<Self, AnimationError> {
        let IkChain { mut kind, joints, direction, softness } = chain;
        for joint in joints {
            Cause::check_joint(joint, skeleton.len()).map_err(|cause| cause.at(Place::Whole))?;
        }
        let refuse = |flaw| Cause::Other(flaw).at(Place::Joint(joints[0]));
        let line = [joints[2]].into_iter().chain(skeleton.ancestors(joints[2]));
        let mut line = Vec::from_iter(line.map(|joint| joint as u32));
        line.reverse();
        let depths = joints.map(|joint| line.iter().position(|&it| it as usize == joint));
        let (root, middle, space) = match (&mut kind, depths) {
            (Kind::Aim(angle), _) if *angle < 0.0 || angle.is_nan() => {
                return Err(refuse("its greatest angle is negative or NaN"));
            }
            (Kind::Aim(angle), _) => {
                *angle = angle.min(PI);
                (line.len() - 1, line.len() - 1, joints[0])
            }
            (_, [Some(root), Some(middle), Some(end)]) if root < middle && middle < end => {
                (root, middle, line[middle - 1] as usize)
            }
            _ => return Err(refuse("each joint of its limb must be above the next")),
        };
        if !(0.0..=1.0).contains(&softness) {
            return Err(refuse("its chain's softness must be from 0 to 1"));
        }
        let inverse = skeleton.model_transform(skeleton.rest_pose(), space).matrix3.try_inverse();
        let inverse = inverse.ok_or(refuse("its chain has a scale of zero at rest"))?;
        let place = |joint| skeleton.model_transform(skeleton.rest_pose(), joint).translation;
        let bone = (place(joints[1]) - place(joints[0])).try_normalize();
        if bone
            .zip(direction.try_normalize())
            .is_some_and(|(bone, bend)| bone.cross(bend).length() < ALONG_LIMB)
        {
            return Err(refuse("its limb's bend must point across the limb, not along it"));
        }
        let direction = (inverse * direction).try_normalize();
        let direction = direction.ok_or(refuse("its chain's direction is zero or not finite"))?;
        Ok(Self { kind, target, line, root, middle, direction, softness })
    }

    #[inline(always)]
    pub(super) fn end(&self) -> usize {
        self.line[self.line.len() - 1] as usize
    }

    /// Returns the joints from the top down to the parent of its last.
    #[inline(always)]
    pub(super) fn above_end(&self) -> &[u32] {
        &self.line[..self.line.len() - 1]
    }
}
