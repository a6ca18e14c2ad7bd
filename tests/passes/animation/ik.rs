use swathe::*;
use swathe_catalogue::Random as Draws;

use super::hash_of;
use crate::support::{all_kernels, panic_of};

const PELVIS: usize = 1;
const LEGS: [[usize; 3]; 2] = [[2, 3, 4], [5, 6, 7]];
const SPINE: usize = 8;
const HEAD: usize = 9;
/// A twist joint lies between each two of these.
const ARM: [usize; 3] = [10, 12, 14];

/// He stands straight, with his ankles 0.1 above the origin, and faces +Z. Each joint has its own axes.
fn man(random: &mut Draws) -> Skeleton {
    let leg = |x: f32| [[x, 0.9, 0.0], [x, 0.5, 0.0], [x, 0.1, 0.0]];
    let arm = [0.2, 0.35, 0.5, 0.65, 0.8].map(|x| [x, 1.4, 0.0]);
    let places = [
        &[[0.0; 3], [0.0, 1.0, 0.0]][..],
        &leg(0.1),
        &leg(-0.1),
        &[[0.0, 1.2, 0.0], [0.0, 1.6, 0.0]],
        &arm,
    ];
    let joints = Vec::from_iter(
        places
            .concat()
            .into_iter()
            .map(|it| Affine3::from_rotation_translation(random.rotation(), it.into())),
    );
    let parents = [0, 0, 1, 2, 3, 1, 5, 6, 1, 8, 8, 10, 11, 12, 13];
    let parent = |joint: usize| (joint > 0).then_some(parents[joint]);
    let local =
        |joint| parent(joint).map_or(Affine3::IDENTITY, |it| joints[it].inverse()) * joints[joint];
    Skeleton::new((0..15).map(parent), (0..15).map(|it| Transform::from_affine3(local(it))))
        .unwrap()
}

fn legs(skeleton: &Skeleton, softness: f32) -> IkRig {
    IkRig::new(skeleton, Vec3::Y, LEGS.map(|it| IkChain::leg(it, Vec3::Z).softened(softness)))
        .unwrap()
}

/// Returns one character's joints, once every backend has agreed on them.
fn solved(
    skeleton: &Skeleton,
    pose: &[Transform],
    place: Affine3,
    ik: Option<(&IkRig, &[IkTarget])>,
) -> Vec<Affine3> {
    let results = Vec::from_iter(all_kernels().map(|kernels| {
        let (mut joints, places) = (vec![Affine3::ZERO; pose.len()], [place]);
        let crowd = Crowd::new(1, |_| [PoseLayer::from_pose(pose)]).placed(&places);
        let crowd = ik.map_or(crowd, |(rig, targets)| crowd.with_ik(rig, targets));
        Animator::new(kernels).pose_crowd(skeleton, &crowd, [PoseOutput::joints(&mut joints)]);
        joints
    }));
    assert!(results.iter().all(|it| *it == results[0]));
    results[0].clone()
}

fn at_rest(skeleton: &Skeleton, rig: &IkRig, targets: &[IkTarget]) -> [Vec<Affine3>; 2] {
    [None, Some((rig, targets))]
        .map(|ik| solved(skeleton, skeleton.rest_pose(), Affine3::IDENTITY, ik))
}

#[track_caller]
fn assert_near(found: Vec3, expected: Vec3) {
    assert!(found.distance(expected) < 1e-4, "{found:?} is not {expected:?}");
}

#[test]
fn a_lifted_foot_keeps_its_orientation_and_a_straight_knee_goes_forward() {
    let man = man(&mut Draws::new(1, false));
    for weight in [1.0, 0.5] {
        let targets = [IkTarget::at(Vec3::new(0.1, 0.25, 0.0)).weighted(weight), IkTarget::NONE];
        let [before, after] = at_rest(&man, &legs(&man, 0.0), &targets);
        assert_near(after[4].translation, Vec3::new(0.1, 0.1 + 0.15 * weight, 0.0));
        assert!(after[4].matrix3.abs_diff_eq(before[4].matrix3, 1e-5));
        assert!(after[3].translation.z > 0.1 && (after[3].translation.x - 0.1).abs() < 1e-3);
        assert_eq!(after[5..], before[5..]);
    }
}

