use glam::DVec3;
use proptest::prelude::*;
use swathe_scalar::{Vec2, Vec3};

use super::NO_TIME;
use crate::support::{assert_near, cases, precise, vec3};

type Steer = fn(Vec3, Vec3, &mut Vec3, f32, f32, f32) -> Vec3;

const MAX_SPEED: f32 = 10.0;

/// The position and velocity after each step from the origin.
fn run(
    steer: Steer,
    target: Vec3,
    mut velocity: Vec3,
    mass: f32,
    dt: f32,
) -> impl Iterator<Item = (Vec3, Vec3)> {
    let mut position = Vec3::ZERO;
    std::iter::repeat_with(move || {
        position = steer(position, target, &mut velocity, mass, MAX_SPEED, dt);
        (position, velocity)
    })
}

/// The differential equation itself, for a mass of 1, in tiny steps.
fn continuous(target: DVec3, mut velocity: DVec3, gain: f64, seconds: usize) -> DVec3 {
    let (mut position, dt) = (DVec3::ZERO, 2e-5);
    for _ in 0..seconds * 50_000 {
        let desired = ((target - position) * gain).clamp_length_max(MAX_SPEED.into());
        velocity += (desired - velocity) * dt;
        position += velocity * dt;
    }
    position
}

#[test]
fn a_straight_run_follows_the_closed_form_at_any_frame_rate() {
    for steer in [Vec3::seek as Steer, Vec3::arrive] {
        for (mass, rate) in
            [0.0, 0.01, 0.5, 20.0].into_iter().flat_map(|m| [1, 5, 30, 60, 144].map(|r| (m, r)))
        {
            let mut steps = run(steer, Vec3::X * 1e4, Vec3::ZERO, mass, 1.0 / rate as f32);
            let (position, velocity) = steps.nth(2 * rate - 1).unwrap();
            let speed = 10.0 * (1.0 - (-2.0 / f64::from(mass)).exp());
            assert_near([position.x, velocity.x], [20.0 - f64::from(mass) * speed, speed], 2e-4);
        }
    }
}

#[test]
fn a_curved_run_is_right_to_second_order() {
    let (target, sideways) = (Vec3::new(50.0, 0.0, 10.0), Vec3::Y * MAX_SPEED);
    for (steer, gain) in [(Vec3::seek as Steer, 1e9), (Vec3::arrive, 0.25)] {
        let expected = continuous(precise(target), precise(sideways), gain, 4);
        for rate in [2, 10, 30, 60, 144] {
            let (position, _) =
                run(steer, target, sideways, 1.0, 1.0 / rate as f32).nth(4 * rate - 1).unwrap();
            assert_near(position, expected.to_array(), 5e-4 + 1.0 / (rate * rate) as f64);
        }
    }
}

#[test]
fn arrive_never_overshoots_and_both_settle_however_long_the_step() {
    for mass in [0.0, 0.02, 0.3, 1.0] {
        for dt in [1.0 / 144.0, 1.0 / 30.0, 0.25, 1.0, 7.0, 1e4] {
            let steps = (70.0 / dt) as usize + 30;
            let target = Vec3::X * 60.0;
            let arrival: Vec<_> =
                run(Vec3::arrive, target, Vec3::ZERO, mass, dt).take(steps).collect();
            assert!(arrival.iter().all(|(position, _)| position.x <= 60.0001), "{mass}, {dt}");
            let sought = run(Vec3::seek, target, Vec3::Z * 5.0, mass, dt).nth(steps).unwrap();
            for (position, velocity) in [arrival[steps - 1], sought] {
                // Roundings of the position add up at random over the `mass / dt` steps that it
                // takes to damp them.
                let stir = 4.0 * (mass / dt + 1.0).sqrt() * (60_f32.next_up() - 60.0);
                let settled = position.distance(target) < 2e-3 && velocity.length() * dt < stir;
                assert!(settled, "{mass}, {dt}: at {position} with {velocity}");
            }
        }
    }
}

#[test]
fn seek_runs_past_its_target() {
    let mut steps = run(Vec3::seek, Vec3::X * 60.0, Vec3::ZERO, 1.0, 1.0 / 60.0).take(1000);
    assert!(steps.any(|(position, _)| position.x > 63.0));
}

#[test]
fn nothing_rests_on_a_subnormal() {
    let (mut position, mut velocity) = (Vec2::ONE, Vec2::X);
    for _ in 0..20_000 {
        position = position.arrive(Vec2::ZERO, &mut velocity, 0.1, 5.0, 1.0 / 60.0);
    }
    assert_eq!(velocity, Vec2::ZERO);
    assert!(position.length() < 1e-12 && !position.x.is_subnormal() && !position.y.is_subnormal());
}

#[test]
fn bad_parameters_change_nothing() {
    let bad_times = NO_TIME.into_iter().flat_map(|bad| [[1.0, 5.0, bad], [1.0, bad, 0.1]]);
    for [mass, max_speed, dt] in bad_times.chain([[-1.0, 5.0, 0.1], [f32::NAN, 5.0, 0.1]]) {
        let mut velocity = Vec3::Z;
        assert_eq!(Vec3::X.seek(Vec3::Y, &mut velocity, mass, max_speed, dt), Vec3::X);
        assert_eq!(Vec3::X.arrive(Vec3::Y, &mut velocity, mass, max_speed, dt), Vec3::X);
        assert_eq!(velocity, Vec3::Z);
    }
}

#[test]
fn extreme_but_finite_values_stay_finite() {
    for steer in [Vec3::seek as Steer, Vec3::arrive] {
        for mass in [-0.0, 1e-45, 1e-20, 1.0, 1e20, f32::MAX, f32::INFINITY] {
            for (dt, reach) in [1e-45, 1e-20, 0.1, 1e9]
                .into_iter()
                .flat_map(|dt| [0.0, 1e-40, 1.0, 1e30].map(|r| (dt, r)))
            {
                let (position, velocity) =
                    run(steer, Vec3::X * reach, Vec3::Y, mass, dt).nth(2).unwrap();
                assert!(
                    position.is_finite() && velocity.length() <= 10.001,
                    "{mass}, {dt}, {reach}"
                );
            }
        }
    }
    let (far, _) = run(Vec3::seek, Vec3::X * 1e30, Vec3::ZERO, 0.0, 0.5).next().unwrap();
    assert_near(far, [5.0, 0.0, 0.0], 1e-5);
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn the_top_speed_holds(target in vec3(40.0), velocity in vec3(5.7), mass in 0.0..2_f32, dt in 0.001..1_f32) {
        for steer in [Vec3::seek as Steer, Vec3::arrive] {
            let mut steps = run(steer, target, velocity, mass, dt).take(100);
            prop_assert!(steps.all(|(_, velocity)| velocity.length() <= MAX_SPEED * 1.00001));
        }
    }
}
