//! Known answers for the passes over numbers. `N` entities fill lanes and a tail.

use swathe::Vec3;

use crate::known_answers::{N, assert_all_near};
use crate::support::all_kernels;

#[test]
fn large_angles_keep_their_phase() {
    for kernels in all_kernels() {
        for (angle, sin, cos) in
            [(1e4, -0.305_614_4, -0.952_155_4), (1e6, -0.349_993_5, 0.936_752_1)]
        {
            let (mut sines, mut cosines) = ([0.0; N], [0.0; N]);
            kernels.sin_cos(angle, &mut sines, &mut cosines);
            assert_all_near(sines, sin, 1e-7);
            assert_all_near(cosines, cos, 1e-7);
        }
    }
}

#[test]
fn bearings_and_exponentials() {
    for kernels in all_kernels() {
        let mut out = [1.0; N];
        kernels.atan2(3.0, 4.0, &mut out);
        assert_all_near(out.map(f32::to_degrees), 36.87, 1e-3);
        kernels.atan2(0.0, -0.0, &mut out);
        assert_eq!(out, [0.0; N]);
        kernels.exp(1.0, &mut out);
        assert_all_near(out, std::f32::consts::E, 3e-7);
    }
}

#[test]
fn ranges_run_either_way_or_are_empty() {
    for kernels in all_kernels() {
        for (value, [a, b, c, d], expected) in [
            (15.0, [0.0, 30.0, 0.8, 2.0], 1.4),
            (45.0, [0.0, 30.0, 0.8, 2.0], 2.0),
            (12.5, [20.0, 5.0, 0.0, 1.0], 0.5),
            (12.5, [5.0, 5.0, 0.0, 1.0], 0.0),
        ] {
            let (mut shared, mut each) = ([value; N], [9.0; N]);
            kernels.remap_clamped(&shared, a, &[b; N], c, d, &mut each);
            kernels.remap_clamped_in_place(&mut shared, a, b, c, d);
            assert_all_near(shared, expected, 2e-7);
            assert_eq!(shared, each);
        }
    }
}

#[test]
fn moving_stops_on_the_target() {
    for kernels in all_kernels() {
        for (start, end) in [(0.0, 3.0), (8.0, 10.0)] {
            let (mut numbers, mut points) = ([start; N], [Vec3::Y * start; N]);
            kernels.move_towards(&mut numbers, 10.0, 3.0);
            kernels.move_towards(&mut points, Vec3::Y * 10.0, 3.0);
            assert_eq!((numbers, points), ([end; N], [Vec3::Y * end; N]));
        }
    }
}

#[test]
fn the_spring_is_exact_and_never_overshoots() {
    for kernels in all_kernels() {
        for (target, speed, dt, end, end_speed) in [
            (10.0, 0.0, 0.1, 0.615_519_4, 10.725_12),
            (10.0, 0.0, 1.0, 9.084_218, 2.930_502),
            (1.0, 50.0, 0.1, 1.0, 0.0),
            (1.0, 50.0, -0.1, 0.0, 50.0),
        ] {
            let (mut values, mut speeds) = ([0.0; N], [speed; N]);
            kernels.smooth_damp(&mut values, target, &mut speeds, 0.5, f32::INFINITY, dt);
            assert_all_near(values, end, 2e-6);
            assert_all_near(speeds, end_speed, 2e-6);
        }
    }
}

#[test]
fn a_signalling_nan_does_not_hide_its_neighbours_rare_case() {
    let mut angles = [1.0; 16];
    (angles[0], angles[4]) = (f32::from_bits(0x7f80_0001), 1e30);
    for kernels in all_kernels() {
        let (mut sines, mut cosines) = ([0.0; 16], [0.0; 16]);
        kernels.sin_cos(&angles, &mut sines, &mut cosines);
        assert_eq!((sines[4], cosines[4]), swathe::math::sin_cos(1e30));
    }
}
