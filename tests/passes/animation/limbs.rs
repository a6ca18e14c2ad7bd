use swathe::{Mask, Quat, Reach, Skeleton, Transform, Vec3};
use swathe_catalogue::Random;

use crate::support::all_kernels;

const ARM: [Vec3; 3] = [Vec3::ZERO, Vec3::new(3.0, 0.0, 0.0), Vec3::new(7.0, 0.0, 0.0)];

#[test]
fn two_bone_reach() {
    let cases = [
        (5.0, [1.8, 2.4, 0.0], 5.0, true),
        (7.0, [3.0, 0.0, 0.0], 7.0, true),
        (9.0, [3.0, 0.0, 0.0], 7.0, false),
        (0.0, [-3.0, 0.0, 0.0], 1.0, false),
    ];
    for (target, elbow, end, arrives) in cases {
        let reach = Reach::new(ARM, Vec3::X * target, Vec3::Y);
        assert!(
            reach.middle.abs_diff_eq(elbow.into(), 1e-6)
                && (reach.end, reach.arrives) == (Vec3::X * end, arrives),
            "{reach:?}"
        );
        for kernels in all_kernels() {
            let (mut upper, mut lower, mut mask) =
                ([Quat::IDENTITY], [Quat::IDENTITY], Mask::new(1));
            kernels.reach(
                (ARM[0], ARM[1], ARM[2]),
                Vec3::X * target,
                Vec3::Y,
                (&mut upper, &mut lower, &mut mask),
            );
            assert!(
                (upper[0] * ARM[1] + lower[0] * (ARM[2] - ARM[1])).abs_diff_eq(reach.end, 2e-6)
                    && mask.all() == arrives
            );
        }
    }
}

#[test]
fn any_limb_keeps_its_bones_and_its_hinge() {
    let random = &mut Random::new(1, false);
    for _ in 0..2000 {
        let [upper, lower, target, pole] =
            [2.0, 2.0, 4.0, 1.0].map(|most| random.direction() * random.between(0.2, most));
        let reach = Reach::new([Vec3::ZERO, upper, upper + lower], target, pole);
        assert!((reach.upper_turn * upper).abs_diff_eq(reach.middle, 1e-4), "{reach:?}");
        assert!(
            (reach.middle + reach.lower_turn * lower).abs_diff_eq(reach.end, 1e-3),
            "{reach:?}"
        );
        assert_eq!(reach.arrives, reach.end.abs_diff_eq(target, 1e-5));
        if reach.arrives {
            let hinge = upper.cross(lower).normalize();
            assert!(
                (reach.upper_turn * hinge).abs_diff_eq(reach.lower_turn * hinge, 1e-2),
                "{reach:?}"
            );
            assert!(
                reach
                    .middle
                    .reject_from(target)
                    .normalize()
                    .abs_diff_eq(pole.reject_from(target).normalize(), 1e-2)
            );
        }
    }
}

#[test]
fn degenerate_limbs_give_unit_turns() {
    let points = [Vec3::ZERO, Vec3::X, Vec3::X * 2.0, Vec3::NEG_X, Vec3::Y * 1e-30, Vec3::Z * 1e30];
    for case in 0..6_usize.pow(4) {
        let [middle, end, target, pole] = [1, 6, 36, 216].map(|digit| points[case / digit % 6]);
        let reach = Reach::new([Vec3::ZERO, middle, end], target, pole);
        assert!(
            reach.upper_turn.is_normalized()
                && reach.lower_turn.is_normalized()
                && reach.middle.is_finite(),
            "{case}"
        );
        assert!(Quat::aim(middle, end, target, pole).is_normalized(), "{case}");
    }
}

