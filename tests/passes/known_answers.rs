//! Answers known from outside the library, through the passes. `N` entities fill lanes and a tail.

use swathe::{Cone, Kernels, Mask, Mat4, Quat, Vec3};

use crate::support::all_kernels;

pub const N: usize = 37;

#[track_caller]
pub fn assert_all_near(values: [f32; N], expected: f32, tolerance: f32) {
    assert!(
        values.iter().all(|value| (value - expected).abs() <= tolerance),
        "{values:?} is not {expected}"
    );
}

#[test]
fn a_point_is_translated_and_a_vector_is_not() {
    let turn = Quat::from_rotation_y(90_f32.to_radians());
    let model = Mat4::from_scale_rotation_translation(Vec3::splat(2.0), turn, Vec3::X * 10.0);
    for kernels in all_kernels() {
        let (mut points, mut vectors) = ([Vec3::Z; N], [Vec3::Z; N]);
        kernels.transform_points_in_place(&model, &mut points);
        kernels.transform_vectors_in_place(&model, &mut vectors);
        assert_all_near(points.map(|point| (point - Vec3::X * 12.0).length()), 0.0, 1e-6);
        assert_all_near(vectors.map(|vector| (vector - Vec3::X * 2.0).length()), 0.0, 1e-6);
    }
}

#[test]
fn cones_of_every_width() {
    let (eye, target) = (Vec3::new(2.0, 0.0, 1.0), Vec3::new(3.0, 0.0, 4.0));
    for (degrees, range, offset, inside) in [
        (37.0, 5.0, target, true),
        (36.0, 5.0, target, false),
        (37.0, 4.99, target, false),
        (36.0, 5.0, Vec3::Z * -0.0009, true),
        (120.0, 5.0, Vec3::new(1.0, 0.0, -0.5), true),
        (120.0, 5.0, -Vec3::Z, false),
        (0.01, 200.0, Vec3::new(0.017, 0.0, 100.0), true),
        (0.01, 200.0, Vec3::new(0.018, 0.0, 100.0), false),
    ] {
        let cone = Cone::new(eye, Vec3::Z, f32::to_radians(degrees), range).unwrap();
        for kernels in all_kernels() {
            let mut seen = Mask::filled(N, !inside);
            kernels.points_in_cone(&cone, &[eye + offset; N], &mut seen);
            assert_eq!(seen, Mask::filled(N, inside), "{degrees} degrees, {offset}");
        }
    }
}

fn after_steps(start: f32, steps: u32, step: impl Fn(&mut [f32; N])) -> [f32; N] {
    let mut values = [start; N];
    (0..steps).for_each(|_| step(&mut values));
    values
}

#[test]
fn damping_is_the_same_at_any_frame_rate() {
    for kernels in all_kernels() {
        for rate in [30, 60, 144] {
            let step = |values: &mut [f32; N]| kernels.damp(values, 10.0, 5.0, 1.0 / rate as f32);
            assert_all_near(after_steps(0.0, rate / 2, step), 9.17915, 1e-4);
        }
        for rate in [20, 60, 240] {
            let step = |values: &mut [f32; N]| {
                kernels.damp_half_life(values, 100.0, &[0.25; N], 1.0 / rate as f32)
            };
            assert_all_near(after_steps(0.0, rate / 4, step), 50.0, 1e-4);
        }
    }
}

#[test]
fn damping_survives_long_frames_long_runs_and_pauses() {
    let damp = |kernels: Kernels, start, target, sharpness, dt, steps| {
        after_steps(start, steps, |values| kernels.damp::<f32>(values, target, sharpness, dt))
    };
    for kernels in all_kernels() {
        assert_all_near(damp(kernels, 0.0, 10.0, 30.0, 0.1, 1), 9.502129, 2e-6);
        assert_eq!(damp(kernels, 1.0, 0.0, 5.0, 1.0 / 60.0, 10_000), [0.0; N]);
        for bad in [0.0, -1.0, f32::NAN] {
            assert_eq!(damp(kernels, 1.0, f32::NAN, 5.0, bad, 1), [1.0; N]);
            assert_eq!(damp(kernels, 1.0, f32::NAN, bad, 0.1, 1), [1.0; N]);
        }
    }
}
