//! What a grid is made of, and how it is filled.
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
use core::mem::take;

use bytemuck::must_cast_slice;
use swathe_simd::layout;
use swathe_simd::shared::{enclosing, prefetch};

use crate::data::view::CACHED;
use crate::engine::dispatched;
use crate::lanes::AabbxN;
use crate::spatial::bits::{LANES, first_lanes, lanes_of, store_integers};
use crate::spatial::sort::{AHEAD, bits_below, counting_sort, radix_sort};
use crate::{Aabb, IntLanes, Kernels, LaneMask, Lanes, Vec2xN, Vec3xN};

/// Cells end this many from the origin, and the last hold all that is beyond. By then neighbouring
/// `f32`s are a hundred cells apart.
const FURTHEST_CELL: f64 = (1 << 30) as f64;
/// Adding this leaves the nearest whole number in the low bits of an `f64`.
const ROUNDER: f64 = (3_u64 << 51) as f64;

/// With no more cells than this for each point, the table has an entry for every cell.
const DENSE: usize = 8;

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
    short_keys: Vec<u64>,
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

    /// Sorts `points`, each of `D` floats, into the grid.
    #[inline(always)]
    fn fill<L: Lanes, const D: usize>(&mut self, points: &[[f32; D]]) {
        if self.indices.capacity() / 4 > points.len() + 64 {
            *self = Self::new(self.kernels, self.cell_size);
        }
        (self.is_flat, self.len, self.count) = (D == 2, points.len(), 0);
        let bounds = bounds::<L, D>(points);
        if bounds.is_empty() {
            return;
        }
        let buckets = self.cover(bounds);
        self.indices.resize(self.len + LANES, 0);
        if self.is_dense() {
            // Points that are not finite go to one more bucket, at the end.
            self.find_cells::<L, D>(points, buckets as u32);
            let Self { starts, indices, .. } = self;
            counting_sort(&self.buckets[..self.len], buckets + 1, starts, |it| it as u32, indices);
        } else {
            self.sort_keys::<L, D>(points);
            self.fill_table(buckets);
        }
        self.count = self.starts[buckets] as usize;
        let last = self.indices[self.count - 1];
        self.indices[self.count..][..LANES].fill(last);

        let padded = self.count + LANES;
        self.columns[..D].iter_mut().for_each(|column| column.resize(padded, 0.0));
        for first in (0..self.count).step_by(LANES) {
            if size_of_val(points) > CACHED
                && let Some(later) = self.indices.get(first + AHEAD..first + AHEAD + LANES)
            {
                later.iter().for_each(|&index| points.get(index as usize).map_or((), prefetch));
            }
            let indices = &self.indices[first..first + LANES];
            let points = match D {
                2 => {
                    layout::lookup::<L, _, Vec2xN<L>>(as_rows::<D, 2>(points), indices).extend(0.0)
                }
                _ => layout::lookup::<L, _, Vec3xN<L>>(as_rows::<D, 3>(points), indices),
            };
            for (column, values) in self.columns[..D].iter_mut().zip([points.x, points.y, points.z])
            {
                layout::store(values, &mut column[first..]);
            }
        }
    }

    /// Lays the cells over `bounds`, and returns the number of buckets.
    #[inline]
    fn cover(&mut self, bounds: Aabb) -> usize {
        let mut stride = 1;
        for axis in 0..3 {
            let [first, last] = [bounds.min, bounds.max].map(|end| self.cell(end[axis].into()));
            self.first_cell[axis] = first.into();
            self.size[axis] = i64::from(last) - i64::from(first) + 1;
            stride *= i128::from(self.size[axis]);
            self.strides[axis] = stride;
        }
        let is_dense = stride <= (DENSE * self.len + 64) as i128;
        self.shift = if is_dense { 0 } else { stride.ilog2() - self.len.ilog2() };
        // The key just past the grid has a bucket too.
        (stride >> self.shift) as usize + 1
    }

    /// Gives each point its bucket, where keys fit in lanes.
    #[inline(always)]
    fn find_cells<L: Lanes, const D: usize>(&mut self, points: &[[f32; D]], nowhere: u32) {
        self.buckets.resize(points.len().next_multiple_of(LANES), 0);
        let [x, y, z] = self.first_cell.map(i128::from);
        let origin = L::Bits::splat((x + y * self.strides[0] + z * self.strides[1]) as u32);
        let [row, plane] = [self.strides[0] as u32, self.strides[1] as u32];
        for first in (0..points.len()).step_by(LANES) {
            let points = load_rows::<L, D>(&points[first..]);
            let mut keys = self.cells(points.x) + self.cells(points.y) * L::Bits::splat(row);
            if D == 3 {
                keys += self.cells(points.z) * L::Bits::splat(plane);
            }
            let keys = L::Bits::select(points.is_finite(), keys - origin, L::Bits::splat(nowhere));
            store_integers::<L>(keys, &mut self.buckets[first..]);
        }
    }

    /// There are no lanes of `f64`, but the compiler makes them of this loop.
    #[inline(always)]
    fn cells<L: Lanes>(&self, coordinates: L) -> L::Bits {
        let mut cells = [0; LANES];
        for (lane, cell) in cells.iter_mut().enumerate() {
            *cell = self.cell(coordinates.lane(lane).into());
        }
        layout::load::<L>(must_cast_slice(&cells)).to_bits()
    }

    /// Sorts the keys of the finite points, in a time that does not depend on how they bunch.
    #[inline(always)]
    fn sort_keys<L: Lanes, const D: usize>(&mut self, points: &[[f32; D]]) {
        let (bits, low) = (bits_below(self.strides[2] as u128), bits_below(self.len as u128));
        let (mut keys, mut short) = (take(&mut self.keys), take(&mut self.short_keys));
        keys.clear();
        if bits + low <= u64::BITS {
            short.clear();
            short.reserve(2 * self.len);
            self.each_key::<L, D>(points, |key, index| short.push((key as u64) << low | index));
            radix_sort(&mut short, bits, |key, shift| (key >> (shift + low)) as u32);
            let widen = |&it| u128::from(it >> low) << u32::BITS | u128::from(it % (1_u64 << low));
            keys.extend(short.iter().map(widen));
        } else {
            keys.reserve(2 * self.len);
            self.each_key::<L, D>(points, |key, it| keys.push(key << u32::BITS | u128::from(it)));
            radix_sort(&mut keys, bits, |key, shift| (key >> (shift + u32::BITS)) as u32);
        }
        (self.keys, self.short_keys) = (keys, short);
    }

    /// Gives `f` the key and the index of each finite point.
    #[inline(always)]
    fn each_key<L: Lanes, const D: usize>(&self, rows: &[[f32; D]], mut f: impl FnMut(u128, u64)) {
        let [row, plane] = [self.strides[0] as u64, self.strides[1] as u64];
        let mut cells = [[0; LANES]; 3];
        for first in (0..rows.len()).step_by(LANES) {
            let eight = load_rows::<L, D>(&rows[first..]);
            for axis in 0..D {
                let origin = L::Bits::splat(self.first_cell[axis] as u32);
                let places = self.cells([eight.x, eight.y, eight.z][axis]) - origin;
                store_integers::<L>(places, &mut cells[axis]);
            }
            for lane in lanes_of(eight.is_finite().bitmask() & first_lanes(rows.len() - first)) {
                let [x, y, z] = [0, 1, 2].map(|axis| u64::from(cells[axis][lane]));
                let key = u128::from(x + y * row) + u128::from(z) * u128::from(plane);
                f(key, (first + lane) as u64);
            }
        }
    }

    /// Fills the table and the indices from the sorted keys.
    #[inline]
    fn fill_table(&mut self, buckets: usize) {
        self.starts.clear();
        self.starts.resize(buckets + 1, 0);
        let (ends, shift) = (&mut self.starts[1..], self.shift + u32::BITS);
        for ((end, &key), index) in (1..).zip(&self.keys).zip(&mut self.indices) {
            (ends[(key >> shift) as usize], *index) = (end, key as u32);
        }
        // A bucket with no points ends where the last did.
        let mut last = 0;
        ends.iter_mut().for_each(|end| (*end, last) = (last.max(*end), last.max(*end)));
    }
}

