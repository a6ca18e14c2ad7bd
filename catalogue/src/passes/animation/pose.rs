use swathe::{
    Affine3, Animator, Channel, Clip, Crowd, IkChain, IkRig, IkTarget, Interpolation, Kernels,
    Keys, PoseLayer, PoseOutput, Quat, RootMotion, Skeleton, Skin, Tolerance, Transform, Vec3,
    Wrap,
};

use crate::passes::algebra::compose::{affine, transform};
use crate::plan::Setup;
use crate::store::Plain;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("Animator::pose_crowd", palettes, 0xaa06_3f19_476d_ded9),
    Pass::new("Animator::pose_crowd/packed", packed_palettes, 0x4f11_9fa9_d5ea_c5bb),
    Pass::new("Animator::pose_crowd/ik", solved_joints, 0x10d9_cbac_d963_0f14),
];

const KEYS: usize = 8;

/// What the characters share.
pub(crate) struct Rig {
    pub(crate) skeleton: Skeleton,
    pub(crate) skin: Skin,
    clips: [Clip; 2],
    pose: Vec<Transform>,
    mask: Vec<f32>,
}

/// One character's layers: each one's kind, time and weight.
pub(crate) type Plays = [(u8, f32, f32); 3];

fn ordinary(random: &mut Random) -> Transform {
    let scale = Vec3::ONE + random.direction() * 0.2;
    Transform { translation: random.direction(), rotation: random.rotation(), scale }
}

impl Rig {
    pub(crate) fn new(random: &mut Random, joints: usize) -> Self {
        let parent = |joint: usize| joint.checked_sub(1 + random.bits() as usize % 3);
        let mut parents: Vec<_> = (0..joints).map(parent).collect();
        if random.rarely(3) {
            parents = parents.iter().rev().map(|parent| parent.map(|it| joints - 1 - it)).collect();
        }
        Self::with_parents(random, &parents)
    }

    fn with_parents(random: &mut Random, parents: &[Option<usize>]) -> Self {
        let (joints, rest) = (parents.len(), parents.iter().map(|_| ordinary(random)));
        let skeleton = Skeleton::new(parents.iter().copied(), rest).expect("they are trees");
        let bound = (0..joints).rev().map(|joint| (joint, ordinary(random).to_affine3()));
        Self {
            skin: Skin::new(&skeleton, bound).expect("the joints exist"),
            clips: [(); 2].map(|()| clip(random, &skeleton)),
            pose: (0..joints).map(|_| transform(random)).collect(),
            mask: (0..joints).map(|_| random.number(-0.5, 1.0)).collect(),
            skeleton,
        }
    }

    /// Ordinarily two clips cross-fade.
    pub(crate) fn draw_plays(random: &mut Random) -> Plays {
        let fade = random.number(0.0, 1.0);
        let mut plays = [(0, 1.0 - fade), (1, fade), (0, 0.0)]
            .map(|(kind, weight)| (kind, random.number(-1.0, 3.0), weight));
        for play in &mut plays {
            if random.rarely(3) {
                (play.0, play.2) = (random.bits() as u8, random.number(0.0, 1.5));
            }
        }
        plays
    }

    pub(crate) fn layers(&self, plays: Plays) -> [PoseLayer<'_>; 3] {
        plays.map(|(kind, time, weight)| {
            let layer = match kind % 8 {
                7 => PoseLayer::from_pose(&self.pose),
                kind => PoseLayer::new(&self.clips[usize::from(kind % 2)], time),
            };
            let layer = if kind & 8 == 0 { layer } else { layer.masked(&self.mask) };
            [layer, layer, layer.overriding(), layer.additive()][usize::from(kind / 64)]
                .weighted(weight)
        })
    }

    /// Works out one character's joints from single values.
    fn joints(&self, plays: Plays, placement: Affine3) -> Vec<Affine3> {
        let (hierarchy, mut joints) =
            (self.skeleton.hierarchy(), vec![Affine3::ZERO; self.skeleton.len()]);
        for joint in hierarchy.depth_first().iter().map(|&joint| joint as usize) {
            let local = self.skeleton.local_transform(&self.layers(plays), joint).to_affine3();
            joints[joint] =
                hierarchy.parent(joint).map_or(placement, |parent| joints[parent]) * local;
        }
        joints
    }
}

