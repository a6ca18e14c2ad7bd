//! Filling a grid: find the box around the points, give each its key, sort by that, and copy the
//! coordinates in the sorted order. Threads share each step.

use core::mem::take;

use bytemuck::must_cast_slice;
use swathe_simd::layout;
use swathe_simd::shared::{enclosing, prefetch};

use super::cells::Grid;
use crate::data::view::CACHED;
use crate::engine::dispatched;
use crate::lanes::AabbxN;
use crate::lock::Lock;
use crate::spatial::bits::{LANES, first_lanes, lanes_of, store_integers};
use crate::spatial::sort::{AHEAD, bits_below, counting_sort_on, radix_sort_on};
use crate::{Aabb, IntLanes, LaneMask, Lanes, Vec2xN, Vec3xN};

/// With no more cells than this for each point, the table has an entry for every cell.
const DENSE: usize = 8;

impl Grid {
    /// Sorts `points`, each of `D` floats, into the grid.
    #[inline]
    pub(super) fn fill<const D: usize>(&mut self, points: &[[f32; D]]) {
        if self.indices.capacity() / 4 > points.len() + 64 {
            *self = Self::new(self.kernels, self.cell_size);
        }
        (self.is_flat, self.len, self.count) = (D == 2, points.len(), 0);
        let kernels = self.kernels;
        let part = self.len.div_ceil(kernels.threads_for(self.len)).max(1).next_multiple_of(LANES);

        let mut bounds = Aabb::EMPTY;
        let whole = Lock::new(&mut bounds);
        kernels.share(points.chunks(part), |points| {
            let own = bound_part(kernels, self, points.as_flattened());
            whole.with(|whole| **whole = whole.union(own));
        });
        if bounds.is_empty() {
            return;
        }

        let buckets = self.cover(bounds);
        self.indices.resize(self.len + LANES, 0);
        self.starts.resize(buckets + 1, 0);
        if self.is_dense() {
            self.sort_cells(points, part);
        } else {
            self.sort_keys::<D>(points);
            self.fill_table();
        }
        self.count = self.starts[buckets] as usize;
        let last = self.indices[self.count - 1];
        self.indices[self.count..][..LANES].fill(last);
        self.fill_columns(points, part);
    }

    /// Fills the table and the indices, where each cell has a bucket.
    #[inline]
    fn sort_cells<const D: usize>(&mut self, points: &[[f32; D]], part: usize) {
        let (kernels, mut buckets) = (self.kernels, take(&mut self.buckets));
        buckets.resize(self.len.next_multiple_of(LANES), 0);
        kernels.share(points.chunks(part).zip(buckets.chunks_mut(part)), |(points, buckets)| {
            find_cells_of_part(kernels, self, points.as_flattened(), buckets);
        });
        let Self { starts, room, indices, len, .. } = self;
        counting_sort_on(kernels, &buckets[..*len], starts, room, indices);
        self.buckets = buckets;
    }

