use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use proptest::prelude::*;
use swathe_scalar::Vec3;
use swathe_scalar::ballistics::*;

use crate::support::{assert_near, cases, precise, vec3};

#[test]
fn known_jumps_and_ranges() {
    assert_near([jump_height(6.0, 9.8), jump_time(6.0, 9.8)], [1.8367, 0.6122], 1e-4);
    assert_near([jump_speed(1.836_735, 9.8), range(20.0, FRAC_PI_4, 9.8)], [6.0, 40.816], 1e-3);
    assert_near(launch_velocity(10.0, 30_f32.to_radians()), [8.660_254, 5.0], 2e-6);
    assert_eq!(velocity(Vec3::X, Vec3::Y * -10.0, 0.5), Vec3::new(1.0, -5.0, 0.0));
}

#[test]
fn without_lift_or_gravity_there_is_no_jump() {
    for (amount, gravity) in [(0.0, 9.8), (-1.0, 9.8), (6.0, 0.0), (6.0, -9.8), (0.0, 0.0)] {
        assert_eq!([jump_height, jump_time, jump_speed].map(|f| f(amount, gravity)), [0.0; 3]);
        assert_eq!(range(amount, 0.5, gravity), 0.0);
    }
}

#[test]
fn flights_end_on_the_way_down() {
    assert_eq!(flight_time(0.0, 10.0, 10.0), Some(2.0));
    assert_eq!(flight_time(5.0, 10.0, 10.0), Some(1.0));
    assert_eq!(flight_time(-20.0, 0.0, 10.0), Some(2.0));
    assert_eq!(flight_time(-10.0, -5.0, 10.0), Some(1.0));
    assert_near([flight_time(-1e-2, -1e4, 10.0).unwrap()], [1e-6], 1e-12);
    for [speed, height, gravity] in
        [[10.0, 5.1, 10.0], [-10.0, 1.0, 10.0], [1.0, 0.0, 0.0], [f32::NAN, 0.0, 1.0]]
    {
        assert_eq!(flight_time(height, speed, gravity), None);
    }
}

#[test]
fn launch_angles_at_their_edges() {
    let reach = range(20.0, FRAC_PI_4, 9.8);
    let degrees =
        |x, y, speed, gravity| launch_angles(x, y, speed, gravity).unwrap().map(f32::to_degrees);
    assert_near(degrees(reach / 2.0, 0.0, 20.0, 9.8), [15.0, 75.0], 1e-4);
    assert_near(degrees(-reach / 2.0, 0.0, 20.0, 9.8), [165.0, 105.0], 1e-4);
    assert_near(degrees(reach, 0.0, 20.0, 9.8), [45.0, 45.0], 0.05);
    assert_near(degrees(3.0, 3.0, 1.0, 0.0), [45.0, 45.0], 1e-4);
    assert_eq!(launch_angles(0.0, 5.0, 20.0, 9.8), Some([FRAC_PI_2; 2]));
    assert_eq!(launch_angles(0.0, -5.0, 20.0, 9.8), Some([-FRAC_PI_2, FRAC_PI_2]));
    assert_near([launch_angles(10.0, 0.0, 1000.0, 10.0).unwrap()[0]], [5e-5], 1e-11);
    for [x, y, speed, gravity] in [
        [reach * 1.001, 0.0, 20.0, 9.8],
        [0.0, 21.0, 20.0, 9.8],
        [1.0, -1.0, 0.0, 9.8],
        [1.0, 0.0, 20.0, -9.8],
        [f32::NAN, 0.0, 20.0, 9.8],
    ] {
        assert_eq!(launch_angles(x, y, speed, gravity), None);
    }
}

#[test]
fn a_target_overhead_or_without_gravity_is_aimed_at_directly() {
    let slanted = Vec3::new(1.0, -7.0, 3.0);
    for gravity in [slanted, Vec3::ZERO] {
        for launch in launch_velocities(Vec3::ZERO, -slanted * 0.7, 20.0, gravity).unwrap() {
            assert!(launch.abs_diff_eq(-slanted.normalize() * 20.0, 1e-4));
        }
    }
    assert_eq!(velocity_to_hit(Vec3::ZERO, Vec3::X, slanted, 0.0), None);
    assert_eq!(velocity_to_hit(Vec3::ZERO, Vec3::X, slanted, -1.0), None);
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn every_solution_hits(origin in vec3(20.0), target in vec3(20.0), gravity in vec3(9.0), time in 0.1..5_f32) {
        let launch = velocity_to_hit(origin, target, gravity, time).unwrap();
        assert_near(position(origin, launch, gravity, time), precise(target).to_array(), 5e-5);

        // That speed is known to reach the target.
        let both = launch_velocities(origin, target, launch.length() * 1.001, gravity).unwrap();
        let (offset, g) = (precise(target) - precise(origin), precise(gravity));
        for launch in both.map(precise) {
            let level = launch.reject_from(g);
            let time = offset.dot(level) / level.length_squared();
            let rise = launch.length() * time;
            prop_assert!((launch * time + g * (time * time / 2.0)).distance(offset) < 1e-4 * rise * rise / offset.reject_from(g).length());
        }
    }
}

#[test]
fn a_jump_reaches_the_height_that_it_was_made_for() {
    assert_near([flight_time(2.0, jump_speed(2.0, 9.81), 9.81).unwrap()], [0.638_55], 1e-5);
    assert_eq!(flight_time(2.0001, jump_speed(2.0, 9.81), 9.81), None);
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn each_inverse_accepts_its_partners_result(size in 0.01..500_f32, gravity in 0.1..50_f32) {
        for (height, speed) in [(size, jump_speed(size, gravity)), (jump_height(size, gravity), size)] {
            let peak = f64::from(jump_time(speed, gravity));
            assert_near([flight_time(height, speed, gravity).unwrap()], [peak], 1e-3 * peak);
            prop_assert!(launch_angles(0.0, height, speed, gravity).is_some());
        }
        prop_assert!(launch_angles(range(size, FRAC_PI_4, gravity), 0.0, size, gravity).is_some());
    }

    #[test]
    fn the_least_speed_that_reaches_a_target_does(distance in 0.1..99_f32, height in -999.0..99_f32) {
        let [x, y] = [distance, height].map(f64::from);
        let least = (10.0 * (y + x.hypot(y))).sqrt() as f32;
        prop_assert!(launch_angles(distance, height, least, 10.0).is_some());
        prop_assert!(launch_angles(distance, height, least * 0.9999, 10.0).is_none());
    }

    #[test]
    fn impact_speed_keeps_the_energy(height in -99.0..20_f32, speed in -30.0..30_f32, gravity in 0.0..20_f32) {
        let square = f64::from(speed).powi(2) - 2.0 * f64::from(gravity) * f64::from(height);
        match impact_speed(height, speed, gravity) {
            Some(impact) => assert_near([impact], [square.max(0.0).sqrt()], 2e-7 * square.abs().sqrt()),
            None => prop_assert!(square < 0.0),
        }
    }
}
