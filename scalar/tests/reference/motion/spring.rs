use proptest::prelude::*;
use swathe_scalar::math::{move_towards, smooth_damp};
use swathe_scalar::{Vec2, Vec3, Vec4};

use crate::support::{assert_near, cases, precise, vec3};

const NO_LIMIT: f32 = f32::INFINITY;

/// Returns the position and the velocity after one step with a smoothing time of a half.
fn step(current: f32, target: f32, mut velocity: f32, dt: f32) -> [f32; 2] {
    [smooth_damp(current, target, &mut velocity, 0.5, NO_LIMIT, dt), velocity]
}

fn log_uniform(low: f32, high: f32) -> impl Strategy<Value = f32> {
    (low.ln()..high.ln()).prop_map(f32::exp)
}

#[test]
fn known_steps() {
    assert_near(step(0.0, 10.0, 0.0, 0.1), [0.6155194, 10.72512], 2e-6);
    assert_near([step(0.0, 10.0, 0.0, 1.0)[0]], [9.084218], 2e-6);
    assert_eq!(step(0.0, 1.0, 50.0, 0.1), [1.0, 0.0]);
    assert_eq!(step(0.0, -1.0, -50.0, 0.1), [-1.0, 0.0]);
}

#[test]
fn the_frame_rate_does_not_matter() {
    for rate in [3, 30, 144, 1000] {
        let end =
            (0..rate).fold([0.0; 2], |[at, speed], _| step(at, 10.0, speed, 1.0 / rate as f32));
        assert_near(end, [9.084218, 2.930502], 2e-4);
    }
}

#[test]
fn a_kick_at_the_target_swings_out_either_way() {
    assert_near(
        [step(0.0, 0.0, 1.0, 0.25)[0], step(0.0, 0.0, -1.0, 0.25)[0]],
        [0.09196986, -0.09196986],
        1e-7,
    );
}

#[test]
fn no_smoothing_time_goes_straight_there() {
    for time in [0.0, -0.0, 1e-45, 1e-4] {
        for limit in [NO_LIMIT, 4.0] {
            let mut velocity = 3.0;
            let next = smooth_damp(1e5, 0.1, &mut velocity, time, limit, 0.25);
            assert_eq!((next, velocity), (move_towards(1e5, 0.1, limit * 0.25), 0.0));
        }
    }
    assert_eq!(step(1e9, 0.1, 5.0, f32::INFINITY), [0.1, 0.0]);
}

#[test]
fn a_senseless_step_changes_nothing() {
    let bad = [0.0, -0.0, -1.0, f32::NEG_INFINITY, f32::NAN];
    let steps = bad.into_iter().flat_map(|bad| [(0.5, 9.0, bad), (0.5, bad, 0.1), (bad, 9.0, bad)]);
    for (time, limit, dt) in steps.chain([-1.0, NO_LIMIT, f32::NAN].map(|time| (time, 9.0, 0.1))) {
        let (mut speed, mut velocity) = (3.0, Vec2::X);
        assert_eq!((smooth_damp(1.0, 2.0, &mut speed, time, limit, dt), speed), (1.0, 3.0));
        let next = Vec2::Y.smooth_damp(Vec2::ONE, &mut velocity, time, limit, dt);
        assert_eq!((next, velocity), (Vec2::Y, Vec2::X));
    }
}

#[test]
fn it_settles_exactly_without_touching_a_subnormal() {
    for target in [0.0, 1e-20, 0.1, -1.0, 4096.0, -1e6] {
        for dt in [0.001, 1.0 / 60.0, 0.3, 2.0] {
            let start = target + 7.0;
            let mut state = [start, 0.0];
            for _ in 0..(15.0 / dt) as u32 + 1 {
                let before = state[0];
                state = step(before, target, state[1], dt);
                assert!((target..=before).contains(&state[0]) && !state[1].is_subnormal());
            }
            assert_eq!(state, [target, 0.0], "with steps of {dt}");
        }
    }
}