#[test]
fn feet_follow_a_slope_and_the_pelvis_drops_for_the_lower() {
    let (man, normal) = (man(&mut Draws::new(2, false)), Vec3::new(-0.6, 0.8, 0.0));
    let (turn, origin) = (Quat::from_rotation_y(0.4), Vec3::new(30.0, 2.0, -7.0));
    let place = Affine3::from_scale_rotation_translation(Vec3::splat(2.0), turn, origin);
    let before = solved(&man, man.rest_pose(), place, None);
    let slope = IkTarget::ground(origin, turn * normal * 3.0);
    let on = |max_drop, targets: [IkTarget; 2]| {
        let rig = legs(&man, 0.03).with_pelvis(PELVIS, max_drop).unwrap();
        solved(&man, man.rest_pose(), place, Some((&rig, &targets)))
    };
    let after = on(0.5, [slope; 2]);
    for (ankle, x) in [(4, 0.1), (7, -0.1)] {
        assert_near(
            after[ankle].translation,
            place.transform_point3(Vec3::new(x, 0.125 + 0.75 * x, 0.0)),
        );
        let tilt = Mat3::from_quat(Quat::from_rotation_arc(Vec3::Y, turn * normal));
        assert!(after[ankle].matrix3.abs_diff_eq(tilt * before[ankle].matrix3, 1e-4));
    }
    assert_near(after[HEAD].translation, before[HEAD].translation - Vec3::Y * 0.1);
    assert_near(on(0.02, [slope; 2])[HEAD].translation, before[HEAD].translation - Vec3::Y * 0.04);
    assert!(on(0.5, [IkTarget::NONE, slope])[4].abs_diff_eq(before[4], 1e-4));
}

#[test]
fn a_crowd_in_model_space_still_takes_its_targets_in_world_space() {
    let man = man(&mut Draws::new(1, false));
    let (rig, turn) = (legs(&man, 0.0), Quat::from_rotation_y(1.0));
    let place = [Affine3::from_rotation_translation(turn, Vec3::new(5.0, 1.0, -3.0))];
    let lifted = Vec3::new(0.1, 0.3, 0.1);
    let targets = [IkTarget::at(place[0].transform_point3(lifted)), IkTarget::NONE];
    let crowd = Crowd::new(1, |_| [PoseLayer::from_pose(man.rest_pose())]);
    let crowd = crowd.in_model_space().placed(&place);
    for kernels in all_kernels() {
        let ankle = |crowd| {
            let mut joints = [Affine3::ZERO; 15];
            Animator::new(kernels).pose_crowd(&man, &crowd, [PoseOutput::joints(&mut joints)]);
            joints[LEGS[0][2]].translation
        };
        assert_near(ankle(crowd), Vec3::new(0.1, 0.1, 0.0));
        assert_near(ankle(crowd.with_ik(&rig, &targets)), lifted);
    }
}

#[test]
fn no_target_stays_none_at_any_weight() {
    let man = man(&mut Draws::new(9, false));
    let chains = [
        IkChain::leg(LEGS[0], Vec3::Z),
        IkChain::arm(ARM, Vec3::Y),
        IkChain::aim(HEAD, Vec3::Z, 1.0),
    ];
    let rig = IkRig::new(&man, Vec3::Y, chains).unwrap().with_pelvis(PELVIS, 0.4).unwrap();
    let [before, after] = at_rest(&man, &rig, &[IkTarget::NONE.tilted(Vec3::X).weighted(1.0); 3]);
    assert_eq!(before, after);
    assert_eq!(IkTarget::default(), IkTarget::NONE);
}

