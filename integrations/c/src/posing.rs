//! Posing
//!
//! A crowd holds the clips of one skeleton. In each frame, say what each character plays and where it stands, and
//! then ask for bounds, palettes or joints. Each of those poses the characters in `list`, one after another, in world
//! space. For all characters, the list is null and `SWATHE_ALL`.

use arrayvec::ArrayVec;
use swathe::{Aabb, Affine3, Animator, IkRig, PoseLayer, PoseOutput, Transform, Vec3};

use crate::basics::{MAX_ENTITIES, NONE};
use crate::boundary::{List, Picks, Result, Unchecked};
use crate::clips::{Clip, Skeleton};
use crate::drawing::MatrixLayout;
use crate::skinning::Skin;

/// The most layers that a character may have.
pub const MAX_LAYERS: usize = 16;

type Blending = for<'a> fn(PoseLayer<'a>) -> PoseLayer<'a>;

choice! {
    /// How a clip joins a character's other layers.
    enum Blend: Blending {
        /// It is averaged by the weights. Where they add up to less than 1, the rest pose fills in.
        Average = 0 => |layer| layer,
        /// It takes the place of the layers before it: wholly at a weight of 1.
        Override = 1 => |layer| layer.overriding(),
        /// It is added to them. See `swathe_clip_relative_to`.
        Add = 2 => |layer| layer.additive(),
    }
}

/// One clip that a character plays.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Layer {
    /// What `swathe_crowd_add_clip` gave, or `SWATHE_NONE` for a layer that is not in use.
    pub clip: u32,
    /// The seconds into the clip.
    pub time: f32,
    /// A layer whose weight is 0 costs nothing.
    pub weight: f32,
}

choice! {
    /// What an IK chain is.
    enum ChainKind: fn([usize; 3], Vec3, f32) -> swathe::IkChain {
        /// A hip, a knee and an ankle. The foot keeps its orientation.
        Leg = 0 => |joints, bend, _| swathe::IkChain::leg(joints, bend),
        /// A shoulder, an elbow and a wrist. The hand turns with the forearm.
        Arm = 1 => |joints, bend, _| swathe::IkChain::arm(joints, bend),
        /// Just the `root`, such as a head, which turns towards its target.
        Aim = 2 => |[joint, ..], forward, max_angle| swathe::IkChain::aim(joint, forward, max_angle),
    }
}

/// A limb that reaches, or a joint that aims.
#[repr(C)]
pub struct IkChain {
    pub kind: Unchecked<ChainKind>,
    pub root: u32,
    pub middle: u32,
    pub end: u32,
    /// Where a limb bends or an aim looks, in model space at rest.
    pub direction: Vec3,
    /// The most that an aim may turn.
    pub max_angle: f32,
    /// The share of its reach over which it eases into its limit: about 0.03 for a limb, and 0.3 for a head.
    pub softness: f32,
}

/// Where one chain of one character is to reach or to aim, in world space.
#[repr(C)]
pub struct IkTarget {
    pub point: Vec3,
    /// Unless this is zero, a foot moves only up or down, onto the ground that has this normal at the point.
    pub ground_normal: Vec3,
    /// It fades the target in, from no effect at 0 to all of it at 1.
    pub weight: f32,
}

struct Entry {
    clip: swathe::Clip,
    blending: Blending,
    mask: Vec<f32>,
}

/// What the characters play.
struct Cast {
    skeleton: swathe::Skeleton,
    clips: Vec<Entry>,
    layers: Vec<Layer>,
    layers_each: usize,
    placements: Vec<Affine3>,
    rig: Option<IkRig>,
    targets: Vec<swathe::IkTarget>,
}

pub struct State {
    cast: Cast,
    animator: Animator,
}

handle! {
    /// Characters of one skeleton, with their clips.
    struct Crowd(State), swathe_crowd_free
}

