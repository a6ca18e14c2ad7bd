use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use glam::{DMat4, DVec3};
use proptest::prelude::*;
use swathe_scalar::{Handedness, Quat, Space, Transform, Vec3};

use super::{assert_matrix_near, placement, precise_mat4, precise_quat, rotation};
use crate::support::{assert_near, cases, precise, vec3};

fn precise_transform(transform: Transform) -> DMat4 {
    let Transform { translation, rotation, scale } = transform;
    let rotation = precise_quat(rotation);
    DMat4::from_scale_rotation_translation(precise(scale), rotation, precise(translation))
}

#[test]
fn points_vectors_and_directions_differ() {
    let turn = Quat::from_rotation_y(FRAC_PI_2);
    let model = Transform::from_scale_rotation_translation(Vec3::splat(2.0), turn, Vec3::X * 10.0);
    assert_near(model.transform_point(Vec3::Z), [12.0, 0.0, 0.0], 1e-6);
    assert_near(model.transform_vector(Vec3::Z), [2.0, 0.0, 0.0], 1e-6);
    assert_near(model.transform_direction(Vec3::Z), [1.0, 0.0, 0.0], 1e-6);
}

#[test]
fn a_child_is_sheared_by_its_parent() {
    let parent = Transform::from_scale(Vec3::new(3.0, 1.0, 1.0));
    let child = Transform::from_rotation(Quat::from_rotation_z(FRAC_PI_2));
    assert_near((parent * child).transform_point3(Vec3::X), [0.0, 1.0, 0.0], 1e-6);
    assert_near((parent * child).transform_point3(Vec3::Y), [-3.0, 0.0, 0.0], 1e-6);
}

#[test]
fn a_direction_gives_a_basis() {
    let mut object = Transform::from_xyz(4.0, 5.0, 6.0);
    let half = f64::from(FRAC_1_SQRT_2);
    for (hand, right) in [(Handedness::Left, half), (Handedness::Right, -half)] {
        object.look_at(Vec3::new(5.0, 5.0, 7.0), Vec3::Y, hand);
        assert_near(object.right(), [right, 0.0, -right], 1e-6);
        assert_near(object.up(), [0.0, 1.0, 0.0], 1e-6);
        assert_near(object.forward(hand), [half, 0.0, half], 1e-6);

        let before = object;
        object.look_at(object.translation, Vec3::Y, hand);
        object.look_to(Vec3::NAN, Vec3::Y, hand);
        assert_eq!(object, before);
    }
}

#[test]
fn a_flattened_axis_comes_back_as_zero() {
    let flat = Transform::from_scale(Vec3::new(2.0, -0.0, 1e-30)).with_translation(Vec3::X);
    assert_eq!(flat.inverse_transform_point(Vec3::new(5.0, 5.0, 1e-30)), Vec3::new(2.0, 0.0, 1.0));
}

#[test]
fn turning_every_frame_keeps_the_rotation_unit() {
    let (mut planet, step) = (Transform::IDENTITY, Quat::from_axis_angle(Vec3::ONE, 0.013));
    for _ in 0..20_000 {
        planet.rotate(step, Space::Local);
    }
    assert_near([planet.rotation.length()], [1.0], 3e-7);
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn both_ways_match_f64(object in placement(3.0), v in vec3(100.0)) {
        let (matrix, turn, exact) = (precise_transform(object), precise_quat(object.rotation), precise(v));
        let check = |actual: Vec3, expected: DVec3, size: f64| assert_near(actual, expected.to_array(), size * 1e-6);
        let (stretched, offset) = (matrix.transform_vector3(exact), precise(object.translation));
        check(object.transform_point(v), stretched + offset, stretched.length() + offset.length());
        check(object.transform_vector(v), stretched, stretched.length());
        check(object.transform_direction(v), turn * exact, exact.length());

        let (back, scale) = (turn.inverse(), object.scale);
        check(object.inverse_transform_point(v) * scale, back * (exact - offset), (exact - offset).length());
        check(object.inverse_transform_vector(v) * scale, back * exact, exact.length());
        check(object.inverse_transform_direction(v), back * exact, exact.length());
    }

    #[test]
    fn moves_match_f64(object in placement(0.5), v in vec3(100.0), turn in rotation()) {
        let after = |change: &dyn Fn(&mut Transform)| {
            let mut moved = object;
            change(&mut moved);
            moved
        };
        let (before, shift) = (precise_transform(object), DMat4::from_translation);
        let (own, spin) = (precise_quat(object.rotation), DMat4::from_quat(precise_quat(turn)));
        let about = |pivot: DVec3, spin: DMat4| shift(pivot) * spin * shift(-pivot) * before;
        let (here, own_spin) = (precise(object.translation), DMat4::from_quat(own * precise_quat(turn) * own.inverse()));

        assert_matrix_near(after(&|o| o.translate(v, Space::World)), shift(precise(v)) * before, 2e-5);
        assert_matrix_near(after(&|o| o.translate(v, Space::Local)), shift(own * precise(v)) * before, 2e-4);
        assert_matrix_near(after(&|o| o.rotate(turn, Space::World)), about(here, spin), 5e-6);
        assert_matrix_near(after(&|o| o.rotate(turn, Space::Local)), about(here, own_spin), 5e-6);
        assert_matrix_near(after(&|o| o.rotate_around(v, turn)), about(precise(v), spin), 3e-4);
        assert_matrix_near(Transform::from_mat4(object.to_mat4()), precise_mat4(object), 7e-6);
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn a_blend_matches_f64(a in placement(2.0), b in placement(2.0), t in 0.0..1.0_f32) {
        let (blend, weight) = (a.lerp(b, t), f64::from(t));
        let parts = |of: Transform| [of.translation, of.scale].map(precise);
        for ((actual, a), b) in parts(blend).into_iter().zip(parts(a)).zip(parts(b)) {
            prop_assert!(actual.distance(a.lerp(b, weight)) <= 2e-7 * (a.length() + b.length()));
        }
        let turn = precise_quat(a.rotation).lerp(precise_quat(b.rotation), weight);
        prop_assert!(precise_quat(blend.rotation).abs_diff_eq(turn, 3e-7));
    }
}
