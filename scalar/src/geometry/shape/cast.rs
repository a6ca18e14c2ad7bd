//! Where a ray first meets each shape.

use super::precise::{self, Precise};
use super::thresholds::{SLAB_SLACK, SQUARE_SLACK};
use crate::algebra::vector::length::{is_ordinary, per_square};
use crate::math::coefficients::TINY_SQUARE;
use crate::{Aabb, Line, Plane, Ray, Sphere, Triangle, Vec2, Vec3, math};

impl Ray {
    /// Returns the distance to the plane, from either side. A ray that starts on it hits at 0, and
    /// any other that is parallel to it misses. Unity's `Raycast` misses from on the plane.
    #[doc(alias = "Raycast")]
    #[inline(always)]
    #[must_use]
    pub fn intersect_plane(self, plane: Plane) -> Option<f32> {
        Line::from(self).intersect_plane(plane).filter(|&distance| distance >= 0.0)
    }

    /// Returns the distance to the sphere, which is 0 from inside. One that is empty or not finite
    /// is missed. Unity's physics ignores a collider that a ray starts in.
    ///
    /// The answer is exact for a radius that differs by `6e-7` of the distance to the far side, so
    /// small spheres are hit from far away.
    #[inline(always)]
    #[must_use]
    pub fn intersect_sphere(self, sphere: Sphere) -> Option<f32> {
        // The textbook discriminant subtracts two squares of the distance, and loses the radius.
        let offset = sphere.center - self.origin;
        let per_square = per_square(self.direction);
        let along = offset.dot(self.direction * per_square);
        let across_squared = offset.distance_squared(self.direction * along);
        let radius_squared = sphere.radius * sphere.radius;
        let is_near = across_squared <= radius_squared * SQUARE_SLACK + TINY_SQUARE;
        if !(is_near && sphere.has_usable_radius()) {
            return None;
        }
        let distance_squared = offset.length_squared();
        if !is_ordinary(distance_squared + radius_squared) {
            self.precisely_intersect_sphere(sphere)
        } else if distance_squared <= radius_squared {
            Some(0.0)
        } else if along > 0.0 && across_squared <= radius_squared {
            Some(math::max(along - math::sqrt((radius_squared - across_squared) * per_square), 0.0))
        } else {
            None
        }
    }

    #[cold]
    #[inline(always)]
    fn precisely_intersect_sphere(self, sphere: Sphere) -> Option<f32> {
        if sphere.contains(self.origin) {
            return Some(0.0);
        }
        let offset = Precise::between(self.origin, sphere.center);
        let (direction, radius) = (Precise::of(self.direction), f64::from(sphere.radius));
        let per_square = f64::from(per_square(self.direction));
        let along = offset.dot(direction) * per_square;
        let across_squared = offset.cross(direction).length_squared() * per_square;
        let half_chord = precise::sqrt((radius * radius - across_squared) * per_square);
        let distance = (along - half_chord) as f32;
        (along > 0.0 && distance.is_finite()).then_some(math::max(distance, 0.0))
    }

    /// Returns the distance to the box, which is 0 from inside. One that is empty or not finite is
    /// missed.
    ///
    /// A ray that touches the box is never said to miss, even along a face. The distance is within
    /// `2e-7` of itself, and a ray that passes within `1e-6` of that distance may count as a hit.
    #[doc(alias = "IntersectRay")]
    #[inline(always)]
    #[must_use]
    pub fn intersect_aabb(self, aabb: Aabb) -> Option<f32> {
        let Self { origin, direction } = self;
        let span = (0.0, f32::INFINITY);
        let span = clip(span, aabb.min.x - origin.x, aabb.max.x - origin.x, direction.x);
        let span = clip(span, aabb.min.y - origin.y, aabb.max.y - origin.y, direction.y);
        let (enter, exit) = clip(span, aabb.min.z - origin.z, aabb.max.z - origin.z, direction.z);
        let is_hit = enter <= exit * SLAB_SLACK
            && enter < f32::INFINITY
            && aabb.is_usable()
            && origin.is_finite()
            && direction.is_finite();
        is_hit.then_some(enter)
    }

    /// Returns the distance to the triangle, from either side. One that has no area or is not
    /// finite is missed. So is one that is seen edge on, unless rounding turns it.
    ///
    /// The test is watertight: no ray slips between triangles that share an edge or a corner. A
    /// corner in the middle of another triangle's edge is not shared. The answer is exact for
    /// corners that have each moved by `6e-7` of their distance from the origin.
    #[inline(always)]
    #[must_use]
    pub fn intersect_triangle(self, triangle: Triangle) -> Option<f32> {
        // Each corner is flattened on its own, so every triangle that has it sees it in one place.
        let right = self.direction.any_orthogonal_vector();
        let up = self.direction.cross(right);
        let flatten = |offset: Vec3| Vec2::new(offset.dot(right), offset.dot(up));
        let a = flatten(triangle.a - self.origin);
        let b = flatten(triangle.b - self.origin);
        let c = flatten(triangle.c - self.origin);
        // Rounding may turn one of these to zero, but never changes its sign.
        let weights = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
        if (weights.min_element() < 0.0) & (weights.max_element() > 0.0) {
            return None;
        }
        self.precisely_intersect_triangle(triangle, [a, b, c])
    }

    /// Settles a likely hit from the flattened corners, whose products are exact in `f64`.
    #[inline(always)]
    fn precisely_intersect_triangle(self, triangle: Triangle, flat: [Vec2; 3]) -> Option<f32> {
        let [a, b, c] = flat.map(|corner| Precise::of(corner.extend(0.0)));
        let [u, v, w] = [b.cross(c).z, c.cross(a).z, a.cross(b).z];
        let depth = |corner| Precise::between(self.origin, corner).dot(Precise::of(self.direction));
        let weighted = u * depth(triangle.a) + v * depth(triangle.b) + w * depth(triangle.c);
        let distance = weighted / (u + v + w) * f64::from(per_square(self.direction));
        let is_inside = (u >= 0.0 && v >= 0.0 && w >= 0.0) || (u <= 0.0 && v <= 0.0 && w <= 0.0);
        let is_ahead = (0.0..=f32::MAX.into()).contains(&distance);
        // Rounding the flattened corners can lend an area to a triangle that has none.
        (is_inside && is_ahead && triangle.has_area()).then_some(distance.abs() as f32)
    }
}

/// Narrows a span of distances to those at which the ray is between two parallel faces.
#[inline(always)]
fn clip((enter, exit): (f32, f32), low: f32, high: f32, speed: f32) -> (f32, f32) {
    let pace = 1.0 / speed;
    let (near, far) = if pace < 0.0 { (high, low) } else { (low, high) };
    // A ray that runs in a face gives 0 times infinity. That NaN loses, and leaves the span as it is.
    (math::max(near * pace, enter), math::min(far * pace, exit))
}
