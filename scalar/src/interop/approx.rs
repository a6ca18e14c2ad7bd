//! approx's comparisons. Two values are close if each pair of their floats is.

use core::slice;

use approx::{AbsDiffEq, RelativeEq, UlpsEq};
use bytemuck::{Pod, must_cast_slice};

use crate::*;

fn floats(value: &impl Pod) -> &[f32] {
    must_cast_slice(slice::from_ref(value))
}

macro_rules! compare_floats {
    ($($type:ty),+ $(,)?) => {$(
        impl AbsDiffEq for $type {
            type Epsilon = f32;

            fn default_epsilon() -> f32 {
                f32::default_epsilon()
            }

            fn abs_diff_eq(&self, other: &Self, epsilon: f32) -> bool {
                floats(self).abs_diff_eq(floats(other), epsilon)
            }
        }

        impl RelativeEq for $type {
            fn default_max_relative() -> f32 {
                f32::default_max_relative()
            }

            fn relative_eq(&self, other: &Self, epsilon: f32, max_relative: f32) -> bool {
                floats(self).relative_eq(floats(other), epsilon, max_relative)
            }
        }

        impl UlpsEq for $type {
            fn default_max_ulps() -> u32 {
                f32::default_max_ulps()
            }

            fn ulps_eq(&self, other: &Self, epsilon: f32, max_ulps: u32) -> bool {
                floats(self).ulps_eq(floats(other), epsilon, max_ulps)
            }
        }
    )+};
}

compare_floats!(Vec2, Vec3, Vec4, Quat, Mat2, Mat3, Mat4, Affine3, Transform);
compare_floats!(Aabb, Capsule, Line, Obb, Plane, Ray, Segment, Sphere, Triangle);
compare_floats!(Aabb2, Circle, Line2, Ray2, Segment2);
compare_floats!(
    Keyframe,
    CubicBezier<Vec2>,
    CubicBezier<Vec3>,
    QuadraticBezier<Vec2>,
    QuadraticBezier<Vec3>
);
