//! The sphere.

use crate::{Aabb, Vec3, math};

/// A solid ball. A radius of zero makes it a point, and a negative one makes it empty.
///
/// ```
/// # use swathe_scalar::{Sphere, Vec3};
/// let blast = Sphere::new(Vec3::ZERO, 2.0);
/// assert!(blast.overlaps(Sphere::new(Vec3::new(3.0, 4.0, 0.0), 3.0)));
/// assert_eq!(blast.distance(Vec3::new(3.0, 4.0, 0.0)), 3.0);
/// ```
#[doc(alias = "BoundingSphere")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Sphere {
    /// The middle.
    pub center: Vec3,
    /// The distance from the middle to the surface.
    pub radius: f32,
}

impl Sphere {
    /// Creates a sphere.
    #[inline]
    #[must_use]
    pub const fn new(center: Vec3, radius: f32) -> Self {
        Self { center, radius }
    }

    /// Returns whether the radius is negative. Like an empty [`Aabb`], such a sphere is nowhere.
    #[inline]
    #[must_use]
    pub fn is_empty(self) -> bool {
        self.radius < 0.0
    }

    /// Returns the box around the sphere, which is [`Aabb::EMPTY`] if the sphere is empty.
    #[inline]
    #[must_use]
    pub fn bounds(self) -> Aabb {
        if self.is_empty() {
            return Aabb::EMPTY;
        }
        Aabb::from_center_half_size(self.center, Vec3::splat(self.radius))
    }

    /// Returns the point of the sphere nearest to `point`, which is `point` itself if that is
    /// inside. An empty sphere gives a point at infinity.
    #[inline]
    #[must_use]
    pub fn closest_point(self, point: Vec3) -> Vec3 {
        if self.is_empty() {
            return Vec3::NEG_INFINITY;
        }
        let (direction, distance) = (point - self.center).normalize_and_length();
        let radius = math::max(0.0, self.radius);
        if distance <= radius { point } else { self.center + direction * radius }
    }

    /// Returns the distance to [`closest_point`](Self::closest_point): zero from inside, and
    /// infinite for an empty sphere.
    ///
    /// Within `3e-7` of the distance to the centre.
    #[inline]
    #[must_use]
    pub fn distance(self, point: Vec3) -> f32 {
        if self.is_empty() {
            return f32::INFINITY;
        }
        math::max(0.0, point.distance(self.center) - math::max(0.0, self.radius))
    }
}