#[test]
fn a_weight_scales_the_effect_of_a_far_target() {
    let man = man(&mut Draws::new(10, false));
    let chains = [IkChain::leg(LEGS[0], Vec3::Z), IkChain::arm(ARM, Vec3::Y)];
    let rig = IkRig::new(&man, Vec3::Y, chains).unwrap();
    let sinking = rig.clone().with_pelvis(PELVIS, 0.4).unwrap();
    for weight in [0.01, 0.1, 0.5, 1.0] {
        for far in [20.0, 1e30] {
            let hand = IkTarget::at(Vec3::new(0.2, 1.4, far)).weighted(weight);
            let [_, after] = at_rest(&man, &rig, &[IkTarget::NONE, hand]);
            assert_near(
                after[ARM[2]].translation,
                Vec3::new(0.8 - 0.6 * weight, 1.4, 0.6 * weight),
            );
        }
        for (depth, drop) in [(0.15, 0.15), (0.55, 0.4), (50.0, 0.0)] {
            let foot = IkTarget::ground(Vec3::Y * -depth, Vec3::Y).weighted(weight);
            let [before, after] = at_rest(&man, &sinking, &[foot, IkTarget::NONE]);
            for joint in [PELVIS, 4] {
                assert_near(
                    after[joint].translation,
                    before[joint].translation - Vec3::Y * drop * weight,
                );
            }
        }
    }
}

#[test]
fn the_pelvis_does_not_drop_in_vain() {
    let man = man(&mut Draws::new(11, false));
    let rig = legs(&man, 0.0).with_pelvis(PELVIS, 0.4).unwrap();
    let ground = |depth: f32| IkTarget::ground(Vec3::Y * -depth, Vec3::Y);
    let point = |y, z| IkTarget::at(Vec3::new(0.1, y, z));
    for (target, drop) in [
        (point(0.1, 5.0), 0.0),
        (point(0.1, 0.48), 0.16),
        (point(-0.3, 0.0), 0.4),
        (point(-0.4, 0.0), 0.2),
        (point(-0.5, 0.0), 0.0),
        (ground(0.6), 0.4),
        (ground(0.7), 0.2),
        (ground(0.8), 0.0),
    ] {
        let [_, after] = at_rest(&man, &rig, &[target, IkTarget::NONE]);
        assert_near(after[PELVIS].translation, Vec3::Y * (1.0 - drop));
    }

    let (mut tucked, aloft) = (man.rest_pose().to_vec(), Affine3::from_translation(Vec3::Y));
    man.reach(&mut tucked, LEGS[0], Vec3::new(0.1, 0.7, 0.0), Vec3::Z, 1.0);
    let slope = [IkTarget::ground(Vec3::ZERO, Vec3::new(0.2, 1.0, 0.0)); 2];
    assert_eq!(
        solved(&man, &tucked, aloft, Some((&rig, &slope))),
        solved(&man, &tucked, aloft, None)
    );
}

#[test]
fn a_knee_that_is_a_little_backwards_or_sideways_bends_as_stated() {
    let bones = [0.9, -0.4, -0.4].map(|y| Transform::from_xyz(0.0, y, 0.0));
    let leg = Skeleton::new([None, Some(0), Some(1)], bones).unwrap();
    let rig = IkRig::new(&leg, Vec3::Y, [IkChain::leg([0, 1, 2], Vec3::Z)]).unwrap();
    let knee = |rotation, target| {
        let pose = [bones[0], Transform { rotation, ..bones[1] }, bones[2]];
        solved(&leg, &pose, Affine3::IDENTITY, Some((&rig, &[target])))[1].translation
    };
    let (step, out) = (IkTarget::at(Vec3::Y * 0.26), 0.24);
    for angle in [-0.2, -0.105, -0.08, 0.08] {
        for rotation in [Quat::from_rotation_x(angle), Quat::from_rotation_z(angle)] {
            assert_near(knee(rotation, step), Vec3::new(0.0, 0.58, out));
            let level = IkTarget::ground(Vec3::ZERO, Vec3::Y);
            assert!(knee(rotation, level).distance(Vec3::Y * 0.5) < 1e-3);
        }
    }
    // One that is clearly bent keeps its own hinge.
    assert!(knee(Quat::from_rotation_z(0.5), step).distance(Vec3::new(-out, 0.58, 0.0)) < 1e-3);
}

