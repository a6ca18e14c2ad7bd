//! The circle.

use crate::{Aabb2, Sphere, Vec2};

/// A solid disc. A radius of zero makes it a point, and a negative one makes it empty.
///
/// ```
/// # use swathe_scalar::{Circle, Vec2};
/// assert!(Circle::new(Vec2::ZERO, 2.0).overlaps(Circle::new(Vec2::new(3.0, 4.0), 3.0)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Circle {
    /// The middle.
    pub center: Vec2,
    /// The distance from the middle to the rim.
    pub radius: f32,
}

impl Circle {
    /// Creates a circle.
    #[inline]
    #[must_use]
    pub const fn new(center: Vec2, radius: f32) -> Self {
        Self { center, radius }
    }

    /// [`Sphere::is_empty`] in 2D.
    #[inline]
    #[must_use]
    pub fn is_empty(self) -> bool {
        self.lifted().is_empty()
    }

    /// [`Sphere::bounds`] in 2D.
    #[inline]
    #[must_use]
    pub fn bounds(self) -> Aabb2 {
        Aabb2::flattened(self.lifted().bounds())
    }

    /// [`Sphere::contains`] in 2D.
    #[inline]
    #[must_use]
    pub fn contains(self, point: Vec2) -> bool {
        self.lifted().contains(point.extend(0.0))
    }

    /// [`Sphere::overlaps`] in 2D. Touching counts.
    #[inline]
    #[must_use]
    pub fn overlaps(self, other: Self) -> bool {
        self.lifted().overlaps(other.lifted())
    }

    /// [`Sphere::overlaps_aabb`] in 2D.
    #[inline]
    #[must_use]
    pub fn overlaps_aabb(self, aabb: Aabb2) -> bool {
        self.lifted().overlaps_aabb(aabb.lifted())
    }

    /// [`Sphere::closest_point`] in 2D.
    #[inline]
    #[must_use]
    pub fn closest_point(self, point: Vec2) -> Vec2 {
        self.lifted().closest_point(point.extend(0.0)).truncate()
    }

    /// [`Sphere::distance`] in 2D.
    #[inline]
    #[must_use]
    pub fn distance(self, point: Vec2) -> f32 {
        self.lifted().distance(point.extend(0.0))
    }

    #[inline]
    pub(super) fn lifted(self) -> Sphere {
        Sphere::new(self.center.extend(0.0), self.radius)
    }
}
