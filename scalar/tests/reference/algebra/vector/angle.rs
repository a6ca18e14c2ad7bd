use std::f32::consts::{FRAC_PI_2, PI};

use glam::DQuat;
use proptest::prelude::*;
use swathe_scalar::{Handedness, Vec2, Vec3};

use super::{HANDS, MAGNITUDES, assert_within, magnitude, pair, precise_angle};
use crate::support::{assert_near, cases, precise, vec3};

/// Returns `actual - exact`, the short way round the circle.
fn turn_error(actual: f32, exact: f64) -> f64 {
    let (sin, cos) = (f64::from(actual) - exact).sin_cos();
    sin.atan2(cos)
}

#[test]
fn known_bearing() {
    let (observer, target) = (Vec3::new(2.0, 0.0, 1.0), Vec3::new(5.0, 0.0, 5.0));
    let offset = target - observer;
    assert_eq!((observer.distance(target), observer.distance_squared(target)), (5.0, 25.0));
    assert_near(offset.normalize(), [0.6, 0.0, 0.8], 1e-7);
    assert_near([Vec3::Z.angle_between(offset).to_degrees()], [36.87], 1e-3);
    assert_eq!(Vec3::Z.cross(offset), Vec3::Y * 3.0);
}

#[test]
fn known_signed_angles() {
    for angle in [Vec3::angle_to, Vec3::signed_angle_between] {
        let to = |target| angle(Vec3::Z, target, Vec3::Y).to_degrees();
        assert_near([to(Vec3::X), to(Vec3::new(-1.0, 0.0, 1.0))], [90.0, -45.0], 1e-5);
        assert_eq!([to(Vec3::NEG_Z), to(-Vec3::Z), to(Vec3::ZERO)], [180.0, 180.0, 0.0]);
    }
    // Only the angle around the axis ignores the slope.
    let uphill = Vec3::new(-1.0, 9.0, 1.0);
    assert_near([Vec3::Z.angle_to(uphill, Vec3::Y).to_degrees()], [-45.0], 1e-5);
    assert_eq!(Vec3::Z.signed_angle_between(uphill, Vec3::Y), -Vec3::Z.angle_between(uphill));
    assert_eq!([Vec3::Y.angle_to(uphill, Vec3::Y), Vec3::Z.angle_to(uphill, Vec3::ZERO)], [0.0; 2]);
}

#[test]
fn a_small_angle_is_not_lost() {
    for scale in &MAGNITUDES[2..] {
        for angle in [1e-4, 1e-7] {
            let (from, to) = (Vec2::X * *scale, Vec2::new(1.0, angle) * *scale);
            let found = [from.angle_to(to), from.extend(0.0).angle_between(to.extend(0.0))];
            assert_near(found.map(|found| found / angle), [1.0; 2], 1e-6);
        }
    }
}

#[test]
fn degenerate_angles() {
    for axis in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
        assert_eq!([axis.angle_to(-axis), axis.angle_to(-Vec2::ZERO)], [PI, 0.0]);
    }
    assert_eq!([Vec3::NEG_ONE.angle_between(Vec3::ZERO), (-Vec2::ZERO).to_angle()], [0.0; 2]);
    assert_eq!(Vec3::ONE.rotate_axis(Vec3::ZERO, 1.0), Vec3::ONE);
    for hand in HANDS {
        assert_eq!(Vec3::ZERO.to_yaw_pitch(hand), (0.0, 0.0));
        assert_eq!(hand.forward().to_yaw_pitch(hand), (0.0, 0.0));
        assert_eq!((-hand.forward()).to_yaw_pitch(hand), (PI, 0.0));
    }
    assert_eq!(Vec3::Y.to_yaw_pitch(Handedness::Left), (0.0, -FRAC_PI_2));
    assert_eq!(Vec3::Y.to_yaw_pitch(Handedness::Right), (0.0, FRAC_PI_2));
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn angles_are_within_their_bounds((a, b) in pair()) {
        assert_within(f64::from(a.angle_between(b)) - precise_angle(precise(a), precise(b)), 4e-7);

        let (from, to) = (precise(a).truncate(), precise(b).truncate());
        let angle = a.truncate().angle_to(b.truncate());
        assert_within(turn_error(angle, from.perp_dot(to).atan2(from.dot(to))), 4e-7);
        assert_eq!(a.truncate().angle_between(b.truncate()), angle.abs());
    }

    #[test]
    fn the_angle_around_an_axis_undoes_a_turn(
        v in vec3(1.0),
        axis in vec3(1.0),
        scale in magnitude(),
        angle in -PI..PI,
    ) {
        let turned = v.rotate_axis(axis * scale, angle);
        let exact = DQuat::from_axis_angle(precise(axis).normalize(), angle.into()) * precise(v);
        assert_within(precise(turned).distance(exact) / exact.length(), 2e-6);
        let sine = precise_angle(precise(v), precise(axis)).sin();
        assert_within(
            turn_error((v * scale).angle_to(turned, axis * scale), angle.into()) * sine,
            2e-6,
        );
    }

    #[test]
    fn turns_in_2d_are_those_of_f64(v in vec3(1.0), angle in -PI..PI) {
        let exact = glam::DVec2::from_angle(angle.into()).rotate(precise(v).truncate());
        assert_near(v.truncate().rotate_angle(angle), exact.to_array(), 3e-7);
        assert_within(turn_error(Vec2::from_angle(angle).to_angle(), angle.into()), 3e-7);
    }

    #[test]
    fn yaw_and_pitch_turn_the_forward_axis(
        yaw in -PI..PI,
        pitch in -1.57..1.57_f32,
        scale in magnitude(),
    ) {
        for hand in HANDS {
            let turn = DQuat::from_rotation_y(yaw.into()) * DQuat::from_rotation_x(pitch.into());
            let direction = Vec3::from_yaw_pitch(yaw, pitch, hand);
            assert_near(direction, (turn * precise(hand.forward())).to_array(), 2e-7);
            let (found_yaw, found_pitch) = (direction * scale).to_yaw_pitch(hand);
            assert_within(turn_error(found_yaw, yaw.into()), 4e-7);
            assert_within(turn_error(found_pitch, pitch.into()), 4e-7);
        }
    }

    #[test]
    fn any_orthonormal_vector_is_one((v, _) in pair()) {
        let across = v.any_orthonormal_vector();
        assert_within(precise(across).length() - 1.0, 3e-7);
        assert_within(precise(across).dot(precise(v).normalize()), 1e-7);
    }
}
