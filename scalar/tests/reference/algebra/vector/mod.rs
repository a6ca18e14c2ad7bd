//! `Vec2`, `Vec3` and `Vec4`, and the inputs that the tests of rotations share with them.

mod angle;
mod any_dimension;
mod arc;
mod components;
mod sides;

use glam::DVec3;
use proptest::prelude::*;
use swathe_scalar::{Handedness, Vec3};

use crate::support::vec3;

pub const HANDS: [Handedness; 2] = [Handedness::Left, Handedness::Right];

/// Magnitudes from the subnormals to the edge of overflow, for components of 10 at most.
pub const MAGNITUDES: [f32; 9] = [1e-44, 1e-38, 1e-30, 1e-16, 1e-8, 1.0, 1e10, 1e19, 1e37];

/// Half of these are 1, and the rest run from `1e-30` to `1e30`.
pub fn magnitude() -> impl Strategy<Value = f32> {
    prop_oneof![Just(1.0), (-30.0..30.0_f32).prop_map(|exponent| 10_f32.powf(exponent))]
}

/// From 1 down to less than rounding, evenly in the exponent.
pub fn nudge() -> impl Strategy<Value = f32> {
    (-9.0..0.0_f32).prop_map(|exponent| 10_f32.powf(exponent))
}

/// Two vectors of any magnitudes: unrelated, nearly parallel or nearly opposite.
pub fn pair() -> impl Strategy<Value = (Vec3, Vec3)> {
    (vec3(1.0), vec3(1.0), nudge(), 0..3_usize, magnitude(), magnitude()).prop_map(
        |(first, other, nudge, kind, first_scale, second_scale)| {
            let second = [other, other * nudge + first, other * nudge - first][kind];
            (first * first_scale, second * second_scale)
        },
    )
}

/// The angle between two vectors. Unlike an arccosine, it resolves tiny ones.
pub fn precise_angle(a: DVec3, b: DVec3) -> f64 {
    a.cross(b).length().atan2(a.dot(b))
}

#[track_caller]
pub fn assert_within(error: f64, bound: f64) {
    assert!(error.abs() <= bound, "an error of {error:e} is past the bound of {bound:e}");
}
