use std::fmt::Debug;

use approx::*;
use bytemuck::Pod;
use swathe_scalar::*;

use super::counting;

/// Moves each float in turn by 64 of its ulps, which is from 4e-6 to 8e-6 of it.
fn every_float_counts<T: Pod + Debug + RelativeEq<Epsilon = f32> + UlpsEq>() {
    let value = counting::<T>();
    for index in 0..size_of::<T>() / 4 {
        let mut moved = [value];
        bytemuck::cast_slice_mut::<T, u32>(&mut moved)[index] += 64;
        assert_abs_diff_eq!(value, moved[0], epsilon = 2e-4);
        assert_abs_diff_ne!(value, moved[0]);
        assert_relative_eq!(value, moved[0], max_relative = 1e-5);
        assert_relative_ne!(value, moved[0], max_relative = 3e-6);
        assert_ulps_eq!(value, moved[0], max_ulps = 64);
        assert_ulps_ne!(value, moved[0], max_ulps = 63);
    }
}

#[test]
fn values_are_close_if_all_their_floats_are() {
    macro_rules! check {
        ($($type:ty),+) => { $(every_float_counts::<$type>();)+ };
    }
    check!(Vec2, Vec3, Vec4, Quat, Mat2, Mat3, Mat4, Affine3, Transform);
    check!(
        Keyframe,
        CubicBezier<Vec2>,
        CubicBezier<Vec3>,
        QuadraticBezier<Vec2>,
        QuadraticBezier<Vec3>
    );
    check!(Aabb, Capsule, Line, Obb, Plane, Ray, Segment, Sphere, Triangle);
    check!(Aabb2, Circle, Line2, Ray2, Segment2);
}

#[test]
fn nan_is_close_to_nothing_and_a_negated_quaternion_is_far() {
    assert_relative_ne!(Vec3::splat(f32::NAN), Vec3::splat(f32::NAN));
    assert_relative_eq!(Aabb::EMPTY, Aabb::EMPTY);
    assert_relative_ne!(Quat::IDENTITY, -Quat::IDENTITY);
}
