//! A curve as a table, with a bound on what that costs in accuracy.

use alloc::vec::Vec;
use core::{fmt, slice};

use super::error::try_collect;
use super::keyframes::track_by_time;
use super::track::Domain;
use super::vector::{floats, from_floats};
use super::{AnimationCurve, CurveError, CurveValue, VectorCurve};
use crate::math;

/// The numbers of cells that are tried. Each has a border at every third, quarter and tenth of the
/// range, where people put their keys, and a corner on a border costs no accuracy.
const CELLS: [usize; 11] = [60, 120, 240, 480, 960, 1920, 3840, 7680, 15_360, 30_720, 61_440];

/// A curve as evenly spaced values with straight lines between them, which needs no search and no
/// division. It wraps as its curve does, and NaN gives NaN.
///
/// ```
/// # use swathe_scalar::AnimationCurve;
/// let size = AnimationCurve::smooth(&[(0.0, 0.0), (0.2, 3.0), (1.0, 0.0)])?;
/// let table = size.bake(0.01)?;
/// assert!(table.error() <= 0.01);
/// assert!((table.evaluate(0.37) - size.evaluate(0.37)).abs() <= table.error());
/// # Ok::<(), swathe_scalar::CurveError>(())
/// ```
#[doc(alias = "lookup table", alias = "LUT")]
#[derive(Clone, PartialEq)]
pub struct BakedCurve<V: CurveValue> {
    table: Table<V>,
    error: f32,
}

/// What the lanes need of a [`BakedCurve`].
#[derive(Clone, Debug, PartialEq)]
pub struct Table<V> {
    /// Where it is defined.
    pub domain: Domain,
    /// The number of cells in a unit of the domain.
    pub scale: f32,
    /// Each cell's first value, and its rise. One more, which is level, starts at the domain's end.
    pub cells: Vec<[V; 2]>,
}

impl AnimationCurve {
    /// Makes a table whose [`error`](BakedCurve::error) is at most `tolerance`. It has from 60 to
    /// 61,440 cells, and no more than twice as many as that takes.
    ///
    /// # Errors
    ///
    /// If no table is that close, as none is within `1e-6` or so of the curve's size.
    pub fn bake(&self, tolerance: f32) -> Result<BakedCurve<f32>, CurveError> {
        BakedCurve::new(slice::from_ref(self), tolerance)
    }
}

impl<V: CurveValue> VectorCurve<V> {
    /// [`AnimationCurve::bake`], with each component within `tolerance`.
    ///
    /// # Errors
    ///
    /// If no table is that close.
    pub fn bake(&self, tolerance: f32) -> Result<BakedCurve<V>, CurveError> {
        BakedCurve::new(self.components(), tolerance)
    }
}

impl<V: CurveValue> BakedCurve<V> {
    fn new(components: &[AnimationCurve], tolerance: f32) -> Result<Self, CurveError> {
        for count in CELLS {
            let table = Table::new(components, count)?;
            let errors =
                components.iter().enumerate().map(|(index, curve)| table.error(index, curve));
            let error = (errors.fold(0.0, f64::max) as f32).next_up();
            if error <= tolerance {
                return Ok(Self { table, error });
            }
        }
        Err(CurveError::Tolerance)
    }

    /// Returns the most by which a component can differ from the curve's, at any time, with the
    /// rounding of both.
    #[must_use]
    pub fn error(&self) -> f32 {
        self.error
    }

    /// Returns the value at `time`.
    #[inline]
    #[must_use]
    pub fn evaluate(&self, time: f32) -> V {
        let Table { domain, scale, cells } = &self.table;
        let place = (domain.wrap(time) - domain.start) * scale;
        // NaN goes to the first cell.
        let cell = math::max(place, 0.0) as u32;
        let [first, rise] = cells[cell as usize];
        first + rise * (place - cell as f32)
    }
}

