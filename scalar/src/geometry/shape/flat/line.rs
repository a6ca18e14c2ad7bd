//! The endless line in 2D.

use super::crossing;
use crate::algebra::vector::length::per_square;
use crate::{Ray2, ShapeError, Straight2, Vec2, math};

/// A line in 2D that runs both ways without end.
///
/// ```
/// # use swathe_scalar::{Line2, Vec2};
/// let horizon = Line2::new(Vec2::ZERO, Vec2::X)?;
/// assert_eq!(horizon.intersect(Line2::new(Vec2::new(-2.0, 7.0), Vec2::Y)?), Some(-2.0));
/// assert_eq!(horizon.signed_distance(Vec2::new(5.0, 3.0)), 3.0);
/// # Ok::<(), swathe_scalar::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Line2 {
    /// The point that distances along the line are measured from.
    pub origin: Vec2,
    /// The way that they grow. The constructors give it unit length. If it has another, they count in
    /// multiples of it.
    pub direction: Vec2,
}

impl Line2 {
    /// Creates a line. The direction may have any length.
    ///
    /// # Errors
    ///
    /// Returns a [`ShapeError`] if the direction is zero or an argument is not finite.
    #[inline]
    pub fn new(origin: Vec2, direction: Vec2) -> Result<Self, ShapeError> {
        Ray2::new(origin, direction).map(Self::from)
    }

    /// Creates the line from `origin` through `other`.
    ///
    /// # Errors
    ///
    /// Returns a [`ShapeError`] if the points are the same or not finite.
    #[inline]
    pub fn from_points(origin: Vec2, other: Vec2) -> Result<Self, ShapeError> {
        Ray2::from_points(origin, other).map(Self::from)
    }

    /// Returns the point at a signed `distance` from the origin.
    #[inline]
    #[must_use]
    pub fn point_at(self, distance: f32) -> Vec2 {
        self.origin + self.direction * distance
    }

    /// Returns the point of the line nearest to `point`.
    #[inline]
    #[must_use]
    pub fn closest_point(self, point: Vec2) -> Vec2 {
        self.point_at((point - self.origin).dot(self.direction) * per_square(self.direction))
    }

    /// Returns the distance from `point` to the line: positive on the side of `direction.perp()`,
    /// and negative on the other.
    #[inline]
    #[must_use]
    pub fn signed_distance(self, point: Vec2) -> f32 {
        self.direction.perp_dot(point - self.origin) * math::sqrt(per_square(self.direction))
    }

    /// Returns the signed distance to a point shared with `other`. See [`Straight2`].
    #[inline]
    #[must_use]
    pub fn intersect(self, other: impl Straight2) -> Option<f32> {
        crossing::first(self, other)
    }
}

impl From<Ray2> for Line2 {
    #[inline]
    fn from(ray: Ray2) -> Self {
        Self { origin: ray.origin, direction: ray.direction }
    }
}
