use glam::DVec3;
use proptest::prelude::*;
use swathe_scalar::{EulerRot, Handedness, Quat, Vec3};

use super::{precise_quat, precise_turn};
use crate::algebra::vector::{HANDS, MAGNITUDES, assert_within, pair, precise_angle};
use crate::support::{assert_near, cases, precise};

#[test]
fn opposite_vectors_give_a_half_turn() {
    let directions = Vec3::AXES.into_iter().chain([Vec3::new(0.3, -0.7, 0.2)]);
    for direction in directions.flat_map(|direction| [direction, -direction]) {
        for scale in &MAGNITUDES[2..] {
            let turn = Quat::from_rotation_arc(direction, direction * -*scale);
            assert_near([turn.length(), turn.w], [1.0, 0.0], 2e-7);
            assert_near(turn * direction, precise(-direction).to_array(), 5e-7);
        }
    }
    assert_eq!(Quat::from_rotation_arc(Vec3::Z, -Vec3::Z).xyz(), Vec3::Y);
}

#[test]
fn an_arc_from_or_to_zero_is_the_identity() {
    for (from, to) in [(Vec3::ZERO, Vec3::X), (Vec3::X, Vec3::ZERO), (Vec3::ZERO, Vec3::ZERO)] {
        assert_eq!(Quat::from_rotation_arc(from, to), Quat::IDENTITY);
    }
}

#[test]
fn known_basis() {
    let look = Quat::look_rotation(Vec3::new(1.0, 0.0, 1.0), Vec3::Y, Handedness::Left);
    let diagonal = std::f64::consts::FRAC_1_SQRT_2;
    assert_near(look * Vec3::X, [diagonal, 0.0, -diagonal], 2e-7);
    assert_near(look * Vec3::Y, [0.0, 1.0, 0.0], 2e-7);
}

#[test]
fn looking_without_a_usable_up_keeps_the_right_hand_in_place() {
    for hand in HANDS {
        assert_eq!(Quat::look_rotation(hand.forward(), Vec3::Y, hand), Quat::IDENTITY);
        for up in [Vec3::Y, Vec3::NEG_Y, Vec3::ZERO, Vec3::NAN, Vec3::INFINITY] {
            let look = Quat::try_look_rotation(Vec3::NEG_Y, up, hand).unwrap();
            assert_near(look * hand.forward(), [0.0, -1.0, 0.0], 3e-7);
            assert_near(look * Vec3::X, [1.0, 0.0, 0.0], 3e-7);
        }
        for forward in [Vec3::ZERO, Vec3::NAN, Vec3::INFINITY] {
            assert_eq!(Quat::try_look_rotation(forward, Vec3::Y, hand), None);
            assert_eq!(Quat::look_rotation(forward, Vec3::Y, hand), Quat::IDENTITY);
        }
    }
}

#[test]
fn aiming_stops_at_the_nearer_limit() {
    let unlimited = (f32::NEG_INFINITY, f32::INFINITY);
    // The wanted yaw and pitch, the yaw limits, and the yaw and pitch reached, in degrees.
    let rows = [
        ([20.0, -10.0], (-60.0, 60.0), [20.0, -10.0]),
        ([100.0, 70.0], (-60.0, 60.0), [60.0, 45.0]),
        ([-170.0, -70.0], (-10.0, 150.0), [150.0, -30.0]),
        ([-170.0, 0.0], (120.0, 240.0), [-170.0, 0.0]),
        ([-20.0, 0.0], (120.0, 240.0), [-120.0, 0.0]),
        ([0.0, 0.0], (50.0, 40.0), [40.0, 0.0]),
        ([179.0, 0.0], unlimited, [179.0, 0.0]),
        ([179.0, 0.0], (f32::NAN, 10.0), [179.0, 0.0]),
    ];
    for hand in HANDS {
        for (wanted, (low, high), reached) in rows {
            let [yaw, pitch] = wanted.map(f32::to_radians);
            let [low, high, down, up] = [low, high, -30.0, 45.0].map(f32::to_radians);
            let aim = Quat::aim_within(
                Vec3::from_yaw_pitch(yaw, pitch, hand),
                low..=high,
                down..=up,
                hand,
            );
            let [yaw, pitch] = reached.map(f32::to_radians);
            assert_near(
                [aim.angle_between(Quat::from_euler(EulerRot::YXZ, yaw, pitch, 0.0))],
                [0.0],
                1e-6,
            );
        }
        assert_eq!(Quat::aim_within(Vec3::ZERO, -1.0..=1.0, -1.0..=1.0, hand), Quat::IDENTITY);
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn an_arc_arrives_by_the_shortest_way((from, to) in pair()) {
        let turn = precise_quat(Quat::from_rotation_arc(from, to));
        assert_within(turn.length() - 1.0, 3e-7);
        assert_within(precise_angle(turn.normalize() * precise(from), precise(to)), 1e-6);
        assert_within(
            precise_turn(glam::DQuat::IDENTITY, turn) - precise_angle(precise(from), precise(to)),
            1e-6,
        );
        assert_eq!(Quat::from_rotation_arc(from, from), Quat::IDENTITY);
    }

    #[test]
    fn a_look_faces_forward_and_stays_upright((forward, up) in pair()) {
        for hand in HANDS {
            let look = precise_quat(Quat::look_rotation(forward, up, hand));
            assert_within(look.length() - 1.0, 3e-7);
            let look = look.normalize();
            assert_within(precise_angle(look * precise(hand.forward()), precise(forward)), 1e-6);
            // Only the part of `up` across `forward` says anything about the roll.
            let across = precise(up).normalize().reject_from(precise(forward));
            assert_within((look * DVec3::Y * across.length()).distance(across), 1e-6);
        }
    }
}
