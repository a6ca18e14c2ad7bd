use glam::DQuat;
use proptest::prelude::*;
use swathe_scalar::{Plane, Quat, Vec2, Vec3, math};

use super::NO_TIME;
use crate::support::{assert_near, cases, precise, vec3};

const FLOOR: Plane = Plane { normal: Vec3::Y, d: 0.0 };
const GRAVITY: Vec3 = Vec3::new(0.0, -9.8, 0.0);

#[test]
fn the_new_velocity_moves_the_body() {
    let mut speed = 0.0;
    assert_near([math::integrate(10.0, &mut speed, -9.8, 0.1), speed], [9.902, -0.98], 1e-6);
    let mut velocity = Vec2::X;
    let position = Vec2::new(0.0, 10.0).integrate_force(&mut velocity, Vec2::Y * -39.2, 4.0, 0.1);
    assert_near(position, [0.1, 9.902], 1e-6);
    assert_near(velocity, [1.0, -0.98], 1e-6);
}

#[test]
fn steps_follow_the_closed_forms() {
    let launch = Vec3::new(3.0, 12.0, -5.0);
    for rate in [10, 30, 60, 144] {
        let dt = 1.0 / rate as f32;
        let (mut coasting, mut falling, mut velocity) = (Vec3::ONE, Vec3::ONE, launch);
        for _ in 0..2 * rate {
            coasting = coasting.advance(launch, dt);
            falling = falling.integrate(&mut velocity, GRAVITY, dt);
        }
        assert_near(coasting, [7.0, 25.0, -9.0], 3e-4);
        assert_near(velocity, [3.0, 12.0 - 19.6, -5.0], 1e-4);
        assert_near(falling, [7.0, 25.0 - 19.6 - 9.8 * f64::from(dt), -9.0], 3e-4);
    }
}

#[test]
fn a_spring_keeps_its_energy() {
    let (mut x, mut speed) = (1.0, 0.0);
    for _ in 0..100_000 {
        x = math::integrate_force(x, &mut speed, -8.0 * x, 2.0, 1.0 / 60.0);
        assert!((4.0 * x * x + speed * speed - 4.0).abs() < 0.07);
    }
}

#[test]
fn no_time_changes_nothing() {
    for dt in NO_TIME {
        let (mut velocity, mut speed) = (Vec3::X, 2.0);
        assert_eq!(Vec3::Y.advance(velocity, dt), Vec3::Y);
        assert_eq!(Vec3::Y.integrate(&mut velocity, GRAVITY, dt), Vec3::Y);
        assert_eq!(math::integrate_force(1.0, &mut speed, 5.0, 3.0, dt), 1.0);
        assert_eq!((velocity, speed), (Vec3::X, 2.0));
        assert_eq!((Quat::IDENTITY * 2.0).spin(Vec3::X, dt), Quat::IDENTITY * 2.0);
    }
}

#[test]
fn a_body_with_no_usable_mass_coasts() {
    let masses = [0.0, -0.0, -1.0, f32::INFINITY, f32::NAN].map(|mass| (mass, GRAVITY));
    for (mass, force) in masses.into_iter().chain([(1e-45, Vec3::ZERO)]) {
        let mut velocity = Vec3::X;
        assert_eq!(Vec3::ZERO.integrate_force(&mut velocity, force, mass, 0.5), Vec3::X * 0.5);
    }
}

#[test]
fn spin_is_the_same_at_any_frame_rate_and_stays_unit_length() {
    let (start, velocity) = (Quat::from_rotation_x(1.0), Vec3::new(3.0, -4.0, 12.0));
    let expected = Quat::from_scaled_axis(velocity * 2.0) * start;
    for rate in [1, 7, 60, 1000] {
        let end = (0..2 * rate).fold(start, |q, _| q.spin(velocity, 1.0 / rate as f32));
        assert!(end.angle_between(expected) < 2e-5, "at {rate} steps a second");
    }
    let after_an_hour = (0..216_000).fold(start, |q, _| q.spin(velocity, 1.0 / 60.0));
    assert!((after_an_hour.length() - 1.0).abs() < 2e-7);
    assert_eq!(Quat::IDENTITY.spin(Vec3::ZERO, 0.1), Quat::IDENTITY);
    assert_eq!((start * 0.0).spin(velocity, 0.1), Quat::IDENTITY);
    assert!(start.spin(velocity * 1e30, 0.1).is_normalized());
}

#[test]
fn a_bounce_reaches_the_height_that_restitution_allows() {
    for (restitution, height) in [(1.0, 5.0), (0.5, 1.25), (0.0, 0.0), (-1.0, 0.0), (f32::NAN, 0.0)]
    {
        let (mut ball, mut velocity, mut peak) = (Vec3::Y * 5.5, Vec3::X, 0.0_f32);
        for step in 0..2500 {
            ball = ball.integrate(&mut velocity, GRAVITY, 1e-3).bounce(
                &mut velocity,
                FLOOR,
                0.5,
                restitution,
            );
            peak = if step > 1020 { peak.max(ball.y - 0.5) } else { 0.0 };
        }
        assert!((peak - height).abs() < 0.02 && velocity.x == 1.0, "{restitution}: {peak}");
    }
}

#[test]
fn a_ball_never_gains_height_and_comes_to_lie_still() {
    for restitution in [1.0, 0.6] {
        let (mut ball, mut velocity) = (Vec3::Y * 5.0, Vec3::ZERO);
        for step in 0..10_000 {
            ball = ball.integrate(&mut velocity, GRAVITY, 1.0 / 30.0).bounce(
                &mut velocity,
                FLOOR,
                0.0,
                restitution,
            );
            assert!((0.0..=5.0).contains(&ball.y));
            assert!(restitution == 1.0 || step < 300 || ball.y == 0.0);
        }
    }
}

#[test]
fn a_ball_that_is_leaving_or_clear_keeps_its_velocity() {
    let wall = Plane { normal: Vec3::new(0.6, 0.8, 0.0), d: -5.0 };
    let mut velocity = Vec3::X;
    assert_near(Vec3::ZERO.bounce(&mut velocity, wall, 0.0, 1.0), [3.0, 4.0, 0.0], 1e-6);
    assert_eq!(velocity, Vec3::X);
    velocity = -Vec3::Y;
    assert_eq!(Vec3::Y.bounce(&mut velocity, FLOOR, 1.0, 1.0), Vec3::Y);
    assert_eq!((-Vec3::Y).bounce(&mut velocity, FLOOR, f32::NAN, 1.0), -Vec3::Y);
    assert_eq!(velocity, -Vec3::Y);
}

proptest! {
    #![proptest_config(cases(20_000))]

    #[test]
    fn spin_matches_f64(pose in vec3(2.0), velocity in vec3(1.8), halvings in 0..6) {
        let (start, dt) = (Quat::from_scaled_axis(pose), 0.5_f32.powi(halvings));
        let turn = DQuat::from_scaled_axis(precise(velocity) * f64::from(dt));
        let expected = (turn * DQuat::from_array(start.to_array().map(f64::from))).normalize();
        assert_near(start.spin(velocity, dt).to_array(), expected.to_array(), 4e-7);
    }
}