impl Cast {
    fn layers_of(&self, character: usize) -> ArrayVec<PoseLayer<'_>, MAX_LAYERS> {
        let layers = self.layers[character * self.layers_each..][..self.layers_each].iter();
        layers
            .filter(|layer| layer.clip != NONE)
            .map(|&Layer { clip, time, weight }| {
                let Entry { clip, blending, mask } = &self.clips[clip as usize];
                let layer = blending(PoseLayer::new(clip, time).weighted(weight));
                if mask.is_empty() { layer } else { layer.masked(mask) }
            })
            .collect()
    }

    fn check_joints(&self, what: &str, joints: usize) -> Result {
        let own = self.skeleton.len();
        require!(joints == own, "{what} is for {joints} joints, but the crowd has {own}");
        Ok(())
    }

    /// It is apart from the generic caller, so that the animator is compiled once.
    fn pose(&self, animator: &mut Animator, list: Picks<'_>, output: PoseOutput<'_>) {
        let mut crowd = swathe::Crowd::new(self.placements.len(), |it| self.layers_of(it))
            .placed(&self.placements);
        if let Some(list) = list.0 {
            crowd = crowd.listed(list);
        }
        if let (Some(rig), false) = (&self.rig, self.targets.is_empty()) {
            crowd = crowd.with_ik(rig, &self.targets);
        }
        animator.pose_crowd(&self.skeleton, &crowd, [output]);
    }
}

impl State {
    /// Poses the listed characters into `each` entries of `out` for each.
    fn pose<'a, T>(
        &mut self,
        list: Picks<'_>,
        each: usize,
        out: &'a mut List<'_, T>,
        output: impl FnOnce(&'a mut [T]) -> PoseOutput<'a>,
    ) -> Result {
        let Self { cast, animator } = self;
        let output = output(out.take(list.among(cast.placements.len())?.saturating_mul(each))?);
        cast.pose(animator, list, output);
        Ok(())
    }
}

