//! Known answers for the passes of motion and curves. `N` entities fill lanes and a tail.

use swathe::{AnimationCurve, CubicBezier, Ends, Keyframe, Spline, Vec2, Vec3, Wrap};

use crate::known_answers::{N, assert_all_near};
use crate::support::all_kernels;

#[test]
fn a_step_of_free_fall() {
    let gravity = Vec3::Y * -9.8;
    for kernels in all_kernels() {
        for form in 0..3 {
            let (mut p, mut v) = ([Vec3::Y * 10.0; N], [Vec3::ZERO; N]);
            match form {
                0 => kernels.integrate(&mut p, &mut v, gravity, 0.1),
                1 => kernels.integrate(&mut p, &mut v, &[gravity; N], 0.1),
                _ => kernels.integrate_force(&mut p, &mut v, gravity * 4.0, 4.0, 0.1),
            }
            assert_all_near(p.map(|p| p.y), 9.902, 1e-6);
            assert_all_near(v.map(|v| v.y), -0.98, 1e-6);
        }
    }
}

#[test]
fn seeking_is_the_same_at_any_frame_rate() {
    for kernels in all_kernels() {
        for rate in [30, 60, 144] {
            let (mut p, mut v) = ([Vec2::ZERO; N], [Vec2::ZERO; N]);
            for _ in 0..rate {
                kernels.seek(&mut p, Vec2::X * 100.0, &mut v, &[1.0; N], 10.0, 1.0 / rate as f32);
            }
            assert_all_near(p.map(|p| p.x), 10.0 / std::f32::consts::E, 1e-4);
        }
    }
}

#[test]
fn a_doubled_end_point_has_a_direction() {
    let curve = CubicBezier::new(Vec2::ZERO, Vec2::ZERO, Vec2::new(3.0, 4.0), Vec2::X * 9.0);
    let spline = Spline::bezier(&curve.points, Ends::Open).unwrap();
    for kernels in all_kernels() {
        let [mut points, mut single, mut by_parameter, mut by_distance] = [[Vec2::ONE; N]; 4];
        kernels.bezier_directions(curve, 0.0, &mut single);
        kernels.spline_poses(&spline, 0.0, &mut points, &mut by_parameter);
        kernels.spline_poses_at_distance(&spline, 0.0, &mut points, &mut by_distance);
        for directions in [single, by_parameter, by_distance] {
            assert_all_near(directions.map(|way| way.distance(Vec2::new(0.6, 0.8))), 0.0, 1e-6);
        }
    }
}

#[test]
fn flat_keys_make_a_smoothstep() {
    let curve = AnimationCurve::new(&[Keyframe::flat(0.0, 0.0), Keyframe::flat(1.0, 100.0)]);
    let curve = curve.unwrap().with_wrap(Wrap::Loop, Wrap::PingPong);
    for kernels in all_kernels() {
        for time in [0.25, -0.75, 1.75, 86_400.25] {
            let mut values = [0.0; N];
            kernels.evaluate_curve(&curve, time, &mut values);
            assert_all_near(values, 15.625, 1e-5);
        }
    }
}

#[test]
fn a_path_that_ends_on_a_repeated_point_keeps_its_heading() {
    let end = Vec3::new(4.0, 0.0, 3.0);
    let path = Spline::centripetal_catmull_rom(&[Vec3::ZERO, Vec3::X * 4.0, end, end], Ends::Open)
        .unwrap();
    for kernels in all_kernels() {
        let (mut points, mut headings) = ([Vec3::ZERO; N], [Vec3::ZERO; N]);
        kernels.spline_poses(&path, &[3.0; N], &mut points, &mut headings);
        assert_eq!((points, headings), ([end; N], [Vec3::Z; N]));
    }
}