impl<V: CurveValue> Table<V> {
    fn new(components: &[AnimationCurve], count: usize) -> Result<Self, CurveError> {
        let domain = track_by_time(&components[0]).domain;
        let length = f64::from(domain.end) - f64::from(domain.start);
        let (count, scale) = if length > 0.0 { (count, count as f64 / length) } else { (0, 0.0) };
        if scale > f64::from(f32::MAX) {
            return Err(CurveError::TooLarge);
        }
        let value = |border: usize| {
            let time = f64::from(domain.start) + length * border as f64 / count.max(1) as f64;
            from_floats::<V>(|index| exactly(&components[index], time) as f32)
        };
        let cell = |cell: usize| [value(cell), value(count.min(cell + 1)) - value(cell)];
        Ok(Self { domain, scale: scale as f32, cells: try_collect((0..count + 1).map(cell))? })
    }

    /// Bounds the error of one component.
    ///
    /// Between two neighbouring borders or keys, the curve less the table is a cubic. Four samples
    /// give its Bezier control points, and it stays between those.
    fn error(&self, component: usize, curve: &AnimationCurve) -> f64 {
        let (start, count) = (f64::from(self.domain.start), self.cells.len() - 1);
        let width = (f64::from(self.domain.end) - start) / count.max(1) as f64;
        let mut keys = curve.keys().iter().map(|key| f64::from(key.time)).peekable();
        let (mut gap, mut steepest) = (0.0_f64, 0.0_f64);
        for (index, cell) in self.cells[..count].iter().enumerate() {
            let [first, rise] = cell.map(|value| f64::from(floats(&value)[component]));
            let (left, right) = (start + width * index as f64, start + width * (index + 1) as f64);
            let mut from = left;
            while from < right {
                let to = keys.next_if(|&time| time < right).unwrap_or(right);
                let [a, b, c, d] = [0.0, 1.0, 2.0, 3.0].map(|thirds| {
                    let time = from + (to - from) * thirds / 3.0;
                    exactly(curve, time) - (first + rise * (time - left) / width)
                });
                let handle = |a, b, c, d| (-5.0 * a + 18.0 * b - 9.0 * c + 2.0 * d) / 6.0;
                let points = [a, handle(a, b, c, d), handle(d, c, b, a), d];
                gap = points.into_iter().map(f64::abs).fold(gap, f64::max);
                from = to;
            }
            steepest = steepest.max(rise.abs());
        }

        // Three roundings find the place in the table, and each may move it by this part of itself.
        let rounding = f64::from(f32::EPSILON) / 2.0;
        let slip = 3.0 * rounding * count as f64 * steepest;
        // Evaluating the curve errs by `1e-6` of a piece's legs, and both results are rounded.
        let noise = track_by_time(curve).pieces.iter().map(|piece| {
            let [value, a, b, c] = piece.0.map(|number| f64::from(number.abs()));
            1e-6 * (a + b + c) + 4.0 * rounding * (value + a + b + c)
        });
        gap + slip + noise.fold(0.0, f64::max)
    }
}

/// Evaluates a curve in `f64`, within its own range.
fn exactly(curve: &AnimationCurve, time: f64) -> f64 {
    let track = track_by_time(curve);
    let index = track.spans.partition_point(|span| f64::from(span.to) <= time);
    let (from, to) = (f64::from(track.spans[index].from), f64::from(track.spans[index].to));
    let [value, a, b, c] = track.pieces[index].0.map(f64::from);
    let t = (time - from) / (to - from);
    value + (3.0 * a + (3.0 * (b - a) + (c - 2.0 * b + a) * t) * t) * t
}

impl<V: CurveValue> fmt::Debug for BakedCurve<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BakedCurve")
            .field("cells", &(self.table.cells.len() - 1))
            .field("error", &self.error)
            .finish_non_exhaustive()
    }
}

/// Returns the table of a baked curve.
#[inline]
#[must_use]
pub fn baked_table<V: CurveValue>(curve: &BakedCurve<V>) -> &Table<V> {
    &curve.table
}
