use std::f32::consts::FRAC_PI_2;

use glam::{DQuat, DVec3};
use proptest::prelude::*;
use swathe_scalar::{Vec2, Vec3};

use super::{assert_within, pair, precise_angle};
use crate::support::{assert_near, cases, precise};

/// Returns the direction of `from` turned towards `to` by `angle`.
fn precise_turn(from: DVec3, to: DVec3, angle: f64) -> DVec3 {
    let axis = from.cross(to).normalize_or(from.normalize().any_orthonormal_vector());
    DQuat::from_axis_angle(axis, angle) * from.normalize()
}

#[test]
fn opposite_vectors_turn_round_and_not_over() {
    assert_near(Vec3::Z.slerp(Vec3::NEG_Z * 3.0, 0.5), [2.0, 0.0, 0.0], 2e-7);
    assert_near(Vec3::X.rotate_towards(Vec3::NEG_X, FRAC_PI_2), [0.0, 0.0, -1.0], 2e-7);
    assert_near(Vec3::Y.slerp(Vec3::NEG_Y, 0.5), [0.0, 0.0, 1.0], 2e-7);
    let slope = Vec3::new(0.3, 0.5, 0.4);
    assert_near(slope.slerp(slope * -7.0, 0.5).normalize(), [0.8, 0.0, -0.6], 3e-7);
    assert_near(Vec2::X.slerp(Vec2::NEG_X, 0.5), [0.0, 1.0], 2e-7);
    assert_near(Vec2::X.rotate_towards(Vec2::NEG_X, FRAC_PI_2), [0.0, 1.0], 2e-7);
}

#[test]
fn slerp_has_exact_ends_and_carries_on_past_them() {
    let (from, to) = (Vec3::new(0.1, 0.2, 0.3), Vec3::new(-7.0, 0.7, 1.1));
    assert_eq!([from.slerp(to, 0.0), from.slerp(to, 1.0)], [from, to]);
    assert_eq!([from.slerp_clamped(to, -1.0), from.slerp_clamped(to, 2.0)], [from, to]);
    assert_eq!(Vec2::X.slerp_clamped(Vec2::ONE, 2.0), Vec2::ONE);
    assert_near(Vec3::X.slerp(Vec3::Y * 2.0, 2.0), [-3.0, 0.0, 0.0], 1e-6);
    assert_near(Vec2::X.slerp(Vec2::Y, -1.0), [0.0, -1.0], 1e-6);
}

#[test]
fn zero_cannot_turn() {
    assert_eq!(
        [Vec3::ZERO.slerp(Vec3::X, 0.5), Vec3::X.slerp(Vec3::ZERO, 0.5)],
        [Vec3::X * 0.5; 2]
    );
    assert_eq!(
        [Vec2::ZERO.slerp(Vec2::X, 0.5), Vec2::X.slerp(Vec2::ZERO, 0.5)],
        [Vec2::X * 0.5; 2]
    );
    for (from, to) in [(Vec3::ZERO, Vec3::ONE), (Vec3::ONE, Vec3::ZERO)] {
        assert_eq!(from.rotate_towards(to, 1.0), from);
        assert_eq!(from.truncate().rotate_towards(to.truncate(), 1.0), from.truncate());
    }
    for step in [0.0, -1.0, f32::NAN] {
        assert_eq!(Vec3::ONE.rotate_towards(Vec3::X, step), Vec3::ONE);
        assert_eq!(Vec2::ONE.rotate_towards(Vec2::X, step), Vec2::ONE);
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn turns_in_3d_are_within_their_bounds(
        (a, b) in pair(),
        t in 0.0..1.0_f32,
        step in 0.0..4.0_f32,
    ) {
        let (from, to) = (precise(a), precise(b));
        let angle = precise_angle(from, to);
        let length = from.length() + (to.length() - from.length()) * f64::from(t);
        let cases = [
            (precise(a.slerp(b, t)) / length, angle * f64::from(t)),
            (precise(a.rotate_towards(b, step)) / from.length(), angle.min(step.into())),
        ];
        for (actual, turn) in cases {
            // Near a half turn rounding chooses the arc, but any arc must lead to the target.
            let leverage = 1.0 / (angle / 2.0).cos();
            assert_within(actual.distance(precise_turn(from, to, turn)) / leverage, 1e-6);
            assert_within(actual.length() - 1.0, 1e-6);
            assert_within(precise_angle(from, actual) - turn, 1e-6);
            assert_within(precise_angle(actual, to) - (angle - turn), 1e-6);
        }
    }

    #[test]
    fn turns_in_2d_are_within_their_bounds(
        (a, b) in pair(),
        t in 0.0..1.0_f32,
        step in 0.0..4.0_f32,
    ) {
        let (a, b) = (a.truncate(), b.truncate());
        let (from, to) = (precise(a.extend(0.0)), precise(b.extend(0.0)));
        let angle = precise_angle(from, to).copysign(a.angle_to(b).into());
        let error = |actual: Vec2, turn, length: f64| {
            (precise(actual.extend(0.0)) / length)
                .distance(DQuat::from_rotation_z(turn) * from.normalize())
        };
        let length = from.length() + (to.length() - from.length()) * f64::from(t);
        assert_within(error(a.slerp(b, t), angle * f64::from(t), length), 1e-6);
        assert_within(
            error(
                a.rotate_towards(b, step),
                angle.clamp((-step).into(), step.into()),
                from.length(),
            ),
            1e-6,
        );
    }
}
