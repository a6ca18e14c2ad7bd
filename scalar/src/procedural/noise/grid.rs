//! Evenly spaced points.

use core::slice;

use bytemuck::{must_cast_slice, must_cast_slice_mut};

use super::{NoiseError, NoisePoint};
use crate::{Vec2, Vec3};

/// Up to here, every index along an axis is exact as an `f32`.
pub(super) const MAX_SIDE: u32 = 1 << 24;

/// Evenly spaced points on a line, in a rectangle or in a box, numbered with `x` changing fastest.
///
/// Each coordinate is `origin + step * index`, so no error builds up along a row. Neighbouring
/// grids agree in every bit along a shared edge if those sums are exact, as they are with
/// whole-numbered origins and steps: leave the scaling to the noise's frequency.
///
/// ```
/// # use swathe_scalar::{NoiseGrid, Vec2};
/// let grid = NoiseGrid::plane(Vec2::new(10.0, 20.0), Vec2::splat(0.5), [4, 3])?;
/// assert_eq!(grid.len(), 12);
/// assert_eq!(grid.point(6), Some(Vec2::new(11.0, 20.5)));
/// # Ok::<(), swathe_scalar::NoiseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NoiseGrid<P> {
    origin: P,
    step: P,
    size: [u32; 3],
}

impl NoiseGrid<f32> {
    /// Creates a row of `count` points.
    ///
    /// # Errors
    ///
    /// If `count` is above 2^24.
    #[inline]
    pub fn line(origin: f32, step: f32, count: u32) -> Result<Self, NoiseError> {
        Self::new(origin, step, [count, 1, 1])
    }
}

impl NoiseGrid<Vec2> {
    /// Creates a rectangle with `size` points along `x` and `y`.
    ///
    /// # Errors
    ///
    /// If a side is above 2^24, or there are 2^32 points or more.
    #[inline]
    pub fn plane(origin: Vec2, step: Vec2, size: [u32; 2]) -> Result<Self, NoiseError> {
        Self::new(origin, step, [size[0], size[1], 1])
    }
}

impl NoiseGrid<Vec3> {
    /// Creates a box with `size` points along `x`, `y` and `z`. A side of 1 makes it a slice.
    ///
    /// # Errors
    ///
    /// If a side is above 2^24, or there are 2^32 points or more.
    #[inline]
    pub fn volume(origin: Vec3, step: Vec3, size: [u32; 3]) -> Result<Self, NoiseError> {
        Self::new(origin, step, size)
    }
}

impl<P: NoisePoint> NoiseGrid<P> {
    #[inline]
    fn new(origin: P, step: P, size: [u32; 3]) -> Result<Self, NoiseError> {
        let len: u128 = size.into_iter().map(u128::from).product();
        let fits = size.iter().all(|&side| side <= MAX_SIDE) && len <= u32::MAX.into();
        if fits { Ok(Self { origin, step, size }) } else { Err(NoiseError::GridSize(size)) }
    }

    /// Returns the first point.
    #[inline]
    #[must_use]
    pub fn origin(&self) -> P {
        self.origin
    }

    /// Returns the distance between neighbours along each axis.
    #[inline]
    #[must_use]
    pub fn step(&self) -> P {
        self.step
    }

    /// Returns the number of points along each axis, which is 1 for an axis that the grid lacks.
    #[inline]
    #[must_use]
    pub fn size(&self) -> [u32; 3] {
        self.size
    }

    /// Returns the number of points.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        // Only on the way to a product of zero can this wrap.
        self.size.into_iter().fold(1, u32::wrapping_mul) as usize
    }

    /// Returns whether a side is zero.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns a point, or `None` if `index` is past the last.
    #[inline]
    #[must_use]
    pub fn point(&self, index: usize) -> Option<P> {
        (index < self.len()).then(|| grid_point(self, index as u32))
    }

    /// Returns every point, in order.
    #[inline]
    pub fn points(&self) -> impl ExactSizeIterator<Item = P> + use<P> {
        let grid = *self;
        (0..grid.len()).map(move |index| grid_point(&grid, index as u32))
    }
}

/// [`NoiseGrid::point`], for an index that is known to be in the grid.
#[inline]
#[must_use]
pub fn grid_point<P: NoisePoint>(grid: &NoiseGrid<P>, mut index: u32) -> P {
    let mut point = grid.origin;
    let coordinates: &mut [f32] = must_cast_slice_mut(slice::from_mut(&mut point));
    let steps: &[f32] = must_cast_slice(slice::from_ref(&grid.step));
    for ((coordinate, step), side) in coordinates.iter_mut().zip(steps).zip(grid.size) {
        *coordinate += step * (index % side) as f32;
        index /= side;
    }
    point
}
