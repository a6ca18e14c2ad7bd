//! The two kinds of point that a grid can hold.

use alloc::vec::Vec;
use core::convert::identity;

use bytemuck::must_cast_slice;

use super::cells::Grid;
use crate::data::view::Entities;
use crate::data::{Element, View};
use crate::spatial::{check_capacity, trim};
use crate::{Lanes, Vec2, Vec3, Vec3xN};

/// What a [`PointGrid`](crate::PointGrid) can hold: a [`Vec2`] or a [`Vec3`].
pub trait GridPoint: Element {
    #[doc(hidden)]
    #[track_caller]
    fn fill(grid: &mut Grid, points: View<'_, Self>, room: &mut Vec<Self>);
    #[doc(hidden)]
    fn to_3d(self) -> Vec3;
    #[doc(hidden)]
    fn from_3d<L: Lanes>(points: Vec3xN<L>) -> <Self as Element>::Packet<L>;
}

/// `$lift` takes a point to three dimensions, and `$flatten` takes a packet back.
macro_rules! grid_point {
    ($point:ty, $axes:literal, $lift:expr, $flatten:expr) => {
        impl GridPoint for $point {
            #[cfg_attr(precompiled, inline(never))]
            #[cfg_attr(not(precompiled), inline)]
            fn fill(grid: &mut Grid, points: View<'_, Self>, room: &mut Vec<Self>) {
                grid.fill::<$axes>(must_cast_slice(rows(points, room)));
            }

            #[inline]
            fn to_3d(self) -> Vec3 {
                $lift(self)
            }

            #[inline(always)]
            fn from_3d<L: Lanes>(points: Vec3xN<L>) -> <Self as Element>::Packet<L> {
                $flatten(points)
            }
        }
    };
}

grid_point!(Vec2, 2, |point: Vec2| point.extend(0.0), Vec3xN::truncate);
grid_point!(Vec3, 3, identity, identity);

/// Returns the points as a slice, which is `room` if it must be. A shared point counts as one.
#[track_caller]
fn rows<'a, 'b: 'a, P: Element>(points: View<'b, P>, room: &'a mut Vec<P>) -> &'a [P] {
    let len = points.len().unwrap_or(1);
    check_capacity("PointGrid::rebuild", len);
    room.truncate(len);
    trim(room);
    points.as_slice().unwrap_or_else(|| {
        room.resize(len, P::zeroed());
        points.read(&Entities::Run(0..len), room);
        room
    })
}
