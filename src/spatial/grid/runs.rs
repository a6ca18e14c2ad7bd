//! Which positions a query must look at.
//!
//! A query covers a block of cells, and so one run of positions for each of the block's rows. The
//! runs may hold more than is needed, since the test of distance has the last word. That allows two
//! things. Where rows outnumber their points, one run takes in a whole plane, or all the planes. And
//! a row may spill over the grid's edge into the next. Each run starts no sooner than the last ended,
//! so no position comes twice.

use core::ops::Range;

use super::cells::Grid;
use super::key::Key;
use crate::spatial::bits::LANES;
use crate::{Lanes, Vec3, Vec3xN, math};

/// Finding a run takes about as long as testing this many points.
const POINTS_TO_A_RUN: i64 = 8;
/// With no more rows or planes than this, it is not worth counting their points.
const FEW: i64 = 8;

/// A distance that comes out as `radius` is in truth no more than this factor greater.
const ROUNDING: f64 = 1.000_001;

pub(super) struct Runs<'a, K> {
    grid: &'a Grid,
    /// The first key of the next plane.
    plane: K,
    planes_left: i64,
    rows: i64,
    /// The rows to leave out at the start of the next plane.
    skipped: i64,
    width: K,
    /// The first key of the next run in this plane, and how many keys a run has.
    row: K,
    span: K,
    rows_left: i64,
    /// Where the last run ended.
    done: usize,
}

impl<'a, K: Key> Runs<'a, K> {
    #[inline(always)]
    fn new(grid: &'a Grid, first: K, width: K, [rows, planes]: [i64; 2], done: usize) -> Self {
        let (plane, row, span, planes_left, skipped, rows_left) =
            (first, first, width, planes, 0, 0);
        let mut runs =
            Self { grid, plane, planes_left, rows, skipped, width, row, span, rows_left, done };
        if planes > FEW {
            let whole = K::of(grid, [0, rows - 1, planes - 1]) + width;
            if runs.is_sparse(first, whole, planes) {
                (runs.planes_left, runs.row, runs.span, runs.rows_left) = (0, first, whole, 1);
            }
        }
        runs
    }

    /// Returns whether some keys have too few points to be worth cutting into `parts`.
    #[inline(always)]
    fn is_sparse(&self, first: K, keys: K, parts: i64) -> bool {
        let start = first.position(self.grid).max(self.done);
        (first + keys).position(self.grid) as i64 - start as i64 <= parts * POINTS_TO_A_RUN
    }
}

impl<K: Key> Iterator for Runs<'_, K> {
    type Item = Range<usize>;

    #[inline(always)]
    fn next(&mut self) -> Option<Range<usize>> {
        let (row_stride, plane_stride) = (K::stride(self.grid, 0), K::stride(self.grid, 1));
        if self.rows_left == 0 {
            if self.planes_left == 0 {
                return None;
            }
            self.row = self.plane + K::from(self.skipped) * row_stride;
            (self.span, self.rows_left) = (self.width, self.rows - self.skipped);
            (self.plane, self.skipped) = (self.plane + plane_stride, 0);
            self.planes_left -= 1;
            if self.rows_left > FEW {
                let whole = K::from(self.rows_left - 1) * row_stride + self.width;
                if self.is_sparse(self.row, whole, self.rows_left) {
                    (self.span, self.rows_left) = (whole, 1);
                }
            }
        }
        let start = self.row.position(self.grid).max(self.done);
        self.done = (self.row + self.span).position(self.grid).max(start);
        self.row = self.row + row_stride;
        self.rows_left -= 1;
        Some(start..self.done)
    }
}

/// A radius, prepared to give [`Vec3::is_in_range`] with no square root.
#[derive(Clone, Copy)]
pub(super) struct Radius {
    pub(super) length: f32,
    /// The greatest square whose root is within the radius, unless that is extreme.
    square: Option<f32>,
    /// How many cells apart two points within the radius may be, along each axis.
    cells: [i64; 3],
}

