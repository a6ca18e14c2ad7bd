//! The two kinds of box that a tree can hold.

use alloc::vec::Vec;
use core::convert::identity;

use crate::data::view::Entities;
use crate::data::{Element, View};
use crate::{Aabb, Aabb2, Ray, Ray2, Vec2, Vec3};

/// What a [`BoxTree`](crate::spatial::BoxTree) can hold: an [`Aabb`] or an [`Aabb2`].
pub trait TreeBox: Element {
    /// A point of the same dimension.
    type Point: Element;
    /// A ray of the same dimension.
    type Ray: Element;

    #[doc(hidden)]
    fn source(boxes: View<'_, Self>) -> Source<'_>;
    #[doc(hidden)]
    fn to_3d(self) -> Aabb;
    #[doc(hidden)]
    fn from_3d(aabb: Aabb) -> Self;
    #[doc(hidden)]
    fn point_to_3d(point: Self::Point) -> Vec3;
    #[doc(hidden)]
    fn ray_to_3d(ray: Self::Ray) -> Ray;
}

/// `$lift` takes a point to three dimensions, and `$flatten` takes it back.
macro_rules! tree_box {
    ($box:ty, $point:ty, $ray:ty, $source:ident, $lift:expr, $flatten:expr) => {
        impl TreeBox for $box {
            type Point = $point;
            type Ray = $ray;

            #[inline]
            fn source(boxes: View<'_, Self>) -> Source<'_> {
                Source::$source(boxes)
            }

            #[inline]
            fn to_3d(self) -> Aabb {
                Aabb::new($lift(self.min), $lift(self.max))
            }

            #[inline]
            fn from_3d(aabb: Aabb) -> Self {
                Self::new($flatten(aabb.min), $flatten(aabb.max))
            }

            #[inline]
            fn point_to_3d(point: $point) -> Vec3 {
                $lift(point)
            }

            #[inline]
            fn ray_to_3d(ray: $ray) -> Ray {
                Ray { origin: $lift(ray.origin), direction: $lift(ray.direction) }
            }
        }
    };
}

tree_box!(Aabb, Vec3, Ray, Solid, identity, identity);
tree_box!(Aabb2, Vec2, Ray2, Flat, |point: Vec2| point.extend(0.0), Vec3::truncate);

/// The caller's boxes.
#[derive(Clone, Copy, Debug)]
pub enum Source<'a> {
    Solid(View<'a, Aabb>),
    Flat(View<'a, Aabb2>),
}

impl<'a> Source<'a> {
    /// Returns the number of boxes, or `None` if one is shared.
    #[inline]
    pub(super) fn len(&self) -> Option<usize> {
        match self {
            Self::Solid(view) => view.len(),
            Self::Flat(view) => view.len(),
        }
    }

    #[inline]
    pub(super) fn as_rows(&self) -> Option<&'a [Aabb]> {
        if let Self::Solid(view) = self { view.as_slice() } else { None }
    }

    /// Returns all `len` boxes as a slice, which is `room` if it must be.
    #[inline]
    pub(super) fn rows<'b>(&'b self, len: usize, room: &'b mut Vec<Aabb>) -> &'b [Aabb] {
        self.as_rows().unwrap_or_else(|| {
            room.resize(len, Aabb::EMPTY);
            for (first, block) in (0..).step_by(BLOCK).zip(room.chunks_mut(BLOCK)) {
                self.read(&Entities::Run(first..first + block.len()), block);
            }
            room
        })
    }

    /// Copies out at most a block of boxes.
    #[inline]
    pub(super) fn read(&self, entities: &Entities<'_>, boxes: &mut [Aabb]) {
        match self {
            Self::Solid(view) => view.read(entities, boxes),
            Self::Flat(view) => {
                let flat = &mut [Aabb2::EMPTY; BLOCK][..boxes.len()];
                view.read(entities, flat);
                boxes.iter_mut().zip(flat).for_each(|(aabb, flat)| *aabb = flat.to_3d());
            }
        }
    }
}

/// The most boxes that are read from the caller at a time.
pub(super) const BLOCK: usize = 128;