#[test]
fn limbs_arrive_under_any_scale_or_mirror() {
    let random = &mut Draws::new(3, false);
    for case in 0..24 {
        let man = man(random);
        let rig = IkRig::new(&man, Vec3::Y, [IkChain::arm(ARM, -Vec3::Z)]).unwrap();
        let mut pose = man.rest_pose().to_vec();
        for local in &mut pose {
            local.scale = (Vec3::ONE + random.direction() * 0.2)
                * random.pick(&[Vec3::ONE, Vec3::new(1.0, -1.0, 1.0)]);
        }
        pose[ARM[1]].rotation = random.rotation();
        // Another bend and swing give a point that it can reach.
        let mut other = pose.clone();
        other[ARM[0]].rotation = random.rotation();
        let place = Affine3::from_scale_rotation_translation(
            Vec3::new(1.0, 2.0, -1.5),
            random.rotation(),
            Vec3::X,
        );
        let [shoulder, _, wrist] =
            ARM.map(|it| place.transform_point3(man.model_transform(&other, it).translation));
        let joints = solved(
            &man,
            &pose,
            place,
            Some((&rig, &[IkTarget::at(wrist).bent_towards(random.direction())])),
        );
        assert!(
            joints[ARM[2]].translation.distance(wrist) < 2e-4 * shoulder.distance(wrist).max(1.0),
            "case {case}"
        );
    }
}

#[test]
fn a_hand_takes_a_rotation_and_an_elbow_a_pole_after_the_spine_has_aimed() {
    let man = man(&mut Draws::new(4, false));
    let rig =
        IkRig::new(&man, Vec3::Y, [IkChain::arm(ARM, -Vec3::Z), IkChain::aim(SPINE, Vec3::Z, 0.3)])
            .unwrap();
    let (grip, rotation) = (Vec3::new(0.3, 1.4, 0.3), Quat::from_rotation_x(1.0));
    for pole in [Vec3::Y, -Vec3::Y] {
        let hand = IkTarget::at(grip).rotated(rotation).bent_towards(pole);
        let [_, after] = at_rest(&man, &rig, &[hand, IkTarget::at(Vec3::new(5.0, 1.2, 5.0))]);
        assert!(
            after[ARM[2]].abs_diff_eq(Affine3::from_rotation_translation(rotation, grip), 1e-4)
        );
        let [shoulder, elbow, _] = ARM.map(|it| after[it].translation);
        assert_near((elbow - shoulder).reject_from(grip - shoulder).normalize(), pole);
    }
}

#[test]
fn a_head_aims_within_its_limit() {
    let man = man(&mut Draws::new(5, false));
    for (softness, angle, weight, expected) in [
        (0.0, 0.7, 1.0, 0.7),
        (0.0, 2.5, 1.0, 1.0),
        (0.0, 0.8, 0.5, 0.4),
        (0.5, 0.5, 1.0, 0.5),
        (0.5, 1.0, 1.0, 0.853_553),
    ] {
        let rig = IkRig::new(&man, Vec3::Y, [IkChain::aim(HEAD, Vec3::Z, 1.0).softened(softness)])
            .unwrap();
        let target = IkTarget::at(Vec3::Y * 1.6 + Quat::from_rotation_y(angle) * Vec3::Z * 4.0);
        let [before, after] = at_rest(&man, &rig, &[target.weighted(weight)]);
        let turned = Mat3::from_quat(Quat::from_rotation_y(expected)) * before[HEAD].matrix3;
        assert!(after[HEAD].matrix3.abs_diff_eq(turned, 1e-5), "{angle}");
    }
}

#[test]
fn a_soft_knee_does_not_snap_straight() {
    let man = man(&mut Draws::new(6, false));
    let (mut pose, hip) = (man.rest_pose().to_vec(), Vec3::new(0.1, 0.9, 0.0));
    man.reach(&mut pose, LEGS[0], hip - Vec3::Y * 0.5, Vec3::Z, 1.0);
    let greatest_step = |softness| {
        let rig = legs(&man, softness);
        let knees = Vec::from_iter((0..16).map(|step| {
            let targets =
                [IkTarget::at(hip - Vec3::Y * (0.74 + 0.005 * step as f32)), IkTarget::NONE];
            solved(&man, &pose, Affine3::IDENTITY, Some((&rig, &targets)))[3].translation.z
        }));
        knees.windows(2).map(|it| (it[0] - it[1]).abs()).fold(0.0, f32::max)
    };
    assert!(greatest_step(0.0) > 0.04 && greatest_step(0.05) < 0.01);
}

