use swathe::{PoseLayer, Quat, Skeleton, Transform};
use swathe_catalogue::Random;

use super::{chain, posed};

fn yaw(degrees: f32) -> Quat {
    Quat::from_rotation_y(degrees.to_radians())
}

fn blend(parts: &[(Quat, f32)]) -> Quat {
    let poses = Vec::from_iter(parts.iter().map(|part| [Transform::from_rotation(part.0)]));
    let layers =
        poses.iter().zip(parts).map(|(it, part)| PoseLayer::from_pose(it).weighted(part.1));
    posed(&chain(1), &Vec::from_iter(layers))[0].rotation
}

#[test]
fn three_rotations_have_one_average_in_all_six_orders() {
    let cases = [
        ([(-100.0, 0.3), (100.0, 0.3), (0.0, 0.4)], Some(0.0)),
        ([(80.0, 0.3), (-80.0, 0.3), (180.0, 0.4)], Some(180.0)),
        ([(170.0, 1.0), (-170.0, 1.0), (180.0, 1.0)], Some(180.0)),
        // Each of these is as good an average as the others.
        ([(0.0, 1.0), (120.0, 1.0), (240.0, 1.0)], None),
        ([(60.0, 0.4), (180.0, 0.4), (300.0, 0.4)], None),
    ];
    for (parts, degrees) in cases {
        let parts = parts.map(|(degrees, weight)| (yaw(degrees), weight));
        let expected = degrees.map_or_else(|| blend(&parts), yaw);
        for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
            let found = blend(&order.map(|it| parts[it]));
            assert!(found.angle_between(expected) < 1e-6, "{parts:?} in the order {order:?}");
        }
    }
}

#[test]
fn the_rest_pose_counts_as_one_of_three() {
    assert!(blend(&[(yaw(-100.0), 0.3), (yaw(100.0), 0.3)]).angle_between(yaw(0.0)) < 1e-6);
}

#[test]
fn two_layers_take_the_short_way_wherever_the_rest_pose_is() {
    let (from, to) = (yaw(100.0), yaw(-110.0));
    assert_eq!(blend(&[(from, 0.75), (to, 0.25)]), from.lerp(to, 0.25));
}

#[test]
fn neither_order_nor_signs_matter_for_any_number_of_masked_layers() {
    const JOINTS: usize = 11;
    let random = &mut Random::new(1, false);
    let pose =
        |random: &mut Random| [(); JOINTS].map(|()| Transform::from_rotation(random.rotation()));
    for count in (2..=10).cycle().take(90) {
        let skeleton = Skeleton::new([None; JOINTS], pose(random)).unwrap();
        let mut parts = Vec::from_iter(
            (0..count).map(|_| (pose(random), [(); JOINTS].map(|()| random.between(-0.2, 0.7)))),
        );
        let blended = |parts: &[([Transform; JOINTS], [f32; JOINTS])]| {
            let layers = parts.iter().map(|(pose, mask)| PoseLayer::from_pose(pose).masked(mask));
            posed(&skeleton, &Vec::from_iter(layers))
        };
        let first = blended(&parts);
        for last in 0..count {
            parts[last]
                .0
                .iter_mut()
                .for_each(|it| it.rotation = it.rotation * random.pick(&[1.0, -1.0]));
            parts.swap(last, random.bits() as usize % (last + 1));
        }
        for (first, second) in first.iter().zip(blended(&parts)) {
            assert!(first.rotation.angle_between(second.rotation) < 1e-5, "{count} layers");
        }
    }
}