    /// Copies the coordinates to their positions.
    #[inline]
    fn fill_columns<const D: usize>(&mut self, points: &[[f32; D]], part: usize) {
        let Self { kernels, columns, indices, count, .. } = self;
        columns[..D].iter_mut().for_each(|column| column.resize(*count + LANES, 0.0));
        let [mut x, mut y, mut z] = columns.each_mut().map(|column| column.chunks_mut(part));
        let parts = indices[..count.next_multiple_of(LANES)].chunks(part).map(|indices| {
            (indices, [x.next(), y.next(), z.next()].map(Option::unwrap_or_default))
        });
        kernels.share(parts, |(indices, columns)| {
            gather_part(*kernels, D, points.as_flattened(), indices, columns);
        });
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

    /// Gives each point its bucket, where keys fit in lanes. Points that are not finite go to one
    /// more bucket, at the end.
    #[inline(always)]
    fn find_cells<L: Lanes, const D: usize>(&self, points: &[[f32; D]], buckets: &mut [u32]) {
        let nowhere = self.starts.len() as u32 - 1;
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
            store_integers::<L>(keys, &mut buckets[first..]);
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
    #[inline]
    fn sort_keys<const D: usize>(&mut self, points: &[[f32; D]]) {
        let (bits, low) = (bits_below(self.strides[2] as u128), bits_below(self.len as u128));
        let (kernels, is_short) = (self.kernels, bits + low <= u64::BITS);
        list_keys(kernels, self, points.as_flattened(), is_short.then_some(low));
        let Self { keys, short_keys, .. } = self;
        if is_short {
            radix_sort_on(kernels, short_keys, bits, |key, shift| (key >> (shift + low)) as u32);
            let widen = |&it| u128::from(it >> low) << u32::BITS | u128::from(it % (1_u64 << low));
            keys.extend(short_keys.iter().map(widen));
        } else {
            radix_sort_on(kernels, keys, bits, |key, shift| (key >> (shift + u32::BITS)) as u32);
        }
    }

    /// Lists each finite point's key above its index: as a short key if it is told the index's bits.
    #[inline(always)]
    fn list_keys<L: Lanes, const D: usize>(&mut self, points: &[[f32; D]], low: Option<u32>) {
        let (mut keys, mut short) = (take(&mut self.keys), take(&mut self.short_keys));
        keys.clear();
        short.clear();
        if let Some(low) = low {
            short.reserve(2 * self.len);
            self.each_key::<L, D>(points, |key, index| short.push((key as u64) << low | index));
        } else {
            keys.reserve(2 * self.len);
            self.each_key::<L, D>(points, |key, it| keys.push(key << u32::BITS | u128::from(it)));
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
    fn fill_table(&mut self) {
        self.starts.fill(0);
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
fn rows<const D: usize>(floats: &[f32]) -> &[[f32; D]] {
    floats.as_chunks().0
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

/// Gives `columns` the points at `indices`, which are a whole number of vectors.
#[inline(always)]
fn gather<L: Lanes, const D: usize>(floats: &[f32], indices: &[u32], mut columns: [&mut [f32]; 3]) {
    for first in (0..indices.len()).step_by(LANES) {
        if size_of_val(floats) > CACHED
            && let Some(later) = indices.get(first + AHEAD..first + AHEAD + LANES)
        {
            later.iter().for_each(|&it| rows::<D>(floats).get(it as usize).map_or((), prefetch));
        }
        let indices = &indices[first..first + LANES];
        let points = match D {
            2 => layout::lookup::<L, _, Vec2xN<L>>(rows::<2>(floats), indices).extend(0.0),
            _ => layout::lookup::<L, _, Vec3xN<L>>(rows::<3>(floats), indices),
        };
        for (column, values) in columns[..D].iter_mut().zip([points.x, points.y, points.z]) {
            layout::store(values, &mut column[first..]);
        }
    }
}

dispatched! {
    fn bound_part(grid: &Grid, floats: &[f32]) -> Aabb {
        if grid.is_flat { bounds::<L, 2>(rows(floats)) } else { bounds::<L, 3>(rows(floats)) }
    }
}

dispatched! {
    fn find_cells_of_part(grid: &Grid, floats: &[f32], buckets: &mut [u32]) {
        match grid.is_flat {
            true => grid.find_cells::<L, 2>(rows(floats), buckets),
            false => grid.find_cells::<L, 3>(rows(floats), buckets),
        }
    }
}

dispatched! {
    fn list_keys(grid: &mut Grid, floats: &[f32], low: Option<u32>) {
        match grid.is_flat {
            true => grid.list_keys::<L, 2>(rows(floats), low),
            false => grid.list_keys::<L, 3>(rows(floats), low),
        }
    }
}

dispatched! {
    fn gather_part(axes: usize, floats: &[f32], indices: &[u32], columns: [&mut [f32]; 3]) {
        match axes {
            2 => gather::<L, 2>(floats, indices, columns),
            _ => gather::<L, 3>(floats, indices, columns),
        }
    }
}
