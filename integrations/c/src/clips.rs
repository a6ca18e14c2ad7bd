//! Skeletons and clips
//!
//! Build these from your own data, or take them from a glTF model. Neither holds a pose.

use bytemuck::{Pod, try_cast_slice};
use swathe::{Keys, Tolerance, Transform, Vec3};

use crate::basics::{NONE, Status};
use crate::boundary::{Access, Error, Region, Result, Unchecked, check, slice};

handle! {
    /// Joints, their parents and their rest pose.
    struct Skeleton(swathe::Skeleton), swathe_skeleton_free
}

handle! {
    /// A movement of a skeleton.
    struct Clip(swathe::Clip), swathe_clip_free
}

choice! {
    /// What a channel animates.
    enum Property: fn(&[f32]) -> Result<Keys> {
        /// Three floats a value.
        Translation = 0 => |floats| values(floats).map(Keys::Translations),
        /// Four floats a value.
        Rotation = 1 => |floats| values(floats).map(Keys::Rotations),
        /// Three floats a value.
        Scale = 2 => |floats| values(floats).map(Keys::Scales),
        /// A float for each morph target of the mesh at the joint.
        MorphWeights = 3 => |floats| values(floats).map(Keys::MorphWeights),
    }
}

choice! {
    /// How a channel goes from key to key, as glTF defines it.
    enum Interpolation: swathe::Interpolation {
        Step = 0 => swathe::Interpolation::Step,
        Linear = 1 => swathe::Interpolation::Linear,
        /// Each key has three values: the slope that arrives, the value, and the slope that leaves.
        Cubic = 2 => swathe::Interpolation::Cubic,
    }
}

choice! {
    /// What a clip does beyond its ends.
    enum Wrap: swathe::Wrap {
        Clamp = 0 => swathe::Wrap::Clamp,
        Loop = 1 => swathe::Wrap::Loop,
        PingPong = 2 => swathe::Wrap::PingPong,
    }
}

choice! {
    /// How much of a joint's movement is its character's.
    enum RootMotion: fn(Vec3) -> swathe::RootMotion {
        /// A straight line over the ground, at a steady speed.
        SteadyGround = 0 => |up| swathe::RootMotion::SteadyGround { up },
        /// Every move over the ground.
        Ground = 1 => |up| swathe::RootMotion::Ground { up },
        /// Those, and the turns about `up`.
        GroundAndTurn = 2 => |up| swathe::RootMotion::GroundAndTurn { up },
        /// Every move and turn.
        Whole = 3 => |_| swathe::RootMotion::Whole,
    }
}

/// The keys of one property of one joint.
#[repr(C)]
pub struct Channel {
    /// Each key's time in seconds. They must not fall.
    pub times: *const f32,
    pub times_len: usize,
    /// The keys' values, with no gaps.
    pub values: *const f32,
    /// The number of floats in them.
    pub values_len: usize,
    pub joint: u32,
    pub property: Unchecked<Property>,
    pub interpolation: Unchecked<Interpolation>,
}

impl Channel {
    fn copy(&self) -> Result<swathe::Channel> {
        check(&[
            Region::packed("times", Access::Read, self.times, self.times_len),
            Region::packed("values", Access::Read, self.values, self.values_len),
        ])?;
        // SAFETY: those are the regions.
        let (times, values) =
            unsafe { (slice(self.times, self.times_len), slice(self.values, self.values_len)) };
        let (interpolation, keys) =
            (self.interpolation.get("interpolation")?, self.property.get("property")?(values)?);
        Ok(swathe::Channel::new(self.joint as usize, interpolation, times.to_vec(), keys))
    }
}

fn values<T: Pod>(floats: &[f32]) -> Result<Vec<T>> {
    try_cast_slice(floats).map(<[T]>::to_vec).map_err(|_| {
        let message = format!(
            "{} floats are no whole number of values of {}",
            floats.len(),
            size_of::<T>() / 4
        );
        Error::new(Status::InvalidArgument, message)
    })
}

export! {
    /// Makes a skeleton. Joints may come in any order, and a root's parent is `SWATHE_NONE`.
    fn swathe_skeleton_new(count: count, parents: in u32, rest_pose: in Transform, out: new Skeleton) {
        let parents = parents.limited()?.iter().map(|parent| (parent != NONE).then_some(parent as usize));
        out.set(swathe::Skeleton::new(parents, rest_pose.to_vec()?)?)
    }

    /// Lists each joint's parent.
    fn swathe_skeleton_parents(skeleton: &Skeleton, parents: list u32) {
        parents.fill((0..skeleton.len()).map(|joint| to_u32(skeleton.hierarchy().parent(joint))))?
    }

    /// Lists each joint's local transform at rest.
    fn swathe_skeleton_rest_pose(skeleton: &Skeleton, pose: list Transform) {
        pose.copy(skeleton.rest_pose())?
    }

    /// Lists a weight for each joint: 1 for `joint` and its descendants, and 0 for the others.
    fn swathe_skeleton_subtree_mask(skeleton: &Skeleton, joint: u32, mask: list f32) {
        mask.copy(&skeleton.subtree_mask(index("the joint", joint, skeleton.len())?))?
    }

    /// Makes a clip from a copy of the channels. A property with no channel stays at rest.
    fn swathe_clip_new(skeleton: &Skeleton, channels: slice Channel, wrap: choice Wrap, out: new Clip) {
        let channels = channels.iter().map(Channel::copy).collect::<Result<Vec<_>>>()?;
        out.set(swathe::Clip::new(skeleton, channels)?.with_wrap(wrap))
    }

    /// Gets the time of a clip's last key.
    fn swathe_clip_duration(clip: &Clip, seconds: set f32) {
        *seconds = clip.duration()
    }

    /// Makes a clip play on the spot. What `motion` takes from the joint is then its travel.
    fn swathe_clip_set_root_motion(clip: &mut Clip, skeleton: &Skeleton, joint: u32, motion: choice RootMotion, up: one Vec3) {
        **clip = clip.clone().with_root_motion(skeleton, joint as usize, motion(up))?
    }

    /// Gets how each character moves and turns in its own space between two times, through any number of loops.
    fn swathe_clip_travel(clip: &Clip, count: count, from: in f32, to: in f32, travels: out Transform) {
        travels.fill(from.iter().zip(to.iter()).map(|(from, to)| clip.travel(from, to)))
    }

    /// Makes the clip of the differences from the pose that `reference` has at `time`, for an additive layer.
    fn swathe_clip_relative_to(clip: &Clip, skeleton: &Skeleton, reference: &Clip, time: f32, out: new Clip) {
        out.set(clip.relative_to_clip(skeleton, reference, time)?)
    }

    /// Makes a clip smaller and quicker. Do this last.
    ///
    /// No point of the skin strays by more than `tolerance`. For 0, that is 1/2000 of the size of the rig.
    fn swathe_clip_pack(clip: &mut Clip, skeleton: &Skeleton, tolerance: f32) {
        **clip = clip.packed(skeleton, if tolerance == 0.0 { Tolerance::default() } else { Tolerance::new(tolerance) })?
    }
}