#[test]
fn one_axis_settles_while_another_keeps_moving() {
    let (mut at, mut velocity) = (Vec3::ONE, Vec3::ZERO);
    for frame in 0..1000 {
        let target = Vec3::new(frame as f32, 0.0, 0.3);
        at = at.smooth_damp(target, &mut velocity, 0.5, NO_LIMIT, 1.0 / 60.0);
    }
    assert_eq!([at.y, at.z, velocity.y, velocity.z], [0.0, 0.3, 0.0, 0.0]);
    assert_near([velocity.x], [60.0], 0.1);
}

#[test]
fn a_vector_stops_on_a_target_that_it_would_pass() {
    let mut velocity = Vec2::new(50.0, 5.0);
    let next = Vec2::ZERO.smooth_damp(Vec2::X, &mut velocity, 0.5, NO_LIMIT, 0.1);
    assert_eq!((next, velocity), (Vec2::X, Vec2::ZERO));
}

#[test]
fn a_far_target_is_approached_gently_and_then_near_the_limit() {
    for distance in [1e3, 1e30] {
        let (mut at, mut velocity) = (Vec2::ZERO, Vec2::ZERO);
        for frame in 0..120 {
            at =
                at.smooth_damp(Vec2::new(3.0, 4.0) * distance, &mut velocity, 0.5, 5.0, 1.0 / 60.0);
            assert!(frame > 0 || velocity.length() < 1.0);
        }
        assert_near(velocity, [3.0, 4.0], 0.04);
    }
}

proptest! {
    #![proptest_config(cases(10_000))]

    #[test]
    fn a_step_is_the_exact_solution(
        current in prop_oneof![Just(0.0), -1e3..1e3_f32],
        target in -1e3..1e3_f32,
        velocity in prop_oneof![Just(0.0), -1e3..1e3_f32],
        time in log_uniform(1e-3, 100.0),
        dt in log_uniform(1e-4, 10.0),
    ) {
        let mut speed = velocity;
        let next = smooth_damp(current, target, &mut speed, time, NO_LIMIT, dt);

        let [current, target, velocity, time, dt] = [current, target, velocity, time, dt].map(f64::from);
        let (offset, rate) = (current - target, 2.0 / time);
        let (drive, left) = (velocity + rate * offset, (-rate * dt).exp());
        let after = (offset + drive * dt) * left;
        let exact = if after * offset >= 0.0 { target + after } else { target };
        let bound = 3e-7 * (offset.abs() + velocity.abs() * time) + 2.4e-7 * exact.abs();
        assert_near([next], [exact], bound);
        if f64::from(next) == target {
            prop_assert_eq!(speed, 0.0);
        } else {
            assert_near([speed], [(velocity - rate * drive * dt) * left], bound * rate);
        }
    }

    #[test]
    fn the_speed_limit_holds_for_any_step(
        target in vec3(1e3),
        heading in vec3(1.0),
        limit in log_uniform(0.01, 1e3),
        time in log_uniform(1e-3, 100.0),
        dt in log_uniform(1e-4, 10.0),
    ) {
        for heading in [heading, target] {
            let mut velocity = heading.normalize() * limit;
            let next = Vec3::ZERO.smooth_damp(target, &mut velocity, time, limit, dt);
            prop_assert!(precise(velocity).length() <= f64::from(limit) * 1.000_001);
            prop_assert!(precise(next).length() <= f64::from(limit * dt) * 1.000_001);
        }
    }

    #[test]
    fn a_vector_along_an_axis_moves_as_a_number(
        [current, target, speed] in prop::array::uniform3(-9.0..9.0_f32),
        dt in log_uniform(1e-3, 10.0),
    ) {
        let [next, next_speed] = step(current, target, speed, dt);
        let mut velocity = Vec4::W * speed;
        let vector = (Vec4::W * current).smooth_damp(Vec4::W * target, &mut velocity, 0.5, NO_LIMIT, dt);
        prop_assert_eq!((vector, velocity), (Vec4::W * next, Vec4::W * next_speed));
    }
}
