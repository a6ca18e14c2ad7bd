//! One affine map as the numbers of a 4x4 matrix, moved four at a time.

use bytemuck::must_cast;
use swathe_scalar::{Affine3, Mat4};
use wide::f32x4;

use crate::backend::{picks, read, shuffle_quad};
use crate::packet::components;

/// Returns the bits of `Mat4::from(*map)`.
#[inline(always)]
#[must_use]
pub fn widen_columns(map: &Affine3) -> Mat4 {
    let [x, y, z, translation] = columns(map);
    let xyz: f32x4 = must_cast([u32::MAX, u32::MAX, u32::MAX, 0]);
    let one = f32x4::from_array([0.0, 0.0, 0.0, 1.0]);
    must_cast([x & xyz, y & xyz, z & xyz, translation & xyz | one])
}

/// Returns the bits of [`Affine3::to_rows_array`].
#[inline(always)]
#[must_use]
pub fn widen_rows(map: &Affine3) -> [f32; 12] {
    const LOW: i32 = picks(0, 1, 0, 1);
    const HIGH: i32 = picks(2, 3, 2, 3);
    const EVEN: i32 = picks(0, 2, 0, 2);
    const ODD: i32 = picks(1, 3, 1, 3);
    let [x, y, z, translation] = columns(map);
    let (left, right) = (shuffle_quad::<LOW>(x, y), shuffle_quad::<LOW>(z, translation));
    must_cast([
        shuffle_quad::<EVEN>(left, right),
        shuffle_quad::<ODD>(left, right),
        shuffle_quad::<EVEN>(shuffle_quad::<HIGH>(x, y), shuffle_quad::<HIGH>(z, translation)),
    ])
}

/// Returns each column, with any number in its last lane.
#[inline(always)]
fn columns(map: &Affine3) -> [f32x4; 4] {
    let quad = |start: usize| read::<4, f32x4>(&components(map)[start..]);
    [quad(0), quad(3), quad(6), shuffle_quad::<{ picks(1, 2, 3, 3) }>(quad(8), quad(8))]
}