/// Ordinarily it is baked. A hostile source also leaves channels out, and gives them their own times and kinds.
fn clip(random: &mut Random, skeleton: &Skeleton) -> Clip {
    let (mut channels, odds) = (Vec::new(), random.pick(&[2, 8, 1000]));
    for (joint, part) in (0..skeleton.len()).flat_map(|joint| [0, 1, 2].map(|part| (joint, part))) {
        let mut times: Vec<_> = (0..KEYS).map(|key| key as f32 / 4.0).collect();
        if random.rarely(odds) {
            times = (0..1 + random.bits() % 4).map(|_| (random.bits() % 9) as f32 * 0.23).collect();
            times.sort_by(f32::total_cmp);
        }
        let (interpolation, per_key) = match random.rarely(odds) {
            true => random.pick(&[(Interpolation::Step, 1), (Interpolation::Cubic, 3)]),
            false => (Interpolation::Linear, 1),
        };
        let (count, mut rotation) = (0..times.len() * per_key, random.rotation());
        let keys = match part {
            0 => Keys::Translations(count.map(|_| random.direction()).collect()),
            1 => Keys::Rotations(count.map(|_| next_rotation(random, &mut rotation)).collect()),
            _ => Keys::Scales(count.map(|_| Vec3::splat(random.between(0.8, 1.2))).collect()),
        };
        if !random.rarely(odds) {
            channels.push(Channel::new(joint, interpolation, times, keys));
        }
    }
    let wrap =
        if random.rarely(2) { random.pick(&[Wrap::Clamp, Wrap::PingPong]) } else { Wrap::Loop };
    let clip = Clip::new(skeleton, channels).expect("the keys are sound").with_wrap(wrap);
    if !random.rarely(4) {
        return clip;
    }
    let motion = random.pick(&[RootMotion::Whole, RootMotion::GroundAndTurn { up: Vec3::Y }]);
    // Only a joint at the top has no ancestor that moves, and another tree may travel beside it.
    let roots: Vec<_> = skeleton.hierarchy().roots().collect();
    clip.clone().with_root_motion(skeleton, random.pick(&roots), motion).unwrap_or(clip)
}

/// Ordinarily a joint turns only a little from key to key.
fn next_rotation(random: &mut Random, last: &mut Quat) -> Quat {
    let turn = if random.rarely(16) {
        random.rotation()
    } else {
        Quat::from_scaled_axis(random.direction() * 0.2)
    };
    *last = (turn * *last).normalize();
    *last
}

/// An entity is a joint.
fn palettes(setup: &mut Setup) -> Trial {
    let (len, random) = (setup.plain_argument(size_of::<Affine3>()), &mut setup.random);
    let joints = if random.rarely(2) { random.pick(&[1, 5, 8, 19]) } else { 64 }.min(len.max(1));
    let rig = Rig::new(random, joints);
    palettes_of(rig, random, len)
}

/// Every trial packs its clips, so the rig is small.
fn packed_palettes(setup: &mut Setup) -> Trial {
    let (len, random) = (setup.plain_argument(size_of::<Affine3>()), &mut setup.random);
    let joints = if random.rarely(2) { random.pick(&[1, 5, 11]) } else { 16 }.min(len.max(1));
    let mut rig = Rig::new(random, joints);
    // Between them, they have keys of one word and of two.
    for (clip, distance) in rig.clips.iter_mut().zip([1.0, 0.1]) {
        *clip = clip.packed(&rig.skeleton, Tolerance::new(distance)).expect("it fits");
    }
    palettes_of(rig, random, len)
}

