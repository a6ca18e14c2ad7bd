//! Whether spheres and boxes hold points, and whether they overlap.
//!
//! The tests do not short-circuit, since which way they would go is as good as random.

use super::precise::Precise;
use crate::algebra::vector::length::is_ordinary;
use crate::{Aabb, Sphere, Vec3};

impl Sphere {
    /// Returns whether `point` is inside or on the surface. The radius may be infinite, but a point
    /// that is not finite is outside.
    ///
    /// Right unless the point is within `3e-7` of the radius from the surface.
    #[inline(always)]
    #[must_use]
    pub fn contains(self, point: Vec3) -> bool {
        (self.radius >= 0.0) & are_within(self.center, point, self.radius, 0.0)
    }

    /// Returns whether the spheres overlap or touch. One that is empty or not finite overlaps nothing.
    ///
    /// Right unless the gap is within `3e-7` of the sum of the radii.
    #[inline(always)]
    #[must_use]
    pub fn overlaps(self, other: Self) -> bool {
        self.has_usable_radius()
            & other.has_usable_radius()
            & are_within(self.center, other.center, self.radius, other.radius)
    }

    /// Returns whether the sphere overlaps or touches the box. A shape that is empty or not finite
    /// overlaps nothing.
    ///
    /// Right unless the gap is within `3e-7` of the radius.
    #[inline(always)]
    #[must_use]
    pub fn overlaps_aabb(self, aabb: Aabb) -> bool {
        self.has_usable_radius()
            & aabb.is_usable()
            & are_within(self.center, self.center.clamp(aabb.min, aabb.max), self.radius, 0.0)
    }

    #[inline(always)]
    pub(super) fn has_usable_radius(self) -> bool {
        (self.radius >= 0.0) & (self.radius < f32::INFINITY)
    }
}

impl Aabb {
    /// Returns whether `point` is inside or on the surface. The box may be infinite, but a point
    /// that is not finite is outside.
    #[doc(alias = "Contains")]
    #[inline(always)]
    #[must_use]
    pub fn contains(self, point: Vec3) -> bool {
        // Held to the finite numbers, the corners shut out infinite points too.
        let (min, max) = (Vec3::splat(f32::MIN).max(self.min), Vec3::splat(f32::MAX).min(self.max));
        are_ordered(min, point) & are_ordered(point, max)
    }

    /// Returns whether this box [`contains`](Self::contains) all of `other`, and `other` is not empty.
    #[inline(always)]
    #[must_use]
    pub fn contains_aabb(self, other: Self) -> bool {
        other.is_usable() & are_ordered(self.min, other.min) & are_ordered(other.max, self.max)
    }

    /// Returns whether the boxes overlap or touch. One that is empty or not finite overlaps nothing.
    #[doc(alias = "Intersects")]
    #[inline(always)]
    #[must_use]
    pub fn overlaps(self, other: Self) -> bool {
        self.is_usable()
            & other.is_usable()
            & are_ordered(self.min, other.max)
            & are_ordered(other.min, self.max)
    }

    /// The same as [`Sphere::overlaps_aabb`].
    #[inline(always)]
    #[must_use]
    pub fn overlaps_sphere(self, sphere: Sphere) -> bool {
        sphere.overlaps_aabb(self)
    }

    /// Returns whether the box is neither empty nor NaN.
    #[inline(always)]
    pub(super) fn is_ordered(self) -> bool {
        are_ordered(self.min, self.max)
    }

    /// Returns whether the box is finite and not empty.
    #[inline(always)]
    pub(super) fn is_usable(self) -> bool {
        self.is_ordered()
            & (self.min.min_element() > f32::NEG_INFINITY)
            & (self.max.max_element() < f32::INFINITY)
    }
}

#[inline(always)]
fn are_ordered(low: Vec3, high: Vec3) -> bool {
    (low.x <= high.x) & (low.y <= high.y) & (low.z <= high.z)
}

/// Returns whether two finite points are no further apart than the sum of two radii.
#[inline(always)]
fn are_within(a: Vec3, b: Vec3, a_radius: f32, b_radius: f32) -> bool {
    let reach = a_radius + b_radius;
    let (distance_squared, reach_squared) = (a.distance_squared(b), reach * reach);
    if is_ordinary(distance_squared + reach_squared) {
        distance_squared <= reach_squared
    } else {
        are_precisely_within(a, b, a_radius, b_radius)
    }
}

/// Returns whether two finite points are within the sum of two radii, at any magnitude.
#[cold]
#[inline(always)]
#[must_use]
pub fn are_precisely_within(a: Vec3, b: Vec3, a_radius: f32, b_radius: f32) -> bool {
    let reach = f64::from(a_radius) + f64::from(b_radius);
    let distance_squared = Precise::between(a, b).length_squared();
    distance_squared <= reach * reach && distance_squared.is_finite()
}
