//! The two kinds of box that a tree can hold.

use alloc::vec::Vec;

use crate::data::view::Entities;
use crate::data::{Element, View};
use crate::{Aabb, Aabb2, Ray, Ray2, Vec2, Vec3};

/// What a [`BoxTree`](crate::spatial::BoxTree) can hold: an [`Aabb`] or an [`Aabb2`].
///
/// ```
/// # use swathe::{Aabb2, Aabb2Tree, spatial::BoxTree, Kernels, Vec2, spatial::TreeBox};
/// fn is_occupied<B: TreeBox>(tree: &BoxTree<B>, point: B::Point) -> bool {
///     tree.nearest(point, 0.0).is_some()
/// }
/// let rooms = Aabb2Tree::new(Kernels::detect(), &[Aabb2::new(Vec2::ZERO, Vec2::ONE)]);
/// assert!(is_occupied(&rooms, Vec2::splat(0.5)));
/// ```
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

impl TreeBox for Aabb {
    type Point = Vec3;
    type Ray = Ray;

    #[inline]
    fn source(boxes: View<'_, Self>) -> Source<'_> {
        Source::Solid(boxes)
    }

    #[inline]
    fn to_3d(self) -> Aabb {
        self
    }

    #[inline]
    fn from_3d(aabb: Aabb) -> Self {
        aabb
    }

    #[inline]
    fn point_to_3d(point: Vec3) -> Vec3 {
        point
    }

    #[inline]
    fn ray_to_3d(ray: Ray) -> Ray {
        ray
    }
}

impl TreeBox for Aabb2 {
    type Point = Vec2;
    type Ray = Ray2;

    #[inline]
    fn source(boxes: View<'_, Self>) -> Source<'_> {
        Source::Flat(boxes)
    }

    #[inline]
    fn to_3d(self) -> Aabb {
        Aabb::new(self.min.extend(0.0), self.max.extend(0.0))
    }

    #[inline]
    fn from_3d(aabb: Aabb) -> Self {
        Self::new(aabb.min.truncate(), aabb.max.truncate())
    }

    #[inline]
    fn point_to_3d(point: Vec2) -> Vec3 {
        point.extend(0.0)
    }

    #[inline]
    fn ray_to_3d(ray: Ray2) -> Ray {
        Ray { origin: ray.origin.extend(0.0), direction: ray.direction.extend(0.0) }
    }
}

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