impl Radius {
    /// Returns `None` if nothing can be within it.
    #[inline]
    pub(super) fn new(grid: &Grid, radius: f32) -> Option<Self> {
        let length = math::min(f32::MAX, radius);
        let square = (1e-14..1e18).contains(&length).then(|| {
            let mut square = (length * length).next_down();
            while math::sqrt(square.next_up()) <= length {
                square = square.next_up();
            }
            square
        });
        let apart = (reach(length) * grid.scale + 1e-5) as i64;
        let cells = grid.size.map(|size| apart.saturating_add(1).min(size - 1));
        (length >= 0.0 && grid.count > 0).then_some(Self { length, square, cells })
    }

    /// Returns which offsets, of so many `axes`, are within the radius.
    #[inline(always)]
    pub(super) fn holds<L: Lanes>(&self, offsets: Vec3xN<L>, axes: usize) -> L::Mask {
        match self.square {
            Some(square) if axes == 2 => offsets.truncate().length_squared().cmple(square),
            Some(square) => offsets.length_squared().cmple(square),
            None => offsets.length().cmple(self.length),
        }
    }
}

/// Returns the most that a distance which comes out as `length` can be.
#[inline(always)]
fn reach(length: f32) -> f64 {
    f64::from(length) * ROUNDING + f64::from(f32::MIN_POSITIVE)
}

impl Grid {
    /// Returns the runs around `center`, out to the fractions `below` and `above` of `radius`.
    #[inline(always)]
    pub(super) fn runs_around<K: Key>(
        &self,
        center: Vec3,
        radius: f32,
        [below, above]: [Vec3; 2],
    ) -> Runs<'_, K> {
        let (mut first, mut size) = ([0; 3], [0; 3]);
        for axis in 0..3 {
            let (center, reach) = (f64::from(center[axis]), reach(radius));
            let low = i64::from(self.cell(center - reach * f64::from(below[axis])));
            let high = i64::from(self.cell(center + reach * f64::from(above[axis])));
            first[axis] = (low - self.first_cell[axis]).max(0).min(self.size[axis]);
            size[axis] = (high - self.first_cell[axis] + 1).min(self.size[axis]) - first[axis];
        }
        let planes = if size.iter().all(|&cells| cells > 0) { size[2] } else { 0 };
        Runs::new(self, K::of(self, first), size[0].into(), [size[1], planes], 0)
    }

    /// Returns the runs that have the neighbours of the eight positions from `first`.
    #[inline(always)]
    pub(super) fn runs_near<K: Key>(&self, first: usize, radius: &Radius) -> Runs<'_, K> {
        let [x, y, z] = radius.cells;
        let (key, width) = self.keys_of_eight::<K>(first, x);
        Runs::new(self, key - K::of(self, [0, y, z]), width, [2 * y + 1, 2 * z + 1], 0)
    }

    /// [`runs_near`](Self::runs_near), but only those that come after all eight.
    #[inline(always)]
    pub(super) fn runs_after<K: Key>(&self, first: usize, radius: &Radius) -> Runs<'_, K> {
        let [x, y, z] = radius.cells;
        let (key, width) = self.keys_of_eight::<K>(first, x);
        let done = self.count.min(first + LANES);
        Runs {
            skipped: y,
            ..Runs::new(self, key - K::of(self, [0, y, 0]), width, [2 * y + 1, z + 1], done)
        }
    }

    /// Returns the first key of eight positions and `margin` cells to each side, and how many keys.
    #[inline(always)]
    fn keys_of_eight<K: Key>(&self, first: usize, margin: i64) -> (K, K) {
        let (low, high) = (K::at(self, first), K::at(self, self.count.min(first + LANES) - 1));
        (low - K::from(margin), high - low + K::from(2 * margin + 1))
    }

    /// Iterates over the points of a run. In 2D, `z` is zero.
    #[inline(always)]
    pub(super) fn points(&self, run: Range<usize>, axes: usize) -> impl Iterator<Item = Vec3> {
        let [x, y, _] = &self.columns;
        let (x, y, z) = (&x[run.clone()], &y[run.clone()], &self.columns[axes - 1][run]);
        x.iter().zip(y).zip(z).map(move |((&x, &y), &z)| Vec3::new(x, y, [0.0, z][axes - 2]))
    }
}
