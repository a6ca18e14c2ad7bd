//! The ray in 2D.

use super::crossing;
use crate::{Aabb2, Circle, Ray, ShapeError, Straight2, Vec2};

/// Half of a line in 2D. A ray that is not finite hits nothing.
///
/// ```
/// # use swathe_scalar::{Ray2, Segment2, Vec2};
/// let wall = Segment2::new(Vec2::new(3.0, -1.0), Vec2::new(3.0, 1.0));
/// assert_eq!(Ray2::new(Vec2::ZERO, Vec2::X)?.intersect(wall), Some(3.0));
/// # Ok::<(), swathe_scalar::ShapeError>(())
/// ```
#[doc(alias = "Ray2D")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Ray2 {
    /// Where the ray starts.
    pub origin: Vec2,
    /// The way that it goes. The constructors give it unit length. If it has another, distances along
    /// the ray count in multiples of it, in `point_at` and in every hit.
    pub direction: Vec2,
}

impl Ray2 {
    /// Creates a ray. The direction may have any length.
    ///
    /// # Errors
    ///
    /// Returns a [`ShapeError`] if the direction is zero or an argument is not finite.
    #[inline]
    pub fn new(origin: Vec2, direction: Vec2) -> Result<Self, ShapeError> {
        Ray::new(origin.extend(0.0), direction.extend(0.0)).map(Self::flattened)
    }

    /// Creates the ray from `origin` through `target`.
    ///
    /// # Errors
    ///
    /// Returns a [`ShapeError`] if the points are the same or not finite.
    #[inline]
    pub fn from_points(origin: Vec2, target: Vec2) -> Result<Self, ShapeError> {
        Ray::from_points(origin.extend(0.0), target.extend(0.0)).map(Self::flattened)
    }

    /// Returns the point at `distance` from the origin.
    #[inline]
    #[must_use]
    pub fn point_at(self, distance: f32) -> Vec2 {
        self.origin + self.direction * distance
    }

    /// [`Ray::closest_point`] in 2D.
    #[inline]
    #[must_use]
    pub fn closest_point(self, point: Vec2) -> Vec2 {
        self.lifted().closest_point(point.extend(0.0)).truncate()
    }

    /// [`Ray::distance`] in 2D.
    #[inline]
    #[must_use]
    pub fn distance(self, point: Vec2) -> f32 {
        self.lifted().distance(point.extend(0.0))
    }

    /// Returns the distance to the first point shared with `other`. See [`Straight2`].
    #[inline]
    #[must_use]
    pub fn intersect(self, other: impl Straight2) -> Option<f32> {
        crossing::first(self, other)
    }

    /// [`Ray::intersect_sphere`] in 2D.
    #[inline]
    #[must_use]
    pub fn intersect_circle(self, circle: Circle) -> Option<f32> {
        self.lifted().intersect_sphere(circle.lifted())
    }

    /// [`Ray::intersect_aabb`] in 2D.
    #[inline]
    #[must_use]
    pub fn intersect_aabb(self, aabb: Aabb2) -> Option<f32> {
        self.lifted().intersect_aabb(aabb.lifted())
    }

    #[inline]
    fn lifted(self) -> Ray {
        Ray { origin: self.origin.extend(0.0), direction: self.direction.extend(0.0) }
    }

    #[inline]
    fn flattened(ray: Ray) -> Self {
        Self { origin: ray.origin.truncate(), direction: ray.direction.truncate() }
    }
}
