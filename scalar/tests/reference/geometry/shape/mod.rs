mod aabb;
mod any_length;
mod cast;
mod closest;
mod convex;
mod crossing;
mod overlap;
mod plane;
mod triangle;

use proptest::prelude::*;
use swathe_scalar::{Ray, Vec3};

use crate::support::vec3;

/// Powers of two at which squares, or squares of products, underflow or overflow. They scale exactly.
const SCALES: [f32; 7] = [
    1.0,
    1.0 / (1_u128 << 100) as f32,
    1.0 / (1_u128 << 70) as f32,
    1.0 / (1_u128 << 35) as f32,
    (1_u128 << 35) as f32,
    (1_u128 << 70) as f32,
    (1_u128 << 100) as f32,
];

const NOT_FINITE: [f32; 3] = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY];

fn v(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

fn ray(origin: Vec3, direction: Vec3) -> Ray {
    Ray::new(origin, direction).unwrap()
}

fn scale() -> impl Strategy<Value = f32> {
    prop_oneof![Just(1.0), prop::sample::select(&SCALES[..])]
}

/// `N` points of one scale.
fn points<const N: usize>() -> impl Strategy<Value = [Vec3; N]> {
    (prop::array::uniform(vec3(10.0)), scale())
        .prop_map(|(points, scale): ([Vec3; N], f32)| points.map(|point| point * scale))
}

/// Returns `value` with each of its floats in turn made NaN or infinite.
fn spoiled<T: bytemuck::Pod>(value: T) -> impl Iterator<Item = T> {
    (0..size_of::<T>() / 4).flat_map(move |index| {
        NOT_FINITE.map(|bad| {
            let mut copy = [value];
            bytemuck::cast_slice_mut(&mut copy)[index] = bad;
            copy[0]
        })
    })
}
