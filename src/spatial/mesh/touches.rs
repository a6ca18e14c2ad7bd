//! Each kind of query, as a search and the single-value test of what that leaves.

use super::hit::Touch;
use super::level::{Level, Vicinity, Visit};
use super::search::{Scope, Settle, along_ray, along_sweep, around_point, velocity_of};
use crate::engine::compiled;
use crate::geometry::Contact;
use crate::{Aabb, Capsule, Ray, Triangle, Vec3, math};

/// Runs `search` on each mesh and `test` on each triangle that it leaves, and gives `take` whatever
/// that finds. `take` may lower the limit.
#[inline(always)]
fn touches<T>(
    level: &(impl Level + ?Sized),
    vicinity: &Vicinity,
    search: impl Fn(Scope<'_>, f32, Settle<'_>),
    test: impl Fn(&Triangle, f32) -> Option<T>,
    mut take: impl FnMut(Touch<T>, &mut f32),
) {
    let search = &mut |mesh, scope: Scope<'_>, outer_limit: &mut f32| {
        search(scope, *outer_limit, &mut |index, &triangle, limit| {
            if let Some(found) = test(&triangle, *limit) {
                take(
                    Touch { mesh, index, triangle, is_mirrored: scope.is_mirrored(), found },
                    limit,
                );
                *outer_limit = *limit;
            }
        });
    };
    level.meshes_near(
        vicinity,
        &mut Visit { search, limit: math::min(f32::MAX, vicinity.max_distance) },
    );
}

/// Gives `take` the triangles that a ray hits within the limit, roughly from the nearest on.
#[inline(always)]
pub(super) fn ray_touches(
    level: &(impl Level + ?Sized),
    ray: &Ray,
    max_distance: f32,
    take: impl FnMut(Touch<f32>, &mut f32),
) {
    let start = Aabb::new(ray.origin, ray.origin);
    touches(
        level,
        &Vicinity { start, velocity: Some(velocity_of(ray)), max_distance },
        |scope, limit, settle| along_ray(scope, ray, limit, settle),
        |triangle, limit| test_ray(ray, triangle).filter(|&distance| distance <= limit),
        take,
    );
}

/// Gives `take` the triangles that are within the limit of a point, roughly from the nearest on.
#[inline(always)]
pub(super) fn near_touches(
    level: &(impl Level + ?Sized),
    point: Vec3,
    max_distance: f32,
    take: impl FnMut(Touch<f32>, &mut f32),
) {
    touches(
        level,
        &Vicinity { start: Aabb::new(point, point), velocity: None, max_distance },
        |scope, limit, settle| around_point(scope, point, limit, settle),
        |triangle, limit| Some(test_point(point, triangle)).filter(|&distance| distance <= limit),
        take,
    );
}

/// Returns the first triangle that a ray hits.
#[inline(always)]
pub(crate) fn first_on_ray(
    level: &(impl Level + ?Sized),
    ray: &Ray,
    max_distance: f32,
) -> Option<Touch<f32>> {
    let mut best = None;
    ray_touches(level, ray, max_distance, |touch, limit| {
        *limit = touch.found;
        touch.keep_if_least(&mut best, |&distance| distance);
    });
    best
}

/// Returns the first contact of a cast that `counts`.
#[inline]
pub(crate) fn first_touch(
    level: &(impl Level + ?Sized),
    capsule: Capsule,
    direction: Vec3,
    max_distance: f32,
    counts: impl Fn(&Contact) -> bool,
) -> Option<Touch> {
    let mut best = None;
    touches(
        level,
        &Vicinity { start: capsule.bounds(), velocity: Some(direction.normalize()), max_distance },
        |scope, limit, settle| along_sweep(scope, &capsule, direction, limit, settle),
        |triangle, limit| test_sweep(&capsule, direction, limit, triangle).filter(&counts),
        |touch, limit| {
            *limit = touch.found.distance;
            touch.keep_if_least(&mut best, |contact| contact.distance);
        },
    );
    best
}

/// Gives `take` the triangles that a capsule overlaps or touches, in any order.
#[inline]
pub(crate) fn contacts(
    level: &(impl Level + ?Sized),
    capsule: Capsule,
    take: impl FnMut(Touch, &mut f32),
) {
    touches(
        level,
        &Vicinity { start: capsule.bounds(), velocity: Some(Vec3::ZERO), max_distance: 0.0 },
        |scope, limit, settle| along_sweep(scope, &capsule, Vec3::ZERO, limit, settle),
        |triangle, _| test_contact(&capsule, triangle).filter(|contact| contact.distance <= 0.0),
        take,
    );
}

// The functions above are generic over the level, so a debug game would get these tests unoptimised.

compiled! {
    fn test_ray(ray: &Ray, triangle: &Triangle) -> Option<f32> {
        ray.intersect_triangle(*triangle)
    }
}

compiled! {
    fn test_point(point: Vec3, triangle: &Triangle) -> f32 {
        triangle.closest_point(point).distance(point)
    }
}

compiled! {
    fn test_sweep(capsule: &Capsule, direction: Vec3, limit: f32, triangle: &Triangle) -> Option<Contact> {
        capsule.cast(direction, limit, *triangle)
    }
}

compiled! {
    fn test_contact(capsule: &Capsule, triangle: &Triangle) -> Option<Contact> {
        capsule.contact(*triangle)
    }
}
