//! The one model that everyone shares: a mannequin of capsules, which are also its hitboxes.

use anyhow::Result;
use swathe::{
    Aabb, Capsule, ClipSet, IkChain, IkRig, Playable, Skeleton, Skin, Tolerance, Transform, Vec3,
};

use super::components::Pose;
use super::gait::GAITS;

pub const JOINTS: usize = 16;
pub const PELVIS: usize = 0;
pub const CHEST: usize = 2;
pub const HEAD: usize = 3;
/// The left and then the right, each from the trunk outwards.
pub const ARMS: [[usize; 3]; 2] = [[4, 5, 6], [7, 8, 9]];
pub const LEGS: [[usize; 3]; 2] = [[10, 11, 12], [13, 14, 15]];

/// How far the pelvis may drop for a foot to reach the ground.
pub const MAX_DROP: f32 = 0.35;
/// It holds every pose.
pub const BOUNDS: Aabb = Aabb::new(Vec3::new(-0.9, -0.7, -0.9), Vec3::new(0.9, 2.1, 0.9));

/// A joint, and the capsule that reaches from it to `tip`.
pub struct Bone {
    parent: Option<usize>,
    offset: Vec3,
    pub tip: Vec3,
    pub radius: f32,
}

const fn bone(parent: Option<usize>, offset: [f32; 3], tip: [f32; 3], radius: f32) -> Bone {
    Bone { parent, offset: Vec3::from_array(offset), tip: Vec3::from_array(tip), radius }
}

#[rustfmt::skip]
pub const BONES: [Bone; JOINTS] = [
    bone(None,         [ 0.0,  0.95, 0.0], [0.0,  0.1,   0.0 ], 0.14),
    bone(Some(PELVIS), [ 0.0,  0.2,  0.0], [0.0,  0.1,   0.0 ], 0.13),
    bone(Some(1),      [ 0.0,  0.2,  0.0], [0.0,  0.02,  0.0 ], 0.17),
    bone(Some(CHEST),  [ 0.0,  0.3,  0.0], [0.0,  0.04,  0.0 ], 0.11),
    bone(Some(CHEST),  [-0.2,  0.1,  0.0], [0.0, -0.28,  0.0 ], 0.055),
    bone(Some(4),      [ 0.0, -0.28, 0.0], [0.0, -0.26,  0.0 ], 0.045),
    bone(Some(5),      [ 0.0, -0.26, 0.0], [0.0, -0.05,  0.0 ], 0.05),
    bone(Some(CHEST),  [ 0.2,  0.1,  0.0], [0.0, -0.28,  0.0 ], 0.055),
    bone(Some(7),      [ 0.0, -0.28, 0.0], [0.0, -0.26,  0.0 ], 0.045),
    bone(Some(8),      [ 0.0, -0.26, 0.0], [0.0, -0.05,  0.0 ], 0.05),
    bone(Some(PELVIS), [-0.1, -0.03, 0.0], [0.0, -0.43,  0.0 ], 0.08),
    bone(Some(10),     [ 0.0, -0.43, 0.0], [0.0, -0.42,  0.0 ], 0.06),
    bone(Some(11),     [ 0.0, -0.42, 0.0], [0.0, -0.02, -0.15], 0.05),
    bone(Some(PELVIS), [ 0.1, -0.03, 0.0], [0.0, -0.43,  0.0 ], 0.08),
    bone(Some(13),     [ 0.0, -0.43, 0.0], [0.0, -0.42,  0.0 ], 0.06),
    bone(Some(14),     [ 0.0, -0.42, 0.0], [0.0, -0.02, -0.15], 0.05),
];

pub struct Figure {
    pub skeleton: Skeleton,
    pub skin: Skin,
    /// The gaits, packed, and in step with each other.
    pub clips: ClipSet,
    pub ik: IkRig,
}

impl Figure {
    pub fn new() -> Result<Self> {
        let rest = BONES.map(|bone| Transform::from_translation(bone.offset));
        let skeleton = Skeleton::new(BONES.map(|bone| bone.parent), rest)?;

        let mut clips = ClipSet::new(&skeleton);
        for gait in GAITS {
            let packed = gait.clip(&skeleton)?.packed(&skeleton, Tolerance::default())?;
            clips.add(Playable::new(packed).in_step(0))?;
        }

        // Knees bend forwards, and elbows backwards.
        let [left, right] = LEGS.map(|leg| IkChain::leg(leg, Vec3::NEG_Z));
        let chains = [left, right, IkChain::arm(ARMS[1], Vec3::Z)];
        let ik = IkRig::new(&skeleton, Vec3::Y, chains)?.with_pelvis(PELVIS, MAX_DROP)?;
        Ok(Self { skin: Skin::at_rest(&skeleton, 0..JOINTS)?, skeleton, clips, ik })
    }
}

pub fn capsules(pose: &Pose) -> [Capsule; JOINTS] {
    std::array::from_fn(|joint| {
        let (Bone { tip, radius, .. }, place) = (&BONES[joint], pose[joint]);
        Capsule::new(place.translation, place.transform_point3(*tip), *radius)
    })
}
