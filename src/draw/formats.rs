//! The orders in which a matrix's numbers can be packed.

use bytemuck::{Pod, must_cast};
use swathe_simd::shared::{components, widen_columns, widen_rows};
use swathe_simd::{Lanes, layout};

use crate::lanes::Mat4xN;
use crate::{Affine3, Affine3xN, Mat4, Vec4};

/// A [`MatrixLayout`](crate::MatrixLayout) as a type.
pub(crate) trait Format {
    type Matrix: Pod;
    /// The same, at any alignment.
    type Bytes: Pod;

    /// Converts a matrix that lies in memory, four numbers at a time.
    fn single(map: &Affine3) -> Self::Matrix;
    /// The same for one whose numbers have just been loaded one by one.
    fn gathered(map: &Affine3) -> Self::Matrix;
    /// Writes a matrix for each lane, one after another.
    fn store<L: Lanes>(maps: Affine3xN<L>, floats: &mut [f32]);
}

pub(crate) enum Rows3x4 {}
pub(crate) enum Columns4x4 {}
pub(crate) enum Rows4x4 {}

impl Format for Rows3x4 {
    type Matrix = [f32; 12];
    type Bytes = [u8; 48];

    #[inline(always)]
    fn single(map: &Affine3) -> [f32; 12] {
        widen_rows(map)
    }

    #[inline(always)]
    fn gathered(map: &Affine3) -> [f32; 12] {
        map.to_rows_array()
    }

    #[inline(always)]
    fn store<L: Lanes>(maps: Affine3xN<L>, floats: &mut [f32]) {
        let rows: [L; 12] = components(&Mat4xN::from(maps).transpose()).as_chunks().0[0];
        layout::store_rows::<L, _>(&rows, floats);
    }
}

impl Format for Columns4x4 {
    type Matrix = Mat4;
    type Bytes = [u8; 64];

    #[inline(always)]
    fn single(map: &Affine3) -> Mat4 {
        widen_columns(map)
    }

    #[inline(always)]
    fn gathered(map: &Affine3) -> Mat4 {
        Mat4::from(*map)
    }

    #[inline(always)]
    fn store<L: Lanes>(maps: Affine3xN<L>, floats: &mut [f32]) {
        layout::store_rows::<L, _>(&Mat4xN::from(maps), floats);
    }
}

impl Format for Rows4x4 {
    type Matrix = Mat4;
    type Bytes = [u8; 64];

    #[inline(always)]
    fn single(map: &Affine3) -> Mat4 {
        let [x, y, z]: [Vec4; 3] = must_cast(widen_rows(map));
        Mat4::from_cols(x, y, z, Vec4::W)
    }

    #[inline(always)]
    fn gathered(map: &Affine3) -> Mat4 {
        Mat4::from(*map).transpose()
    }

    #[inline(always)]
    fn store<L: Lanes>(maps: Affine3xN<L>, floats: &mut [f32]) {
        layout::store_rows::<L, _>(&Mat4xN::from(maps).transpose(), floats);
    }
}