fn palettes_of(rig: Rig, random: &mut Random, len: usize) -> Trial {
    let count = len / rig.skeleton.len();
    let plays: Vec<_> = (0..count).map(|_| Rig::draw_plays(random)).collect();
    let places: Vec<_> = (0..count).map(|_| affine(random)).collect();

    let palette = |(&plays, &place)| {
        let joints = rig.joints(plays, place);
        rig.skin.joints().map(move |(joint, inverse_bind)| joints[joint] * inverse_bind)
    };
    let expected: Vec<_> = plays.iter().zip(&places).flat_map(palette).collect();
    Trial::expect(Plain::new(vec![Affine3::ZERO; expected.len()]), |i, _| expected[i]).from_warm({
        let mut animator = Animator::new(Kernels::detect());
        move |kernels, palettes| {
            animator.set_kernels(kernels);
            let crowd = Crowd::new(count, |character| rig.layers(plays[character])).placed(&places);
            let outputs = [PoseOutput::palettes(&rig.skin, &mut palettes.current)];
            animator.pose_crowd(&rig.skeleton, &crowd, outputs);
        }
    })
}

/// An entity is a joint. IK has no scalar form, so the reference is each character posed alone.
fn solved_joints(setup: &mut Setup) -> Trial {
    // A pelvis, two legs, a head and an arm.
    const PARENTS: [usize; 11] = [usize::MAX, 0, 1, 2, 0, 4, 5, 0, 7, 8, 9];
    let (len, random) = (setup.plain_argument(size_of::<Affine3>()), &mut setup.random);
    let rig = Rig::with_parents(random, &PARENTS.map(|it| (it != usize::MAX).then_some(it)));
    let bend = |middle: usize| {
        let upper =
            |joint| rig.skeleton.model_transform(rig.skeleton.rest_pose(), joint).translation;
        (upper(middle) - upper(middle - 1)).any_orthogonal_vector()
    };
    let chains = [
        IkChain::leg([1, 2, 3], bend(2)).softened(0.05),
        IkChain::leg([4, 5, 6], bend(5)),
        IkChain::aim(7, Vec3::Z, 1.2).softened(0.2),
        IkChain::arm([8, 9, 10], bend(9)),
    ];
    let ik = IkRig::new(&rig.skeleton, Vec3::Y, chains).and_then(|it| it.with_pelvis(0, 0.4));
    let (ik, count) = (ik.expect("they are limbs"), len.div_ceil(PARENTS.len()));
    let plays: Vec<_> = (0..count).map(|_| Rig::draw_plays(random)).collect();
    let places: Vec<_> = (0..count).map(|_| affine(random)).collect();
    let each_chain =
        places.iter().flat_map(|place| [true, true, false, false].map(|it| (place, it)));
    let targets: Vec<_> = each_chain.map(|(place, is_leg)| target(random, place, is_leg)).collect();

    let mut animator = Animator::new(Kernels::detect());
    let mut pose = move |kernels, list: &[u32], joints: &mut [Affine3]| {
        animator.set_kernels(kernels);
        let crowd = Crowd::new(count, |character| rig.layers(plays[character])).placed(&places);
        let crowd = crowd.with_ik(&ik, &targets).listed(list);
        animator.pose_crowd(&rig.skeleton, &crowd, [PoseOutput::joints(joints)]);
    };
    let (all, blank) =
        (Vec::from_iter(0..count as u32), vec![Affine3::ZERO; count * PARENTS.len()]);
    let mut expected = blank.clone();
    for (&character, joints) in all.iter().zip(expected.chunks_mut(PARENTS.len())) {
        pose(Kernels::detect(), &[character], joints);
    }
    Trial::expect(Plain::new(blank), |i, _| expected[i])
        .from_warm(move |kernels, joints| pose(kernels, &all, &mut joints.current))
}

/// Ordinarily a leg stands on a slope, and the others have a point near the character.
fn target(random: &mut Random, place: &Affine3, is_leg: bool) -> IkTarget {
    let point = place.transform_point3(random.direction() * random.number(0.0, 3.0));
    let normal = place.transform_vector3(Vec3::Y + random.direction() * 0.3);
    let target = if is_leg { IkTarget::ground(point, normal) } else { IkTarget::at(point) };
    if !random.rarely(2) {
        return target;
    }
    let (way, rotation) = (random.point::<Vec3>(), random.rotation());
    let others = [
        IkTarget::at(point),
        target.tilted(way),
        target.bent_towards(way),
        target.rotated(rotation),
        IkTarget::NONE,
    ];
    random.pick(&others).weighted(random.number(0.0, 1.5))
}