export! {
    /// Makes a crowd with a copy of the skeleton, and no clips or characters.
    fn swathe_crowd_new(kernels: kernels, skeleton: &Skeleton, out: new Crowd) {
        let (skeleton, animator) = ((**skeleton).clone(), Animator::new(**kernels));
        let cast = Cast { skeleton, clips: vec![], layers: vec![], layers_each: 0, placements: vec![], rig: None, targets: vec![] };
        out.set_with(kernels, State { cast, animator })
    }

    /// Adds a copy of a clip, and gets its index, which counts up from 0.
    ///
    /// `mask` has a weight for each joint, as to play it on the arms alone. It is empty for the whole body.
    fn swathe_crowd_add_clip(crowd: &mut Crowd, clip: &Clip, blend: choice Blend, mask: slice f32, added: set u32) {
        crowd.cast.check_joints("the clip", clip.joint_count())?;
        if !mask.is_empty() {
            crowd.cast.check_joints("the mask", mask.len())?;
        }
        *added = crowd.cast.clips.len() as u32;
        crowd.cast.clips.push(Entry { clip: (**clip).clone(), blending: blend, mask: mask.to_vec() })
    }

    /// Gives the crowd its IK chains. `pelvis` may sink by up to `max_drop` so that the legs reach, or is `SWATHE_NONE`.
    fn swathe_crowd_set_rig(crowd: &mut Crowd, up: one Vec3, chains: slice IkChain, pelvis: u32, max_drop: f32) {
        let chains = chains.iter().map(|chain| {
            let joints = [chain.root, chain.middle, chain.end].map(|joint| joint as usize);
            Ok(chain.kind.get("kind")?(joints, chain.direction, chain.max_angle).softened(chain.softness))
        });
        let rig = IkRig::new(&crowd.cast.skeleton, up, chains.collect::<Result<Vec<_>>>()?)?;
        crowd.cast.rig = Some(if pelvis == NONE { rig } else { rig.with_pelvis(pelvis as usize, max_drop)? });
        crowd.cast.targets.clear()
    }

    /// Replaces the characters with `count` of them, which have no IK targets yet.
    ///
    /// `layers` has the same number for each character, one character after another.
    fn swathe_crowd_set_characters(crowd: &mut Crowd, count: count, placements: in Affine3, layers: slice Layer) {
        let (cast, each) = (&mut crowd.cast, layers.len() / count.max(1));
        require!(each * count == layers.len(), "{} layers cannot be shared evenly by {count} characters", layers.len());
        require!(each <= MAX_LAYERS, "each character has {each} layers, which is more than {MAX_LAYERS}");
        layers.iter().filter(|layer| layer.clip != NONE).try_for_each(|layer| index("the clip", layer.clip, cast.clips.len()).map(drop))?;
        cast.placements.try_reserve(count.min(MAX_ENTITIES).saturating_sub(cast.placements.len()))?;
        cast.placements.splice(.., placements.limited()?.iter());
        layers.clone_into(&mut cast.layers);
        cast.layers_each = each;
        cast.targets.clear()
    }

    /// Gives each character a target for each chain of the rig, one character after another.
    fn swathe_crowd_set_targets(crowd: &mut Crowd, targets: slice IkTarget) {
        let cast = &mut crowd.cast;
        let needed = cast.rig.as_ref().map_or(0, IkRig::chain_count) * cast.placements.len();
        require!(targets.len() == needed, "there are {} targets for {needed} chains", targets.len());
        cast.targets.clear();
        cast.targets.extend(targets.iter().map(|&IkTarget { point, ground_normal, weight }| {
            let is_ground = ground_normal != Vec3::ZERO;
            if is_ground { swathe::IkTarget::ground(point, ground_normal) } else { swathe::IkTarget::at(point) }.weighted(weight)
        }))
    }

    /// Gets a box around each character's skin, from a box for each joint. See `swathe_skin_enclose`.
    fn swathe_crowd_bounds(crowd: &mut Crowd, list: picks, joint_boxes: slice Aabb, bounds: list Aabb) {
        crowd.cast.check_joints("`joint_boxes`", joint_boxes.len())?;
        crowd.pose(list, 1, bounds, |room| PoseOutput::bounds(joint_boxes, room))?
    }

    /// Gets each character's palette, which has a matrix for each joint of the skin.
    fn swathe_crowd_palettes(crowd: &mut Crowd, list: picks, skin: &Skin, palettes: list Affine3) {
        crowd.cast.check_joints("the skin", skin.joint_count())?;
        crowd.pose(list, skin.len(), palettes, |room| PoseOutput::palettes(skin, room))?
    }

    /// Packs each character's palette for a GPU. The buffer is counted in bytes, and is never read.
    fn swathe_crowd_packed_palettes(crowd: &mut Crowd, list: picks, skin: &Skin, layout: choice MatrixLayout, buffer: list u8) {
        crowd.cast.check_joints("the skin", skin.joint_count())?;
        crowd.pose(list, skin.len() * layout.bytes(), buffer, |room| PoseOutput::packed_palettes(skin, layout, room))?
    }

    /// Gets the matrices of all of each character's joints.
    fn swathe_crowd_joints(crowd: &mut Crowd, list: picks, joints: list Affine3) {
        let each = crowd.cast.skeleton.len();
        crowd.pose(list, each, joints, PoseOutput::joints)?
    }

    /// Gets one joint's matrix for each character, such as to put a sword in each hand.
    fn swathe_crowd_joint(crowd: &mut Crowd, list: picks, joint: u32, matrices: list Affine3) {
        let joint = index("the joint", joint, crowd.cast.skeleton.len())?;
        crowd.pose(list, 1, matrices, |room| PoseOutput::joint(joint, room))?
    }

    /// Gets the transforms of all of each character's joints, in their parents' spaces.
    fn swathe_crowd_locals(crowd: &mut Crowd, list: picks, locals: list Transform) {
        let each = crowd.cast.skeleton.len();
        crowd.pose(list, each, locals, PoseOutput::locals)?
    }

    /// Blends a character's morph weights for the mesh at `joint`. `weights` starts as the mesh's own, at rest.
    fn swathe_crowd_morph_weights(crowd: &Crowd, character: u32, joint: u32, weights: items f32) {
        let cast = &crowd.cast;
        let layers = cast.layers_of(index("the character", character, cast.placements.len())?);
        cast.skeleton.morph_weights(&layers, index("the joint", joint, cast.skeleton.len())?, weights)
    }
}
