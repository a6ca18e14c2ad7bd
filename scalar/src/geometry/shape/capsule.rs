//! The capsule. What it meets is in `convex/`.

use super::precise::{self, Precise};
use crate::{Aabb, Ray, Segment, Sphere, Vec3, math};

/// Everything within a radius of a segment: the usual shape for a character or a limb.
///
/// With both ends in one place it is a sphere. A negative radius makes it empty.
///
/// ```
/// # use swathe_scalar::{Aabb, Capsule, Vec3};
/// let guard = Capsule::new(Vec3::Y * 0.5, Vec3::Y * 1.5, 0.5);
/// let wall = Aabb::new(Vec3::new(3.0, 0.0, -9.0), Vec3::new(4.0, 3.0, 9.0));
/// let bump = guard.cast(Vec3::X, 10.0, wall).unwrap();
/// assert_eq!((bump.distance, bump.normal), (2.5, -Vec3::X));
/// ```
#[doc(alias = "CapsuleCollider")]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Capsule {
    /// The centre of one round end.
    pub a: Vec3,
    /// The centre of the other.
    pub b: Vec3,
    /// The distance from the axis to the surface.
    pub radius: f32,
}

impl Capsule {
    /// Creates a capsule from the centres of its round ends.
    #[inline]
    #[must_use]
    pub const fn new(a: Vec3, b: Vec3, radius: f32) -> Self {
        Self { a, b, radius }
    }

    /// Returns the segment between the centres of the ends.
    #[inline]
    #[must_use]
    pub const fn axis(self) -> Segment {
        Segment::new(self.a, self.b)
    }

    /// Returns the capsule moved by `offset`.
    #[inline]
    #[must_use]
    pub fn translated(self, offset: Vec3) -> Self {
        Self::new(self.a + offset, self.b + offset, self.radius)
    }

    /// Returns the box around the capsule, which is empty if the capsule is.
    #[inline]
    #[must_use]
    pub fn bounds(self) -> Aabb {
        if self.radius < 0.0 {
            return Aabb::EMPTY;
        }
        Aabb::new(self.a.min(self.b) - self.radius, self.a.max(self.b) + self.radius)
    }

    /// Returns whether `point` is inside or on the surface.
    #[inline]
    #[must_use]
    pub fn contains(self, point: Vec3) -> bool {
        self.overlaps(Sphere::new(point, 0.0))
    }

    /// Returns the point of the capsule nearest to `point`, which is `point` itself if that is inside.
    #[inline]
    #[must_use]
    pub fn closest_point(self, point: Vec3) -> Vec3 {
        Sphere::new(self.axis().closest_point(point), self.radius).closest_point(point)
    }

    /// Returns whether the capsule is finite and not empty.
    #[inline(always)]
    pub(super) fn is_usable(self) -> bool {
        self.a.is_finite() & self.b.is_finite() & (0.0..f32::INFINITY).contains(&self.radius)
    }
}

impl From<Sphere> for Capsule {
    #[inline]
    fn from(Sphere { center, radius }: Sphere) -> Self {
        Self::new(center, center, radius)
    }
}

impl Ray {
    /// Returns the distance to the capsule, which is 0 from inside. One that is empty or not finite
    /// is missed. The distance is worked out in `f64` and rounded once.
    #[inline]
    #[must_use]
    pub fn intersect_capsule(self, capsule: Capsule) -> Option<f32> {
        if !(capsule.is_usable() && self.origin.is_finite() && self.direction.is_finite()) {
            return None;
        }
        let (to_a, axis) =
            (Precise::between(self.origin, capsule.a), Precise::between(capsule.a, capsule.b));
        let (direction, square) =
            (Precise::of(self.direction), f64::from(capsule.radius) * f64::from(capsule.radius));
        // Most rays pass wide of the whole line through the axis.
        let across = direction.cross(axis);
        if to_a.dot(across) * to_a.dot(across) > square * across.length_squared() {
            return None;
        }
        if (to_a + axis * (-to_a).fraction_of(axis)).length_squared() <= square {
            return Some(0.0);
        }
        // A cross product with the axis looks along it, and from there the side is a ball too.
        // A ray from beyond an end may have entered that ball behind its origin, which is no hit.
        let length_squared = axis.length_squared();
        let side = enter_ball(to_a.cross(axis), across, square * length_squared)
            .map(|at| at.max(0.0))
            .filter(|&at| (0.0..=length_squared).contains(&(direction * at - to_a).dot(axis)));
        let distance = side.or_else(|| {
            let ends = [to_a, to_a + axis].map(|center| enter_ball(center, direction, square));
            ends.into_iter().flatten().reduce(f64::min)
        })?;
        Some(math::max(distance as f32, 0.0)).filter(|distance| distance.is_finite())
    }
}

/// Returns the multiple of `step` that first reaches a ball, from the origin outside it.
#[inline]
fn enter_ball(center: Precise, step: Precise, radius_squared: f64) -> Option<f64> {
    let (along, step_squared) = (center.dot(step), step.length_squared());
    let chord_squared = radius_squared * step_squared - center.cross(step).length_squared();
    (along > 0.0 && chord_squared >= 0.0)
        .then(|| (along - precise::sqrt(chord_squared)) / step_squared)
}
