//! The ray. What it hits is in `cast.rs`.

use super::error::{ShapeError, unit};
use super::precise::Precise;
use crate::algebra::vector::length::per_square;
use crate::{Camera, Vec2, Vec3, math};

/// Half of a line: the points from an origin onwards in one direction.
///
/// Each `intersect_` method returns the distance to the first hit. A ray that is not finite hits
/// nothing.
///
/// ```
/// # use swathe_scalar::{Ray, Sphere, Vec3};
/// let shot = Ray::new(Vec3::ZERO, Vec3::new(0.0, 0.0, 3.0))?;
/// let distance = shot.intersect_sphere(Sphere::new(Vec3::Z * 10.0, 2.0)).unwrap();
/// assert_eq!(shot.point_at(distance), Vec3::Z * 8.0);
/// # Ok::<(), swathe_scalar::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Ray {
    /// Where the ray starts.
    pub origin: Vec3,
    /// The way that it goes. The constructors give it unit length. If it has another, distances along
    /// the ray count in multiples of it, in `point_at` and in every hit.
    pub direction: Vec3,
}

impl Ray {
    /// Creates a ray. The direction may have any length.
    ///
    /// # Errors
    ///
    /// Returns a [`ShapeError`] if the direction is zero or an argument is not finite.
    #[inline]
    pub fn new(origin: Vec3, direction: Vec3) -> Result<Self, ShapeError> {
        let direction = unit(origin, Precise::of(direction), ShapeError::NoDirection)?;
        Ok(Self { origin, direction })
    }

    /// Creates the ray from `origin` through `target`.
    ///
    /// # Errors
    ///
    /// Returns a [`ShapeError`] if the points are the same or not finite.
    #[inline]
    pub fn from_points(origin: Vec3, target: Vec3) -> Result<Self, ShapeError> {
        let direction = unit(origin, Precise::between(origin, target), ShapeError::NoDirection)?;
        Ok(Self { origin, direction })
    }

    /// Returns the point at `distance` from the origin.
    #[doc(alias = "GetPoint")]
    #[inline]
    #[must_use]
    pub fn point_at(self, distance: f32) -> Vec3 {
        self.origin + self.direction * distance
    }

    /// Returns the point of the ray nearest to `point`.
    #[inline]
    #[must_use]
    pub fn closest_point(self, point: Vec3) -> Vec3 {
        self.point_at(self.nearest_to(point))
    }

    /// Returns the distance from `point` to the ray, within `5e-7` of its distance to the origin.
    #[inline]
    #[must_use]
    pub fn distance(self, point: Vec3) -> f32 {
        (point - self.origin).distance(self.direction * self.nearest_to(point))
    }

    #[inline]
    fn nearest_to(self, point: Vec3) -> f32 {
        math::max(0.0, (point - self.origin).dot(self.direction) * per_square(self.direction))
    }
}

impl Camera {
    /// Returns the ray that picks what appears at `pixel`. Its direction is
    /// [`pixel_to_direction`](Self::pixel_to_direction), as precise far from the origin as near it.
    ///
    /// It starts at the eye or, without a perspective, level with it, unless the near plane is
    /// behind the eye: then it starts there, as Unity's always does. A pixel that is not finite gives a ray that hits nothing.
    #[doc(alias = "ScreenPointToRay", alias = "viewport_to_world")]
    #[inline]
    #[must_use]
    pub fn pixel_to_ray(&self, pixel: Vec2) -> Ray {
        let origin = self.pixel_to_world(pixel, self.first_distance_seen(pixel));
        Ray { origin, direction: self.pixel_to_direction(pixel) }
    }
}
