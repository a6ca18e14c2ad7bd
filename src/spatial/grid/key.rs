//! The keys of cells, and the positions that they lead to.
//!
//! A sparse grid's keys take up to 93 bits. Arithmetic on those would be a third of a crowd's query,
//! so each query is compiled once more for the small keys of a dense grid.

use core::ops::{Add, Mul, Sub};

use super::cells::Grid;

/// `i64` for a dense grid, and `i128` for a sparse one.
pub(super) trait Key:
    Copy + From<i64> + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    /// Returns one of [`Grid::strides`].
    fn stride(grid: &Grid, axis: usize) -> Self;
    /// Returns the key of the point at a position.
    fn at(grid: &Grid, position: usize) -> Self;
    /// Returns the first position whose key is at least this, which may be outside the grid.
    fn position(self, grid: &Grid) -> usize;

    /// Returns the key of a cell that is counted from the first.
    #[inline(always)]
    fn of(grid: &Grid, [x, y, z]: [i64; 3]) -> Self {
        Self::stride(grid, 1) * z.into() + Self::stride(grid, 0) * y.into() + x.into()
    }
}

impl Key for i64 {
    #[inline(always)]
    fn stride(grid: &Grid, axis: usize) -> Self {
        grid.strides[axis] as Self
    }

    #[inline(always)]
    fn at(grid: &Grid, position: usize) -> Self {
        grid.buckets[grid.indices[position] as usize].into()
    }

    #[inline(always)]
    fn position(self, grid: &Grid) -> usize {
        grid.starts[self.max(0).min(Self::stride(grid, 2)) as usize] as usize
    }
}

impl Key for i128 {
    #[inline(always)]
    fn stride(grid: &Grid, axis: usize) -> Self {
        grid.strides[axis]
    }

    #[inline(always)]
    fn at(grid: &Grid, position: usize) -> Self {
        (grid.keys[position] >> u32::BITS) as Self
    }

    #[inline]
    fn position(self, grid: &Grid) -> usize {
        let key = self.max(0).min(grid.strides[2]) as u128;
        let bucket = (key >> grid.shift) as usize;
        let (start, end) = (grid.starts[bucket] as usize, grid.starts[bucket + 1] as usize);
        start + grid.keys[start..end].partition_point(|&other| other < key << u32::BITS)
    }
}
