//! Known answers for the passes over vectors and rotations.

use std::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use swathe::data::Element;
use swathe::{EulerRot, Handedness, Kernels, Quat, Vec2, Vec3};

use crate::support::all_kernels;

/// Enough to fill lanes and a tail.
const N: usize = 37;

/// Asserts that `pass` gives every entity `expected`, on every backend. It starts from `start`.
#[track_caller]
fn assert_gives<T: Element>(
    start: T,
    expected: T,
    tolerance: f32,
    pass: impl Fn(Kernels, &mut [T; N]),
) {
    for kernels in all_kernels() {
        let mut values = [start; N];
        pass(kernels, &mut values);
        let floats = bytemuck::cast_slice::<T, f32>(&values).iter();
        let wanted = [expected; N];
        let near = floats
            .zip(bytemuck::cast_slice::<T, f32>(&wanted))
            .all(|(a, b)| (a - b).abs() <= tolerance);
        assert!(near, "{} gives {values:?}, not {expected:?}", kernels.backend());
    }
}

#[test]
fn bearing() {
    let (eye, target) = (Vec3::new(2.0, 0.0, 1.0), Vec3::new(5.0, 0.0, 5.0));
    let offset = target - eye;
    assert_gives(0.0, 5.0, 0.0, |k, out| k.distance(eye, target, out));
    assert_gives(0.0, 5.0, 0.0, |k, out| k.length(offset, out));
    assert_gives(0.0, 4.0, 0.0, |k, out| k.dot(Vec3::Z, offset, out));
    assert_gives(0.0, 36.87_f32.to_radians(), 1e-5, |k, out| k.angle_between(Vec3::Z, offset, out));
    assert_gives(Vec3::NAN, Vec3::Y * 3.0, 0.0, |k, out| k.cross(Vec3::Z, offset, out));
    assert_gives(offset, offset * 0.5, 0.0, |k, v| k.clamp_length_in_place(v, 0.0, 2.5));
}

#[test]
fn project_reject_and_reflect() {
    let vector = Vec2::new(5.0, 3.0);
    assert_gives(Vec2::NAN, Vec2::splat(4.0), 1e-6, |k, out| {
        k.project_onto(vector, Vec2::ONE, out)
    });
    assert_gives(vector, Vec2::new(0.0, 3.0), 0.0, |k, v| k.reject_from_in_place(v, Vec2::X));
    assert_gives(vector, Vec2::new(-5.0, 3.0), 0.0, |k, v| k.reflect_in_place(v, Vec2::X));
}

#[test]
fn tiny_lengths_and_angles_are_not_lost() {
    for scale in [1e-30, 1.0, 1e30] {
        let vector = Vec3::new(3.0, 0.0, 4.0) * scale;
        assert_gives(vector, Vec3::new(0.6, 0.0, 0.8), 1e-7, |k, v| k.normalize_in_place(v));
    }
    assert_gives(Vec3::NAN, Vec3::ZERO, 0.0, |k, out| k.normalize(Vec3::ZERO, out));
    let beside_x = Vec3::new(1.0, 1e-4, 0.0);
    assert_gives(0.0, 1e-4, 1e-10, |k, out| k.angle_between(Vec3::X, beside_x, out));
}

#[test]
fn the_right_factor_applies_first() {
    let (x, y) = (Quat::from_rotation_x(FRAC_PI_2), Quat::from_rotation_y(FRAC_PI_2));
    for (a, b, expected) in [(y, x, Vec3::NEG_Y), (x, y, Vec3::X)] {
        assert_gives(Vec3::Z, expected, 3e-7, |kernels, vectors| {
            let mut products = [a; N];
            kernels.mul_quats_in_place(&mut products, b);
            kernels.rotate_vectors_in_place(&products, vectors);
        });
    }
}

#[test]
fn blends_take_the_short_way() {
    let (start, about_z) =
        (Quat::IDENTITY, |degrees: f32| Quat::from_rotation_z(degrees.to_radians()));
    let tiny = |z| Quat::from_xyzw(0.0, 0.0, z, 1.0);
    assert_gives(start, tiny(5e-5), 1e-11, |k, q| k.slerp_in_place(q, tiny(1e-4), 0.5));
    assert_gives(about_z(70.0), about_z(70.0), 2e-7, |k, q| {
        k.slerp_in_place(q, -about_z(70.0), 0.3)
    });
    assert_gives(start, about_z(120.0), 3e-7, |k, q| k.slerp_in_place(q, about_z(40.0), 3.0));

    let (end, halfway) = (about_z(270.0), about_z(-45.0));
    assert_gives(start, halfway, 2e-7, |k, q| k.slerp_in_place(q, end, 0.5));
    assert_gives(start, halfway, 2e-7, |k, q| k.lerp_in_place(q, end, 0.5));
    assert_gives(start, halfway, 2e-7, |k, q| k.rotate_towards(q, end, 45_f32.to_radians()));
    assert_gives(start, halfway, 2e-7, |k, q| k.damp_half_life(q, end, 0.25, 0.25));
}

#[test]
fn looking_down_or_nowhere() {
    let down = Quat::from_xyzw(FRAC_1_SQRT_2, 0.0, 0.0, FRAC_1_SQRT_2);
    for (forward, expected) in [(Vec3::NEG_Y, down), (Vec3::ZERO, Quat::IDENTITY)] {
        assert_gives(-down, expected, 2e-7, |k, out| {
            k.look_rotation(forward, Vec3::Y, Handedness::Left, out)
        });
    }
}

#[test]
fn euler_angles_at_a_pole() {
    let [yaw, pitch, roll] = [50.0, 90.0, 20.0].map(f32::to_radians);
    let expected = Quat::from_xyzw(0.683_012_7, 0.183_012_7, -0.183_012_7, 0.683_012_7);
    assert_gives(Quat::IDENTITY, expected, 2e-7, |k, out| {
        k.rotations_from_euler(EulerRot::YXZ, yaw, pitch, roll, out)
    });
}
