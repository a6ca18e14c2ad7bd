//! The endless line.

use crate::algebra::vector::length::per_square;
use crate::{Plane, Ray, ShapeError, Vec3};

/// A line that runs both ways without end.
///
/// ```
/// # use swathe_scalar::{Line, Plane, Vec3};
/// let plumb = Line::new(Vec3::new(1.0, 5.0, 0.0), Vec3::Y)?;
/// assert_eq!(plumb.intersect_plane(Plane { normal: Vec3::Y, d: 0.0 }), Some(-5.0));
/// # Ok::<(), swathe_scalar::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Line {
    /// The point that distances along the line are measured from.
    pub origin: Vec3,
    /// The way that they grow. The constructors give it unit length. If it has another, they count in
    /// multiples of it.
    pub direction: Vec3,
}

impl Line {
    /// Creates a line. The direction may have any length.
    ///
    /// # Errors
    ///
    /// Returns a [`ShapeError`] if the direction is zero or an argument is not finite.
    #[inline]
    pub fn new(origin: Vec3, direction: Vec3) -> Result<Self, ShapeError> {
        Ray::new(origin, direction).map(Self::from)
    }

    /// Creates the line from `origin` through `other`.
    ///
    /// # Errors
    ///
    /// Returns a [`ShapeError`] if the points are the same or not finite.
    #[inline]
    pub fn from_points(origin: Vec3, other: Vec3) -> Result<Self, ShapeError> {
        Ray::from_points(origin, other).map(Self::from)
    }

    /// Returns the point at a signed `distance` from the origin.
    #[inline]
    #[must_use]
    pub fn point_at(self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// Returns the point of the line nearest to `point`.
    #[inline]
    #[must_use]
    pub fn closest_point(self, point: Vec3) -> Vec3 {
        self.point_at((point - self.origin).dot(self.direction) * per_square(self.direction))
    }

    /// Returns the distance from `point` to the line, within `5e-7` of its distance to the origin.
    #[inline]
    #[must_use]
    pub fn distance(self, point: Vec3) -> f32 {
        let offset = point - self.origin;
        offset.distance(self.direction * (offset.dot(self.direction) * per_square(self.direction)))
    }

    /// Returns the signed distance along the line to the plane. A line in the plane gives 0. It is
    /// `None` for any other parallel line, and if the distance would not be finite.
    #[inline]
    #[must_use]
    pub fn intersect_plane(self, plane: Plane) -> Option<f32> {
        let (height, climb) = (plane.height(self.origin), plane.normal.dot(self.direction));
        let distance = if height == 0.0 { 0.0 } else { -height / climb };
        (distance.is_finite() && climb.is_finite()).then_some(distance)
    }
}

impl From<Ray> for Line {
    #[inline]
    fn from(ray: Ray) -> Self {
        Self { origin: ray.origin, direction: ray.direction }
    }
}
