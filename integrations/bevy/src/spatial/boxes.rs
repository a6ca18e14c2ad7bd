//! Rays that meet each entity's own box.

use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryFilter;
use bevy_math::Vec3A;
use bevy_shape::Ray3d;
use swathe::Ray;
use swathe::spatial::Candidate;

use super::{Detail, Hit, SpatialQuery, world_ray};
use crate::convert::vector;

/// Has the rays of a [`SpatialQuery`] hit each entity's own box, turned and scaled with it.
#[derive(Clone, Copy, Debug)]
pub struct Boxes;

impl Detail for Boxes {
    type Data = ();
}

impl<F: QueryFilter> SpatialQuery<'_, '_, F, Boxes> {
    /// Returns the first entity that the ray hits within `max_distance`, which may be infinite.
    #[doc(alias = "Raycast")]
    #[must_use]
    pub fn cast_ray(&self, ray: Ray3d, max_distance: f32) -> Option<Hit> {
        self.cast_ray_where(ray, max_distance, |_| true)
    }

    /// [`cast_ray`](Self::cast_ray) through the entities that `accept` refuses, such as the shooter.
    #[must_use]
    pub fn cast_ray_where(
        &self,
        ray: Ray3d,
        max_distance: f32,
        accept: impl Fn(Entity) -> bool,
    ) -> Option<Hit> {
        let targets = self.tree().refined(|it| self.distance_along(ray, it, &accept));
        targets.nearest_hit(&world_ray(ray), max_distance).map(|hit| self.hit(hit))
    }

    /// Returns whether the ray hits anything, as for a line of sight. It stops at the first hit.
    #[doc(alias = "Linecast")]
    #[must_use]
    pub fn any_hit(&self, ray: Ray3d, max_distance: f32) -> bool {
        let targets = self.tree().refined(|it| self.distance_along(ray, it, |_| true));
        targets.any_hit(&world_ray(ray), max_distance)
    }

    /// Returns all that the ray hits, from the nearest on.
    #[doc(alias = "RaycastAll")]
    pub fn all_hits(&self, ray: Ray3d, max_distance: f32) -> impl Iterator<Item = Hit> {
        let mut hits = Vec::new();
        let targets = self.tree().refined(|it| self.distance_along(ray, it, |_| true));
        targets.all_hits(&world_ray(ray), max_distance, &mut hits);
        hits.into_iter().map(|hit| self.hit(hit))
    }

    /// Returns how far along the ray a candidate's own box is.
    fn distance_along(
        &self,
        ray: Ray3d,
        candidate: Candidate,
        accept: impl Fn(Entity) -> bool,
    ) -> Option<f32> {
        let (_, aabb, mut affine) = self.target(candidate.index, accept)?;
        let (mut min, mut max) = (aabb.min(), aabb.max());
        // Sprites often have a scale of zero along z, which has no inverse. So flatten the box instead.
        if let Some(flat) = (0..3).find(|&axis| affine.matrix3.col(axis) == Vec3A::ZERO) {
            let [a, b] = [1, 2].map(|step| affine.matrix3.col((flat + step) % 3));
            *affine.matrix3.col_mut(flat) = a.cross(b);
            (min[flat], max[flat]) = (0.0, 0.0);
        }
        let to_local = affine.inverse();
        let direction = to_local.transform_vector3(*ray.direction);
        let origin = to_local.transform_point3(ray.origin);
        match Ray::new(vector(origin), vector(direction)) {
            Ok(local) => {
                let aabb = swathe::Aabb { min: vector(min), max: vector(max) };
                Some(local.intersect_aabb(aabb)? / direction.length())
            }
            // What is squashed further than that has only its world box.
            Err(_) => candidate.ray.intersect_aabb(self.tree().get(candidate.index)?),
        }
    }
}
