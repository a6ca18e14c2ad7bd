use std::f32::consts::FRAC_PI_2;

use glam::DQuat;
use proptest::prelude::*;
use swathe_scalar::{Quat, Vec3};

use super::{component_error, precise_quat, precise_turn, rotation, rotations};
use crate::algebra::vector::{MAGNITUDES, assert_within, magnitude};
use crate::support::{assert_near, cases, precise, vec3};

const ZERO: Quat = Quat::from_array([0.0; 4]);

#[test]
fn the_right_factor_applies_first() {
    let (x, y) = (Quat::from_rotation_x(FRAC_PI_2), Quat::from_rotation_y(FRAC_PI_2));
    assert_near(y * x * Vec3::Z, [0.0, -1.0, 0.0], 3e-7);
    assert_near(x * y * Vec3::Z, [1.0, 0.0, 0.0], 3e-7);
    assert_near([(y * x).angle_between(x * y).to_degrees()], [120.0], 1e-4);
    assert_eq!([x, y].into_iter().product::<Quat>(), x * y);
}

#[test]
fn degenerate_input_gives_the_identity() {
    assert_eq!((ZERO.normalize(), ZERO.try_normalize()), (Quat::IDENTITY, None));
    assert_eq!(Quat::from_axis_angle(Vec3::ZERO, 1.0), Quat::IDENTITY);
    assert_eq!(Quat::from_scaled_axis(Vec3::ZERO), Quat::IDENTITY);
    assert_eq!(Quat::from_rotation_axes(Vec3::ZERO, Vec3::ZERO, Vec3::ZERO), Quat::IDENTITY);
    assert_eq!((-Quat::IDENTITY).to_axis_angle(), (Vec3::X, 0.0));
    assert_eq!(ZERO * Vec3::ONE, Vec3::ONE);
    assert!(Quat::from_scaled_axis(Vec3::splat(f32::MAX)).is_normalized());
}

#[test]
fn half_turns_survive_their_axes() {
    for axis in Vec3::AXES.into_iter().chain([Vec3::ONE, Vec3::new(1.0, -1.0, 0.0)]) {
        let half_turn = Quat::from_vec4(axis.normalize().extend(0.0));
        let [x, y, z] = half_turn.to_axes();
        assert_within(
            component_error(Quat::from_rotation_axes(x, y, z), precise_quat(half_turn)),
            2e-7,
        );
    }
}

#[test]
fn a_tiny_turn_has_its_angle() {
    for &angle in &MAGNITUDES[2..5] {
        assert_near(
            [Quat::IDENTITY.angle_between(Quat::from_rotation_y(angle)) / angle],
            [1.0],
            3e-7,
        );
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn products_are_within_their_bounds(
        (a, b) in rotations(),
        v in vec3(1.0),
        scale in magnitude(),
    ) {
        assert_near(a * b, (precise_quat(a) * precise_quat(b)).to_array(), 2e-7);
        assert_near(a * a.inverse(), [0.0, 0.0, 0.0, 1.0], 3e-7);
        assert_near((a * scale).normalize(), precise_quat(a).to_array(), 3e-7);
        let exact = precise_quat(a).normalize() * precise(v * scale);
        assert_within(precise(a * (v * scale)).distance(exact) / exact.length(), 6e-7);
    }

    #[test]
    fn the_angle_between_is_within_its_bound((a, b) in rotations()) {
        assert_within(
            f64::from(a.angle_between(b)) - precise_turn(precise_quat(a), precise_quat(b)),
            7e-7,
        );
        assert_eq!([a.angle_between(a), a.angle_between(-a), a.angle_between(ZERO)], [0.0; 3]);
    }

    #[test]
    fn axis_and_angle_go_both_ways(
        axis in vec3(1.0),
        scale in magnitude(),
        angle in -7.0..7.0_f32,
    ) {
        let exact = DQuat::from_axis_angle(precise(axis).normalize(), angle.into());
        let rotation = Quat::from_axis_angle(axis * scale, angle);
        assert_near(rotation, exact.to_array(), 3e-7);
        let (axis, angle) = rotation.to_axis_angle();
        assert!((0.0..=std::f32::consts::PI).contains(&angle));
        assert_within(component_error(Quat::from_axis_angle(axis, angle), exact), 4e-7);
        assert_within(
            component_error(Quat::from_scaled_axis(rotation.to_scaled_axis()), exact),
            6e-7,
        );
    }

    #[test]
    fn axes_go_both_ways(q in rotation(), junk in [vec3(9.0), vec3(1e30), vec3(1e-30)]) {
        let [x, y, z] = q.to_axes();
        for (actual, axis) in [x, y, z].into_iter().zip(Vec3::AXES) {
            assert_near(actual, (precise_quat(q) * precise(axis)).to_array(), 4e-7);
        }
        assert_within(component_error(Quat::from_rotation_axes(x, y, z), precise_quat(q)), 3e-7);
        assert!(Quat::from_rotation_axes(junk[0], junk[1], junk[2]).is_normalized());
    }
}