#[test]
fn targets_go_by_character_and_a_bad_one_changes_nothing() {
    let random = &mut Draws::new(7, false);
    let man = man(random);
    let chains = [
        IkChain::leg(LEGS[0], Vec3::Z),
        IkChain::arm(ARM, Vec3::Y),
        IkChain::aim(HEAD, Vec3::Z, 1.0),
    ];
    let rig = IkRig::new(&man, Vec3::Y, chains).unwrap().with_pelvis(PELVIS, 0.3).unwrap();
    let places = Vec::from_iter(
        (0..12).map(|_| Affine3::from_rotation_translation(random.rotation(), random.direction())),
    );
    let mut targets = Vec::from_iter((0..36).map(|_| {
        let (target, way) = (IkTarget::at(random.direction()), random.direction());
        let kinds = [
            target.tilted(way),
            target.bent_towards(way),
            target.rotated(random.rotation()),
            IkTarget::NONE,
        ];
        random.pick(&kinds).weighted(random.between(0.0, 1.5))
    }));
    let bad = [
        IkTarget::ground(Vec3::ZERO, Vec3::ZERO),
        IkTarget::at(Vec3::NAN),
        IkTarget::at(Vec3::X).weighted(f32::NAN),
    ];
    targets[9..12].copy_from_slice(&bad);

    let (list, mut joints) = ([11, 3, 0, 7, 7, 2, 9, 1, 5, 4], vec![Affine3::ZERO; 150]);
    let crowd = Crowd::new(12, |_| [PoseLayer::from_pose(man.rest_pose())])
        .placed(&places)
        .with_ik(&rig, &targets);
    Animator::new(Kernels::detect()).pose_crowd(
        &man,
        &crowd.listed(&list),
        [PoseOutput::joints(&mut joints)],
    );
    for (character, joints) in list.map(|it| it as usize).into_iter().zip(joints.chunks(15)) {
        let ik = (character != 3).then_some((&rig, &targets[3 * character..][..3]));
        assert_eq!(joints, solved(&man, man.rest_pose(), places[character], ik));
    }
    assert_eq!(hash_of(&joints), 0x6e72_a287_0961_bef8);
    let short = crowd.with_ik(&rig, &targets[1..]);
    assert_eq!(
        panic_of(|| Animator::new(Kernels::detect()).pose_crowd(&man, &short, [])),
        "Animator::pose_crowd: the number of IK targets is 35, but must be 3 for each character in a crowd of 12"
    );
}

#[test]
fn a_rig_that_makes_no_sense_is_refused() {
    let man = man(&mut Draws::new(8, false));
    let refusal = |chain| IkRig::new(&man, Vec3::Y, [chain]).unwrap_err().to_string();
    assert_eq!(
        refusal(IkChain::leg([2, 6, 7], Vec3::Z)),
        "joint 2: each joint of its limb must be above the next"
    );
    assert_eq!(refusal(IkChain::arm([2, 3, 15], Vec3::Z)), "there is no joint 15: there are 15");
    assert_eq!(
        refusal(IkChain::aim(9, Vec3::ZERO, 1.0)),
        "joint 9: its chain's direction is zero or not finite"
    );
    assert_eq!(
        refusal(IkChain::aim(9, Vec3::Z, f32::NAN)),
        "joint 9: its greatest angle is negative or NaN"
    );
    assert_eq!(
        refusal(IkChain::leg(LEGS[0], Vec3::Z).softened(2.0)),
        "joint 2: its chain's softness must be from 0 to 1"
    );
    assert_eq!(
        refusal(IkChain::leg(LEGS[0], -Vec3::Y)),
        "joint 2: its limb's bend must point across the limb, not along it"
    );
    for chain in [IkChain::leg(LEGS[0], Vec3::Z), IkChain::aim(2, Vec3::Z, 1.0)] {
        let twice = IkRig::new(&man, Vec3::Y, [chain, IkChain::arm(ARM, Vec3::Z), chain]);
        assert_eq!(twice.unwrap_err().to_string(), "joint 2: its chain is given twice");
    }
    let beside = legs(&man, 0.0).with_pelvis(SPINE, 0.3).unwrap_err();
    assert_eq!(beside.to_string(), "joint 8: a pelvis must be above every leg");
}
