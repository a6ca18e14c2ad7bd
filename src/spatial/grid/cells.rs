//! What a grid is made of.
//!
//! The cells cover the box around the points, and each has a *key*: its place if they are read row
//! by row, along `x`, and plane by plane. The points are sorted by key, and then by index. So the
//! points of a row of cells are one *run* of *positions*, and no point's order among its neighbours
//! depends on any other point.
//!
//! A table says at which position each *bucket* of keys starts. In a crowd, a bucket is one cell.
//! Where cells far outnumber points, a bucket is many, and is searched by key. So the memory follows
//! the number of points, however they lie.

use alloc::vec::Vec;

use swathe_simd::layout;

use crate::{Kernels, Lanes, Vec3xN};

/// Cells end this many from the origin, and the last hold all that is beyond. By then neighbouring
/// `f32`s are a hundred cells apart.
const FURTHEST_CELL: f64 = (1 << 30) as f64;
/// Adding this leaves the nearest whole number in the low bits of an `f64`.
const ROUNDER: f64 = (3_u64 << 51) as f64;

#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub(super) kernels: Kernels,
    pub(super) cell_size: f32,
    /// Cells to a unit. They are a little larger than was asked, so that rounding cannot make a
    /// radius of `cell_size` reach across two.
    pub(super) scale: f64,
    pub(super) is_flat: bool,
    /// The number of points that were given.
    pub(super) len: usize,
    /// The number of them that are finite. No others have a position.
    pub(super) count: usize,
    /// The coordinates and the index at each position, and then a vector's worth of any numbers.
    pub(super) columns: [Vec<f32>; 3],
    pub(super) indices: Vec<u32>,

    pub(super) first_cell: [i64; 3],
    /// The number of cells along each axis.
    pub(super) size: [i64; 3],
    /// What a step of one row, one plane and the whole grid adds to a key.
    pub(super) strides: [i128; 3],
    /// A key's bucket is the key without this many of its low bits.
    pub(super) shift: u32,
    pub(super) starts: Vec<u32>,
    /// If there is no `shift`: each point's bucket, by index.
    pub(super) buckets: Vec<u32>,
    /// If there is a `shift`: the key at each position, above 32 bits of its index.
    pub(super) keys: Vec<u128>,
    /// Room to sort keys that fit in half the bits with their indices, which is quicker.
    pub(super) short_keys: Vec<u64>,
    /// Room for threads to sort the buckets.
    pub(super) room: Vec<u32>,
}

impl Grid {
    #[inline]
    pub(super) fn new(kernels: Kernels, cell_size: f32) -> Self {
        Self { kernels, cell_size, scale: 1.0 / (f64::from(cell_size) * 1.0001), ..Self::default() }
    }

    /// Returns the cell that a coordinate is in. A greater coordinate is never in a lesser cell.
    #[inline(always)]
    pub(super) fn cell(&self, coordinate: f64) -> i32 {
        let cell = coordinate * self.scale;
        let cell = if cell < FURTHEST_CELL { cell } else { FURTHEST_CELL };
        let cell = if cell > -FURTHEST_CELL { cell } else { -FURTHEST_CELL };
        (cell + ROUNDER).to_bits() as i32
    }

    /// Returns whether each cell has a bucket of its own.
    #[inline(always)]
    pub(super) fn is_dense(&self) -> bool {
        self.shift == 0
    }

    /// Loads the eight points from `position`.
    #[inline(always)]
    pub(super) fn load<L: Lanes>(&self, position: usize) -> Vec3xN<L> {
        let [x, y, z] = &self.columns;
        let z = if self.is_flat { L::splat(0.0) } else { layout::load(&z[position..]) };
        Vec3xN::new(layout::load(&x[position..]), layout::load(&y[position..]), z)
    }
}