#[test]
fn a_pose_reaches_and_aims_through_scales_mirrors_and_twist_joints() {
    let random = &mut Random::new(2, false);
    let mut arrivals = 0;
    for round in 0..200 {
        let mut local = |scale| Transform {
            translation: random.direction(),
            rotation: random.rotation(),
            scale,
        };
        let mirror = if round % 2 == 0 { Vec3::ONE } else { Vec3::new(-1.0, 1.0, 1.0) };
        let rest =
            [Vec3::new(2.0, -1.0, 0.5), mirror * 1.5, Vec3::ONE, mirror, Vec3::ONE, Vec3::ONE]
                .map(&mut local);
        let skeleton =
            Skeleton::new((0..6).map(|joint: usize| joint.checked_sub(1)), rest).unwrap();
        let (mut pose, target) = (skeleton.rest_pose().to_vec(), random.direction() * 2.0);

        skeleton.reach(&mut pose, [1, 3, 5], target, Vec3::Y, 0.0);
        assert!(!skeleton.reach(&mut pose, [1, 3, 5], Vec3::NAN, Vec3::Y, 1.0));
        skeleton.aim(&mut pose, 3, Vec3::X, Vec3::INFINITY, 1.0);
        assert_eq!(pose, skeleton.rest_pose());
        if skeleton.reach(
            &mut pose,
            [1, 3, 5],
            target,
            [Vec3::Y, Vec3::ZERO, Vec3::NAN][round % 3],
            1.0,
        ) {
            assert!(
                skeleton.model_transform(&pose, 5).translation.abs_diff_eq(target, 1e-3),
                "{round}"
            );
            arrivals += 1;
        }
        skeleton.aim(&mut pose, 3, Vec3::X, target, 1.0);
        let joint = skeleton.model_transform(&pose, 3);
        assert!(
            joint.transform_vector3(Vec3::X).angle_between(target - joint.translation) < 1e-4,
            "{round}"
        );
    }
    assert!(arrivals > 50, "{arrivals}");
}

fn leg(scales: [Vec3; 4]) -> Skeleton {
    let rest = scales.map(|scale| Transform { scale, ..Transform::from_xyz(0.0, -0.5, 0.0) });
    Skeleton::new([None, Some(0), Some(1), Some(2)], rest).unwrap()
}

#[test]
fn a_thick_leg_arrives() {
    let leg = leg([Vec3::new(1.5, 1.0, 1.5), Vec3::ONE, Vec3::ONE, Vec3::ONE]);
    let (mut pose, target) = (leg.rest_pose().to_vec(), Vec3::new(0.0, -1.2, 0.2));
    assert!(leg.reach(&mut pose, [0, 1, 2], target, Vec3::Z, 1.0));
    assert!(leg.model_transform(&pose, 2).translation.abs_diff_eq(target, 1e-5));
    assert!(leg.model_transform(&pose, 1).translation.z > 0.3);
    assert!(!leg.reach(&mut pose, [0, 1, 2], target * 2.0, Vec3::Z, 1.0));
}

#[test]
fn a_limb_arrives_just_when_it_says_so_under_any_scale() {
    let (random, mut arrivals) = (&mut Random::new(3, false), 0);
    for round in 0..1000 {
        let rest = [(); 6].map(|()| {
            let scale = [(); 3].map(|()| random.between(0.5, 1.6) * random.pick(&[1.0, -1.0]));
            Transform {
                translation: random.direction(),
                rotation: random.rotation(),
                scale: scale.into(),
            }
        });
        let skeleton = Skeleton::new((0..6).map(|it: usize| it.checked_sub(1)), rest).unwrap();
        let (mut pose, joints) = (rest, random.pick(&[[1, 3, 5], [0, 1, 2], [2, 3, 5]]));
        // The limb can take this pose, so its end is nearly always found.
        let mut other = rest;
        joints.iter().for_each(|&joint| other[joint].rotation = random.rotation());
        let target = skeleton.model_transform(&other, joints[2]).translation;

        let arrives = skeleton.reach(&mut pose, joints, target, random.direction(), 1.0);
        let miss = skeleton.model_transform(&pose, joints[2]).translation.distance(target);
        assert!(if arrives { miss < 1e-3 } else { miss > 1e-5 }, "{round}: {arrives}, {miss}");
        arrivals += usize::from(arrives);
    }
    assert!(arrivals > 900, "{arrivals}");
}

#[test]
fn a_flattened_limb_does_not_claim_to_arrive() {
    let target = Vec3::new(0.0, -1.5, 0.2);
    for joint in 0..3 {
        let mut scales = [Vec3::ONE; 4];
        scales[joint] = Vec3::ZERO;
        let leg = leg(scales);
        let mut pose = leg.rest_pose().to_vec();
        assert!(!leg.reach(&mut pose, [1, 2, 3], target, Vec3::Z, 1.0));
        leg.aim(&mut pose, 1, Vec3::X, target, 1.0);
        assert!(pose.iter().all(|local| local.rotation.is_normalized()));
        assert!(joint > 0 || pose == leg.rest_pose());
    }
}