#[inline(always)]
fn as_rows<const D: usize, const N: usize>(points: &[[f32; D]]) -> &[[f32; N]] {
    points.as_flattened().as_chunks().0
}

/// Loads the first eight points. If there are fewer, the spare lanes repeat the last.
#[inline(always)]
fn load_rows<L: Lanes, const D: usize>(points: &[[f32; D]]) -> Vec3xN<L> {
    match (D, points.get(..LANES).map(<[_]>::as_flattened)) {
        (2, Some(whole)) => layout::load_rows::<L, Vec2xN<L>>(whole).extend(0.0),
        (2, None) => layout::load_tail::<L, Vec2xN<L>>(points.as_flattened()).extend(0.0),
        (_, Some(whole)) => layout::load_rows::<L, _>(whole),
        (_, None) => layout::load_tail::<L, _>(points.as_flattened()),
    }
}

/// Returns the box around the finite points.
#[inline(always)]
fn bounds<L: Lanes, const D: usize>(points: &[[f32; D]]) -> Aabb {
    let mut bounds = AabbxN::<L>::splat(Aabb::EMPTY);
    for first in (0..points.len()).step_by(LANES) {
        bounds = bounds.stretched_to(load_rows::<L, D>(&points[first..]));
    }
    enclosing(bounds)
}

dispatched! {
    pub(super) fn fill_flat(grid: &mut Grid, points: &[[f32; 2]]) {
        grid.fill::<L, 2>(points);
    }
}

dispatched! {
    pub(super) fn fill_solid(grid: &mut Grid, points: &[[f32; 3]]) {
        grid.fill::<L, 3>(points);
    }
}
