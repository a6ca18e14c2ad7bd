//! The ground that a walker finds for a foot.

use swathe::{
    Affine3, Animator, Crowd, IkChain, IkRig, IkTarget, Kernels, PoseLayer, PoseOutput, Quat,
    Skeleton, Transform, TriMesh, Vec3, Walker, WalkerSettings,
};

/// Returns a plane through `Y * height` that rises by `gradient` along X.
fn slope(height: f32, gradient: f32) -> TriMesh {
    let corner = |(x, z): (f32, f32)| Vec3::new(x, height + gradient * x, z);
    let corners = [(-9.0, -9.0), (0.0, 9.0), (9.0, -9.0)].map(corner);
    TriMesh::new(Kernels::detect(), &corners, &[[0, 1, 2]]).unwrap()
}

fn walker(up: Vec3) -> Walker {
    Walker::new(Kernels::detect(), WalkerSettings { up, ..WalkerSettings::default() }).unwrap()
}

/// Returns where a target puts the sole of a crouching leg, whose character is at `place`.
fn sole(place: Vec3, target: IkTarget) -> Vec3 {
    let bones =
        [(2.0, 0.0), (-1.0, 1.5), (-1.0, -1.5)].map(|(y, z)| Transform::from_xyz(0.0, y, z));
    let leg = Skeleton::new([None, Some(0), Some(1)], bones).unwrap();
    let rig = IkRig::new(&leg, Vec3::Y, [IkChain::leg([0, 1, 2], Vec3::Z)]).unwrap();
    let (places, targets, mut sole) =
        ([Affine3::from_translation(place)], [target], [Affine3::ZERO]);
    let crowd =
        Crowd::new(1, |_| [PoseLayer::from_pose(&bones)]).placed(&places).with_ik(&rig, &targets);
    Animator::new(Kernels::detect()).pose_crowd(&leg, &crowd, [PoseOutput::joint(2, &mut sole)]);
    sole[0].translation
}

#[test]
fn a_foot_finds_the_steepest_slope_on_both_sides_however_high_it_was_lifted() {
    let (walker, hill) = (walker(Vec3::Y), slope(0.0, 1.0));
    let position = walker.walk(&hill, Vec3::Y, Vec3::Y * -2.0).position;
    // The mirrored hill is the same, but its triangle is wound the other way.
    for hill in [hill.view(), hill.placed(Affine3::from_scale(Vec3::new(1.0, 1.0, -1.0)))] {
        for (x, lift) in [(0.5, 0.0), (-0.5, 0.0), (0.5, 1.5)] {
            let target = walker.foothold(&hill, position, position + Vec3::new(x, lift, 0.0));
            let sole = sole(position + Vec3::X * x, target);
            assert!(sole.abs_diff_eq(Vec3::new(x, x, 0.0), 1e-3), "{x}: {sole}");
        }
    }
}

#[test]
fn a_foot_takes_a_step_but_no_cliff_roof_or_steep_slope() {
    let turn = Quat::from_rotation_z(2.0);
    for (height, gradient, holds) in [
        (0.3, 0.0, true),
        (-0.3, 0.0, true),
        (-1.0, 0.0, false),
        (1.0, 0.0, false),
        (0.0, 1.2, false),
    ] {
        let (ground, foot) = (slope(height, gradient), Vec3::Z * 0.2);
        let upright = walker(Vec3::Y).foothold(&ground, Vec3::ZERO, foot);
        let turned = walker(turn * Vec3::Y).foothold(
            &ground.placed(Affine3::from_quat(turn)),
            Vec3::ZERO,
            foot,
        );
        assert_eq!(
            [upright, turned].map(|it| it != IkTarget::NONE),
            [holds; 2],
            "{height}, {gradient}"
        );
    }
    assert_eq!(walker(Vec3::Y).foothold(&slope(0.0, 0.0), Vec3::ZERO, Vec3::NAN), IkTarget::NONE);
}
