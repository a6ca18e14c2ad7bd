//! Where rays first meet each shape.
//!
//! Most rays miss most shapes, so each test leaves as soon as no lane can hit.

#[cfg(doc)]
use swathe_scalar::Ray;
use swathe_scalar::shared::{SLAB_SLACK, SQUARE_SLACK, TINY_SQUARE};

use super::precise::or_precise;
use crate::algebra::vector::length::{is_ordinary, per_square};
use crate::{AabbxN, LaneMask, Lanes, PlanexN, RayxN, SpherexN, TrianglexN, Vec2xN, Vec3xN, math};

/// The distance that stands for a miss.
pub(super) const MISS: f32 = f32::INFINITY;

impl<L: Lanes> RayxN<L> {
    /// [`Ray::intersect_plane`] on each lane. The mask holds the lanes that hit.
    #[inline(always)]
    #[must_use]
    pub fn intersect_plane(self, plane: PlanexN<L>) -> (L, L::Mask) {
        let (height, climb) = (plane.height(self.origin), plane.normal.dot(self.direction));
        let distance = height.cmpeq(0.0).select(0.0, -height / climb);
        (distance, distance.cmpge(0.0) & distance.cmplt(MISS) & climb.abs().cmplt(f32::INFINITY))
    }

    /// [`Ray::intersect_sphere`] on each lane. The mask holds the lanes that hit.
    #[inline(always)]
    #[must_use]
    pub fn intersect_sphere(self, sphere: SpherexN<L>) -> (L, L::Mask) {
        let offset = sphere.center - self.origin;
        let per_square = per_square::<L, _>(self.direction);
        let along = offset.dot(self.direction * per_square);
        let across_squared = offset.distance_squared(self.direction * along);
        let radius_squared = sphere.radius * sphere.radius;
        let is_near = across_squared.cmple(radius_squared * SQUARE_SLACK + TINY_SQUARE);
        if !is_near.any() {
            return all_miss();
        }
        let is_near = is_near & sphere.has_usable_radius();
        let distance_squared = offset.length_squared();
        let entry = math::max(along - ((radius_squared - across_squared) * per_square).sqrt(), 0.0);
        let from_outside =
            (along.cmpgt(0.0) & across_squared.cmple(radius_squared)).select(entry, MISS);
        let quick = distance_squared.cmple(radius_squared).select(0.0, from_outside);
        let rare = is_near & !is_ordinary(distance_squared + radius_squared);
        let distance = or_precise::<L, _, _, L>(rare, quick, (self, sphere), |(ray, sphere), i| {
            ray.lane(i).intersect_sphere(sphere.lane(i)).unwrap_or(MISS)
        });
        (distance, is_near & distance.cmplt(MISS))
    }

    /// [`Ray::intersect_aabb`] on each lane. The mask holds the lanes that hit.
    #[inline(always)]
    #[must_use]
    pub fn intersect_aabb(self, aabb: AabbxN<L>) -> (L, L::Mask) {
        let Self { origin, direction } = self;
        let (low, high) = (aabb.min - origin, aabb.max - origin);
        let span = clip((L::splat(0.0), L::splat(MISS)), low.x, high.x, direction.x);
        let span = clip(span, low.y, high.y, direction.y);
        let (enter, exit) = clip(span, low.z, high.z, direction.z);
        let is_near = enter.cmple(exit * SLAB_SLACK);
        if !is_near.any() {
            return all_miss();
        }
        let is_usable = aabb.is_usable() & origin.is_finite() & direction.is_finite();
        (enter, is_near & enter.cmplt(MISS) & is_usable)
    }

    /// [`Ray::intersect_triangle`] on each lane. The mask holds the lanes that hit.
    ///
    /// The lanes rule out the misses, and each likely hit is then settled on its own in `f64`.
    #[inline(always)]
    #[must_use]
    pub fn intersect_triangle(self, triangle: TrianglexN<L>) -> (L, L::Mask) {
        let right = self.direction.any_orthogonal_vector();
        let up = self.direction.cross(right);
        let a = flatten(triangle.a - self.origin, right, up);
        let b = flatten(triangle.b - self.origin, right, up);
        let c = flatten(triangle.c - self.origin, right, up);
        let weights = Vec3xN::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        let is_near = !(weights.min_element().cmplt(0.0) & weights.max_element().cmpgt(0.0));
        if !is_near.any() {
            return all_miss();
        }
        // Unused slots and NaN look near to every ray, and must not cost the trip to `f64`.
        let has_nan = a.is_nan() | b.is_nan() | c.is_nan();
        let is_near = is_near & !(triangle.has_doubled_corner() | has_nan);
        let inputs = (self, triangle);
        let distance =
            or_precise::<L, _, _, L>(is_near, MISS.into(), inputs, |(ray, triangle), i| {
                ray.lane(i).intersect_triangle(triangle.lane(i)).unwrap_or(MISS)
            });
        (distance, distance.cmplt(MISS))
    }
}

#[inline(always)]
fn all_miss<L: Lanes>() -> (L, L::Mask) {
    (L::splat(MISS), L::Mask::splat(false))
}

#[inline(always)]
fn flatten<L: Lanes>(offset: Vec3xN<L>, right: Vec3xN<L>, up: Vec3xN<L>) -> Vec2xN<L> {
    Vec2xN::new(offset.dot(right), offset.dot(up))
}

#[inline(always)]
fn clip<L: Lanes>((enter, exit): (L, L), low: L, high: L, speed: L) -> (L, L) {
    let pace = L::splat(1.0) / speed;
    let backwards = pace.cmplt(0.0);
    let (near, far) = (backwards.select(high, low), backwards.select(low, high));
    (math::max(near * pace, enter), math::min(far * pace, exit))
}
