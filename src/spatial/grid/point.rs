//! The two kinds of point that a grid can hold.

use alloc::vec::Vec;

use bytemuck::must_cast_slice;

use super::cells::{Grid, fill_flat, fill_solid};
use crate::data::view::Entities;
use crate::data::{Element, View};
use crate::spatial::check_capacity;
use crate::{Lanes, Vec2, Vec2xN, Vec3, Vec3xN};

/// What a [`PointGrid`](crate::PointGrid) can hold: a [`Vec2`] or a [`Vec3`].
///
/// ```
/// # use swathe::{Kernels, PointGrid, Vec2, spatial::GridPoint};
/// fn count_contacts<P: GridPoint>(points: &[P]) -> Result<usize, swathe::CellSizeError> {
///     let (mut grid, mut pairs) = (PointGrid::<P>::new(Kernels::detect(), 1.0)?, Vec::new());
///     grid.rebuild(points);
///     grid.pairs_within(1.0, &mut pairs);
///     Ok(pairs.len())
/// }
/// assert_eq!(count_contacts(&[Vec2::ZERO, Vec2::X]), Ok(1));
/// ```
pub trait GridPoint: Element {
    #[doc(hidden)]
    #[track_caller]
    fn fill(grid: &mut Grid, points: View<'_, Self>, room: &mut Vec<Self>);
    #[doc(hidden)]
    fn to_3d(self) -> Vec3;
    #[doc(hidden)]
    fn from_3d<L: Lanes>(points: Vec3xN<L>) -> <Self as Element>::Packet<L>;
}

impl GridPoint for Vec2 {
    #[cfg_attr(precompiled, inline(never))]
    #[cfg_attr(not(precompiled), inline)]
    fn fill(grid: &mut Grid, points: View<'_, Self>, room: &mut Vec<Self>) {
        fill_flat(grid.kernels, grid, must_cast_slice(rows(points, room)));
    }

    #[inline]
    fn to_3d(self) -> Vec3 {
        self.extend(0.0)
    }

    #[inline(always)]
    fn from_3d<L: Lanes>(points: Vec3xN<L>) -> Vec2xN<L> {
        points.truncate()
    }
}

impl GridPoint for Vec3 {
    #[cfg_attr(precompiled, inline(never))]
    #[cfg_attr(not(precompiled), inline)]
    fn fill(grid: &mut Grid, points: View<'_, Self>, room: &mut Vec<Self>) {
        fill_solid(grid.kernels, grid, must_cast_slice(rows(points, room)));
    }

    #[inline]
    fn to_3d(self) -> Vec3 {
        self
    }

    #[inline(always)]
    fn from_3d<L: Lanes>(points: Vec3xN<L>) -> Vec3xN<L> {
        points
    }
}

/// Returns the points as a slice, which is `room` if it must be. A shared point counts as one.
#[track_caller]
fn rows<'a, 'b: 'a, P: Element>(points: View<'b, P>, room: &'a mut Vec<P>) -> &'a [P] {
    let len = points.len().unwrap_or(1);
    check_capacity("PointGrid::rebuild", len);
    points.as_slice().unwrap_or_else(|| {
        room.resize(len, P::zeroed());
        points.read(&Entities::Run(0..len), room);
        room
    })
}
