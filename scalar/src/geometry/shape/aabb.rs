//! The axis-aligned box.

use crate::Vec3;

/// An axis-aligned box, given by its lowest and its highest corner.
///
/// If `min` is above `max` along any axis, the box is empty. An empty box is nowhere: no query finds
/// it, no frustum sees it, and it is infinitely far from every point.
///
/// ```
/// # use swathe_scalar::{Aabb, Vec3};
/// let bounds = Aabb::from_points([Vec3::X, Vec3::new(-1.0, 4.0, 0.0)]).unwrap();
/// assert_eq!(bounds.min, Vec3::new(-1.0, 0.0, 0.0));
/// assert_eq!(bounds.center(), Vec3::new(0.0, 2.0, 0.0));
/// ```
#[doc(alias = "Bounds")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Aabb {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Aabb {
    /// The box that holds nothing: a start for [`including`](Self::including) and
    /// [`union`](Self::union).
    pub const EMPTY: Self = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    /// Creates a box from its lowest and its highest corner.
    #[inline]
    #[must_use]
    pub const fn new(min: Vec3, max: Vec3) -> Self {
        Self { min, max }
    }

    /// Creates the box that reaches `half_size` each way from `center`. A negative half size gives
    /// an empty box.
    #[inline]
    #[must_use]
    pub fn from_center_half_size(center: Vec3, half_size: Vec3) -> Self {
        Self::new(center - half_size, center + half_size)
    }

    /// Returns the smallest box that holds every finite point, or `None` if there is no such point.
    #[inline]
    #[must_use]
    pub fn from_points(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let bounds = points.into_iter().fold(Self::EMPTY, Self::stretched_to);
        (!bounds.is_empty()).then_some(bounds)
    }

    /// Returns whether the box holds no point. A box of no thickness still holds some.
    #[inline]
    #[must_use]
    pub fn is_empty(self) -> bool {
        (self.min.x > self.max.x) | (self.min.y > self.max.y) | (self.min.z > self.max.z)
    }

    /// Returns whether no coordinate is infinite or NaN. [`EMPTY`](Self::EMPTY) is not finite.
    #[inline]
    #[must_use]
    pub fn is_finite(self) -> bool {
        self.min.is_finite() && self.max.is_finite()
    }

    /// Returns the middle of the box.
    #[inline]
    #[must_use]
    pub fn center(self) -> Vec3 {
        self.min * 0.5 + self.max * 0.5
    }

    /// Returns the lengths of the edges.
    #[inline]
    #[must_use]
    pub fn size(self) -> Vec3 {
        self.max - self.min
    }

    /// Returns half the lengths of the edges, which is finite for any finite box.
    #[doc(alias = "extents")]
    #[inline]
    #[must_use]
    pub fn half_size(self) -> Vec3 {
        self.max * 0.5 - self.min * 0.5
    }

    /// Returns the box grown to hold `point`. A point that is not finite is skipped.
    #[doc(alias = "Encapsulate")]
    #[inline]
    #[must_use]
    pub fn including(self, point: Vec3) -> Self {
        if point.is_finite() { self.or_empty().stretched_to(point) } else { self }
    }

    /// `including` for a box that is `EMPTY` or not empty at all, as in a fold from `EMPTY`.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn stretched_to(self, point: Vec3) -> Self {
        if !point.is_finite() {
            return self;
        }
        // Adding zero turns -0 into +0, so that the order of the points cannot show in a sign.
        let point = point + 0.0;
        self.outermost(Self { min: point, max: point })
    }

    /// Returns the smallest box that holds both boxes. An empty box adds nothing, wherever its
    /// corners are.
    #[inline]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        self.or_empty().outermost(other.or_empty())
    }

    /// Turns any empty box into the one whose corners lose every comparison.
    #[inline]
    fn or_empty(self) -> Self {
        if self.is_empty() { Self::EMPTY } else { self }
    }

    #[inline]
    fn outermost(self, other: Self) -> Self {
        Self { min: other.min.min(self.min), max: other.max.max(self.max) }
    }

    /// Returns the box that both boxes hold, or `None` if it would be empty. Boxes that only touch
    /// give one of no thickness.
    #[inline]
    #[must_use]
    pub fn intersection(self, other: Self) -> Option<Self> {
        let common = Self { min: other.min.max(self.min), max: other.max.min(self.max) };
        (self.is_ordered() & other.is_ordered() & common.is_ordered()).then_some(common)
    }

    /// Returns the box with each face moved out by `margin`. A negative margin may leave it empty,
    /// and the opposite margin then brings it back.
    ///
    /// Unity's `Expand` moves each face by half of its argument.
    #[doc(alias = "Expand")]
    #[inline]
    #[must_use]
    pub fn expanded(self, margin: Vec3) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Returns the point of the box nearest to `point`, which is `point` itself if that is inside.
    /// An empty box gives a point at infinity.
    #[doc(alias = "ClosestPoint")]
    #[inline]
    #[must_use]
    pub fn closest_point(self, point: Vec3) -> Vec3 {
        if self.is_empty() { Vec3::NEG_INFINITY } else { point.clamp(self.min, self.max) }
    }

    /// Returns the [`distance`](Vec3::distance) to [`closest_point`](Self::closest_point): zero
    /// from inside, and infinite for an empty box. Unity's `SqrDistance` is the square of this.
    #[doc(alias = "SqrDistance")]
    #[inline]
    #[must_use]
    pub fn distance(self, point: Vec3) -> f32 {
        if self.is_empty() { f32::INFINITY } else { point.distance(self.closest_point(point)) }
    }
}

impl Default for Aabb {
    /// Returns [`EMPTY`](Self::EMPTY).
    #[inline]
    fn default() -> Self {
        Self::EMPTY
    }
}
