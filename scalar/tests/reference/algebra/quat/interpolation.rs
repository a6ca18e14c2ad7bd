use glam::DQuat;
use proptest::prelude::*;
use swathe_scalar::{Quat, Vec3};

use super::{component_error, precise_quat, precise_turn, rotation, rotations};
use crate::algebra::vector::{MAGNITUDES, assert_within};
use crate::support::{assert_near, cases};

/// `a * (a^-1 * b)^t`, with `b` on the side that `f32` chooses, for a half turn can go either way.
fn precise_slerp(a: Quat, b: Quat, t: f64) -> DQuat {
    let end = precise_quat(if a.dot(b) < 0.0 { -b } else { b });
    let turn = precise_quat(a).conjugate() * end;
    let angle = 2.0 * turn.xyz().length().atan2(turn.w);
    precise_quat(a) * DQuat::from_scaled_axis(turn.xyz().normalize_or_zero() * angle * t)
}

#[test]
fn known_slerps() {
    let tiny = Quat::from_xyzw(0.0, 0.0, 1e-4, 1.0);
    assert_near(Quat::IDENTITY.slerp(tiny, 0.5), [0.0, 0.0, 5e-5, 1.0], 1e-11);
    assert_near([Quat::IDENTITY.slerp(tiny, 3.0).z], [3e-4], 1e-10);
    let halfway = Quat::IDENTITY.slerp(Quat::from_rotation_z(270_f32.to_radians()), 0.5);
    assert_near(halfway, DQuat::from_rotation_z(-45_f64.to_radians()).to_array(), 2e-7);
}

#[test]
fn a_step_that_is_not_positive_changes_nothing() {
    let (from, to) = (Quat::from_rotation_x(0.3), Quat::from_rotation_y(2.0));
    for bad in [0.0, -1.0, f32::NAN] {
        assert_eq!([from.rotate_towards(to, bad), from.damp(to, bad, 1.0)], [from; 2]);
        assert_eq!([from.damp(to, 1.0, bad), from.damp_half_life(to, 1.0, bad)], [from; 2]);
    }
    assert_eq!([from.damp_half_life(to, 0.0, 0.1), from.damp(to, f32::INFINITY, 0.1)], [to; 2]);
}

#[test]
fn damping_is_the_same_at_any_frame_rate() {
    let target = Quat::from_axis_angle(Vec3::ONE, 3.0);
    for rate in [20, 60, 240] {
        let dt = 1.0 / rate as f32;
        let sharp = (0..rate / 2).fold(Quat::IDENTITY, |q, _| q.damp(target, 5.0, dt));
        let halved = (0..rate / 4).fold(Quat::IDENTITY, |q, _| q.damp_half_life(target, 0.25, dt));
        let left = [sharp, halved].map(|q| q.angle_between(target));
        assert_near(left, [3.0 * (-2.5_f64).exp(), 1.5], 1e-5);
    }
}

#[test]
fn long_runs_neither_drift_nor_rest_on_subnormals() {
    let start = Quat::from_axis_angle(Vec3::ONE, 2.0);
    let rest = (0..10_000).fold(start, |q, _| q.damp(Quat::IDENTITY, 5.0, 1.0 / 60.0));
    assert_eq!(rest, Quat::IDENTITY);
    let chase = (0..10_000)
        .fold(start, |q, step| q.rotate_towards(Quat::from_rotation_x(step as f32), 1e-3));
    assert_near([chase.length()], [1.0], 2e-7);
}

#[test]
fn finite_input_gives_finite_output() {
    let (from, to) = (Quat::from_rotation_x(0.3), Quat::from_rotation_y(3.0));
    for t in [f32::MIN, -1e10, 1e10, f32::MAX] {
        assert!(from.slerp(to, t).is_normalized());
    }
    for scale in MAGNITUDES.into_iter().chain([0.0]) {
        assert!((from * scale).slerp(to * scale, 0.3).is_finite());
        assert!((from * scale).lerp(to * scale, 0.3).is_normalized());
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn slerp_is_within_its_bounds(
        (a, b) in rotations(),
        t in 0.0..1.0_f32,
        far in -20.0..20.0_f32,
    ) {
        assert_within(component_error(a.slerp(b, t), precise_slerp(a, b, t.into())), 4e-7);
        let error = component_error(a.slerp(b, far), precise_slerp(a, b, far.into()));
        assert_within(error / f64::from(1.0 + far.abs()), 5e-7);
        assert_eq!(a.slerp_clamped(b, far), a.slerp(b, far.clamp(0.0, 1.0)));
        assert_eq!(a.slerp(b, 0.0), a);
        assert!([b, -b].contains(&a.slerp(b, 1.0)));
    }

    #[test]
    fn a_rotation_and_its_negative_are_one(q in rotation(), t in -2.0..3.0_f32) {
        assert_near(q.slerp(-q, t), precise_quat(q).to_array(), 2e-7);
    }

    #[test]
    fn lerp_is_within_its_bound((a, b) in rotations(), t in 0.0..1.0_f32) {
        let end = precise_quat(if a.dot(b) < 0.0 { -b } else { b });
        let exact = (precise_quat(a) * (1.0 - f64::from(t)) + end * f64::from(t)).normalize();
        assert_within(component_error(a.lerp(b, t), exact), 3e-7);
        assert_within(precise_turn(exact, precise_slerp(a, b, t.into())).to_degrees(), 8.2);
        assert_eq!(a.lerp_clamped(b, t + 1.0), a.lerp(b, 1.0));
    }

    #[test]
    fn steps_follow_the_arc((a, b) in rotations(), part in 0.001..0.999_f32) {
        let angle = a.angle_between(b);
        assert_within(
            component_error(a.rotate_towards(b, angle * part), precise_slerp(a, b, part.into())),
            4e-7,
        );
        assert_eq!(a.rotate_towards(b, angle.max(f32::MIN_POSITIVE)), b);
        let closed = 1.0 - (-4.0 * f64::from(part)).exp();
        assert_within(component_error(a.damp(b, 4.0, part), precise_slerp(a, b, closed)), 4e-7);
    }
}
