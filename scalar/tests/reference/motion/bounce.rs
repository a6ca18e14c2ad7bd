//! The step that solves its contact.

use proptest::prelude::*;
use swathe_scalar::{Plane, Vec3, ballistics};

use super::NO_TIME;
use crate::support::{assert_near, cases, precise, vec3};

const FLOOR: Plane = Plane { normal: Vec3::Y, d: 0.0 };
const GRAVITY: Vec3 = Vec3::new(0.0, -9.81, 0.0);

/// The ball's position and velocity after each step of a drop from 2 m.
fn drop_ball(restitution: f32, rate: usize) -> impl Iterator<Item = (Vec3, Vec3)> {
    let (mut ball, mut velocity, dt) = (Vec3::Y * 2.0, Vec3::X, 1.0 / rate as f32);
    std::iter::repeat_with(move || {
        ball = ball.integrate_with_bounce(&mut velocity, GRAVITY, FLOOR, 0.0, restitution, dt);
        (ball, velocity)
    })
}

#[test]
fn a_perfect_bounce_keeps_its_height_for_ten_minutes() {
    for rate in [30, 60, 144] {
        let heights: Vec<f32> =
            drop_ball(1.0, rate).take(600 * rate).map(|(ball, _)| ball.y).collect();
        assert!(heights.iter().all(|&height| height >= 0.0));
        for two_seconds in heights.chunks(2 * rate) {
            assert_near([two_seconds.iter().copied().fold(0.0, f32::max)], [2.0], 0.02);
        }
    }
}

#[test]
fn a_lossy_bounce_ends_in_a_slide() {
    for restitution in [0.8, 0.0, -1.0, f32::NAN] {
        for (ball, velocity) in drop_ball(restitution, 60).skip(600).take(60) {
            assert_eq!((ball.y, velocity), (0.0, Vec3::X));
        }
    }
}

#[test]
fn a_sunk_ball_is_put_back_and_no_time_changes_nothing() {
    let step = |mut velocity, radius, dt| {
        let ball =
            (-Vec3::Y).integrate_with_bounce(&mut velocity, Vec3::ZERO, FLOOR, radius, 1.0, dt);
        (ball, velocity)
    };
    for velocity in [Vec3::Y, -Vec3::Y] {
        assert_eq!(step(velocity, 0.5, 0.25), (Vec3::Y * 0.75, Vec3::Y));
        assert_eq!(step(velocity, f32::NAN, 0.25), (velocity * 0.25 - Vec3::Y, velocity));
        assert_eq!(NO_TIME.map(|dt| step(velocity, 0.5, dt)), [(-Vec3::Y, velocity); 5]);
    }
}

proptest! {
    #![proptest_config(cases(4000))]

    #[test]
    fn a_step_matches_f64(
        (start, launch, pull, normal) in (vec3(2.0), vec3(9.0), vec3(9.0), vec3(1.0)),
        (gap, restitution, dt) in (0.01..1.0_f32, 0.0..1.0_f32, 0.0..0.5_f32),
    ) {
        let plane = Plane::from_point_normal(start - normal.normalize() * (gap + 0.5), normal).unwrap();
        let mut velocity = launch;
        let end = start.integrate_with_bounce(&mut velocity, pull, plane, 0.5, restitution, dt);

        let [p, v, a, n] = [start, launch, pull, plane.normal].map(precise);
        let place = |t: f64| p + v * t + a * (t * t / 2.0);
        let height = |t: f64| place(t).dot(n) + f64::from(plane.d) - 0.5;
        let mut times = (0..=1000).map(|step| f64::from(dt) * f64::from(step) / 1000.0);
        let lowest = times.clone().map(height).fold(1.0, f64::min);
        if lowest > 1e-3 {
            prop_assert_eq!(end, ballistics::position(start, launch, pull, dt));
        } else if lowest < -1e-2 {
            let (mut above, mut below) = (0.0, times.find(|&t| height(t) < 0.0).unwrap());
            for _ in 0..50 {
                let middle = (above + below) / 2.0;
                *(if height(middle) < 0.0 { &mut below } else { &mut above }) = middle;
            }
            let (arriving, left) = (v + a * below, f64::from(dt) - below);
            let leaving = arriving - n * (arriving.dot(n) * (1.0 + f64::from(restitution)));
            let flight = leaving * left + a * (left * left / 2.0);
            let expected = place(below) + flight - n * flight.dot(n).min(0.0);
            assert_near(end, expected.to_array(), 2e-5);
            if flight.dot(n) > 1e-4 {
                assert_near(velocity, (leaving + a * left).to_array(), 2e-4);
            }
        }
    }
}
