//! The axis-aligned rectangle.

use crate::{Aabb, Circle, Vec2};

/// An axis-aligned rectangle. Unlike Unity's `Rect`, it includes all four of its edges.
///
/// ```
/// # use swathe_scalar::{Aabb2, Vec2};
/// let room = Aabb2::new(Vec2::ZERO, Vec2::new(4.0, 2.0));
/// assert!(room.contains(Vec2::new(4.0, 1.0)));
/// assert!(!room.overlaps(Aabb2::new(Vec2::new(3.0, 3.0), Vec2::new(6.0, 5.0))));
/// ```
#[doc(alias = "Rect")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Aabb2 {
    /// The lowest corner.
    pub min: Vec2,
    /// The highest corner.
    pub max: Vec2,
}

impl Aabb2 {
    /// The box that holds nothing: a start for [`including`](Self::including) and
    /// [`union`](Self::union).
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    /// Creates a box from its lowest and its highest corner.
    #[inline]
    #[must_use]
    pub const fn new(min: Vec2, max: Vec2) -> Self {
        Self { min, max }
    }

    /// [`Aabb::from_center_half_size`] in 2D.
    #[inline]
    #[must_use]
    pub fn from_center_half_size(center: Vec2, half_size: Vec2) -> Self {
        Self::new(center - half_size, center + half_size)
    }

    /// [`Aabb::from_points`] in 2D.
    #[inline]
    #[must_use]
    pub fn from_points(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        Aabb::from_points(points.into_iter().map(|point| point.extend(0.0))).map(Self::flattened)
    }

    /// [`Aabb::is_empty`] in 2D.
    #[inline]
    #[must_use]
    pub fn is_empty(self) -> bool {
        self.lifted().is_empty()
    }

    /// [`Aabb::is_finite`] in 2D.
    #[inline]
    #[must_use]
    pub fn is_finite(self) -> bool {
        self.min.is_finite() && self.max.is_finite()
    }

    /// [`Aabb::center`] in 2D.
    #[inline]
    #[must_use]
    pub fn center(self) -> Vec2 {
        self.lifted().center().truncate()
    }

    /// [`Aabb::size`] in 2D.
    #[inline]
    #[must_use]
    pub fn size(self) -> Vec2 {
        self.lifted().size().truncate()
    }

    /// [`Aabb::half_size`] in 2D.
    #[inline]
    #[must_use]
    pub fn half_size(self) -> Vec2 {
        self.lifted().half_size().truncate()
    }

    /// [`Aabb::including`] in 2D.
    #[inline]
    #[must_use]
    pub fn including(self, point: Vec2) -> Self {
        Self::flattened(self.lifted().including(point.extend(0.0)))
    }

    /// [`Aabb::union`] in 2D.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self::flattened(self.lifted().union(other.lifted()))
    }

    /// [`Aabb::intersection`] in 2D.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Option<Self> {
        self.lifted().intersection(other.lifted()).map(Self::flattened)
    }

    /// [`Aabb::expanded`] in 2D.
    #[inline]
    #[must_use]
    pub fn expanded(self, margin: Vec2) -> Self {
        Self::new(self.min - margin, self.max + margin)
    }

    /// [`Aabb::contains`] in 2D.
    #[inline]
    #[must_use]
    pub fn contains(self, point: Vec2) -> bool {
        self.lifted().contains(point.extend(0.0))
    }

    /// [`Aabb::contains_aabb`] in 2D.
    #[inline]
    #[must_use]
    pub fn contains_aabb(self, other: Self) -> bool {
        self.lifted().contains_aabb(other.lifted())
    }

    /// [`Aabb::overlaps`] in 2D. Touching counts.
    #[inline]
    #[must_use]
    pub fn overlaps(self, other: Self) -> bool {
        self.lifted().overlaps(other.lifted())
    }

    /// The same as [`Circle::overlaps_aabb`].
    #[inline]
    #[must_use]
    pub fn overlaps_circle(self, circle: Circle) -> bool {
        circle.overlaps_aabb(self)
    }

    /// [`Aabb::closest_point`] in 2D.
    #[inline]
    #[must_use]
    pub fn closest_point(self, point: Vec2) -> Vec2 {
        self.lifted().closest_point(point.extend(0.0)).truncate()
    }

    /// [`Aabb::distance`] in 2D.
    #[inline]
    #[must_use]
    pub fn distance(self, point: Vec2) -> f32 {
        self.lifted().distance(point.extend(0.0))
    }

    #[inline]
    pub(super) fn lifted(self) -> Aabb {
        Aabb::new(self.min.extend(0.0), self.max.extend(0.0))
    }

    #[inline]
    pub(super) fn flattened(aabb: Aabb) -> Self {
        Self::new(aabb.min.truncate(), aabb.max.truncate())
    }
}

impl Default for Aabb2 {
    /// Returns [`EMPTY`](Self::EMPTY).
    #[inline]
    fn default() -> Self {
        Self::EMPTY
    }
}
