//! The matrices, and what is built from them.

mod basis;
mod camera;
mod inverse;
mod products;
mod projection;
mod storage;
mod transform;
mod transposed;

use glam::{DMat4, DQuat};
use proptest::prelude::*;
use swathe_scalar::{Mat4, Quat, Transform, Vec3};

use crate::support::{assert_near, vec3};

fn rotation() -> impl Strategy<Value = Quat> {
    prop::array::uniform4(-1.0..1.0_f32).prop_map(|parts| Quat::from_array(parts).normalize())
}

/// Numbers of either sign, from `10^-decades` to `10^decades`.
fn factor(decades: f32) -> impl Strategy<Value = f32> {
    (-decades..decades, any::<bool>())
        .prop_map(|(power, negative)| 10_f32.powf(power) * if negative { -1.0 } else { 1.0 })
}

fn scale(decades: f32) -> impl Strategy<Value = Vec3> {
    [factor(decades), factor(decades), factor(decades)].prop_map(Vec3::from_array)
}

fn placement(decades: f32) -> impl Strategy<Value = Transform> {
    (scale(decades), rotation(), vec3(100.0))
        .prop_map(|(s, r, t)| Transform::from_scale_rotation_translation(s, r, t))
}

fn any_mat4() -> impl Strategy<Value = Mat4> {
    prop::array::uniform16(-10.0..10.0_f32).prop_map(|cells| Mat4::from_cols_array(&cells))
}

fn precise_mat4(matrix: impl Into<Mat4>) -> DMat4 {
    DMat4::from_cols_array(&matrix.into().to_cols_array().map(f64::from))
}

fn precise_quat(rotation: Quat) -> DQuat {
    DQuat::from_array(rotation.to_array().map(f64::from)).normalize()
}

fn largest(matrix: DMat4) -> f64 {
    matrix.abs().to_cols_array().into_iter().fold(0.0, f64::max)
}

#[track_caller]
fn assert_matrix_near(actual: impl Into<Mat4>, expected: DMat4, tolerance: f64) {
    assert_near(actual.into().to_cols_array(), expected.to_cols_array(), tolerance);
}
