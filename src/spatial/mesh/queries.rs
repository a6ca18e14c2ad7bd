//! One query at a time.

use alloc::vec::Vec;

use super::hit::Hit;
use super::level::Level;
use super::search::within_aabb;
use super::tri_mesh::TriMesh;
use super::view::MeshScope;
use crate::spatial::IndexOutput;
use crate::{Aabb, Capsule, Ray, Sphere, Vec3};

/// # Rays
///
/// A hit is at the distance of [`Ray::intersect_triangle`], so no ray slips through a shared edge.
impl<S: MeshScope> TriMesh<S> {
    /// Returns the first hit of the ray.
    #[doc(alias = "Raycast", alias = "nearest_hit")]
    #[must_use]
    pub fn cast_ray(&self, ray: &Ray, max_distance: f32) -> Option<Hit> {
        Level::cast_ray(self, ray, max_distance)
    }

    /// Returns whether the ray hits anything. It stops at the first hit that it finds.
    #[must_use]
    pub fn any_hit(&self, ray: &Ray, max_distance: f32) -> bool {
        Level::any_hit(self, ray, max_distance)
    }

    /// Returns whether anything blocks the line of sight between two points.
    ///
    /// A surface that one of them lies on does not. Each end has its own margin for that: `2e-6` of
    /// its largest coordinate and of the line's length up to 100, plus the rounding of the triangle's
    /// corners. The order of the two points makes no difference.
    #[doc(alias = "Linecast", alias = "line_of_sight")]
    #[must_use]
    pub fn any_hit_between(&self, from: Vec3, to: Vec3) -> bool {
        Level::any_hit_between(self, from, to)
    }

    /// Makes `hits` the list of all that the ray hits, from the nearest on. A ray that goes exactly
    /// through an edge hits each triangle that has it.
    #[doc(alias = "RaycastAll")]
    pub fn all_hits(&self, ray: &Ray, max_distance: f32, hits: &mut Vec<Hit>) {
        Level::all_hits(self, ray, max_distance, hits);
    }
}

/// # Shapes and points
impl<S: MeshScope> TriMesh<S> {
    /// Moves a sphere along `direction`, and returns where it first meets the mesh, as
    /// [`cast_capsule`](Self::cast_capsule) does.
    #[doc(alias = "SphereCast")]
    #[must_use]
    pub fn cast_sphere(&self, sphere: Sphere, direction: Vec3, max_distance: f32) -> Option<Hit> {
        Level::cast_sphere(self, sphere, direction, max_distance)
    }

    /// Moves a capsule along `direction`, which may have any length, and returns where it first meets
    /// the mesh, by [`Capsule::cast`].
    ///
    /// A capsule that overlaps the mesh from the start hits it at 0. One that only touches it is free to
    /// slide along it, over any seams, or to leave.
    #[doc(alias = "CapsuleCast")]
    #[must_use]
    pub fn cast_capsule(
        &self,
        capsule: Capsule,
        direction: Vec3,
        max_distance: f32,
    ) -> Option<Hit> {
        Level::cast_capsule(self, capsule, direction, max_distance)
    }

    /// Returns the point of the mesh that is nearest to `point`, by
    /// [`Triangle::closest_point`](crate::Triangle::closest_point).
    #[doc(alias = "ClosestPoint", alias = "project_point")]
    #[must_use]
    pub fn closest_point(&self, point: Vec3, max_distance: f32) -> Option<Hit> {
        Level::closest_point(self, point, max_distance)
    }

    /// Returns whether a sphere or a capsule overlaps or touches any triangle.
    #[doc(alias = "CheckSphere", alias = "CheckCapsule")]
    #[must_use]
    pub fn overlaps(&self, shape: impl Into<Capsule>) -> bool {
        Level::overlaps(self, shape.into())
    }

    /// Makes `hits` the list of the triangles that a sphere or a capsule overlaps or touches, from the
    /// deepest on. Each has the distance of [`Capsule::contact`], which is minus the depth.
    #[doc(alias = "OverlapSphere", alias = "OverlapCapsule")]
    pub fn contacts(&self, shape: impl Into<Capsule>, hits: &mut Vec<Hit>) {
        Level::contacts(self, shape.into(), hits);
    }

    /// Finds the triangles that overlap or touch a box, by
    /// [`Triangle::overlaps_aabb`](crate::Triangle::overlaps_aabb).
    #[doc(alias = "OverlapBox")]
    pub fn in_aabb(&self, aabb: &Aabb, found: &mut impl IndexOutput) {
        let scope = self.scope.scope();
        found.sink().fill(self.len(), true, |sink| {
            within_aabb(scope, aabb, &mut |index, triangle, _| {
                sink.extend(triangle.overlaps_aabb(*aabb).then_some(index as u32).into_iter());
            });
        });
    }

    /// Returns a short move after which a sphere or a capsule no longer [`overlaps`](Self::overlaps) the
    /// mesh, which is zero if it is clear already. It is `None` if there is no room nearby.
    #[doc(alias = "ComputePenetration", alias = "depenetrate")]
    #[must_use]
    pub fn push_out(&self, shape: impl Into<Capsule>) -> Option<Vec3> {
        Level::push_out(self, shape.into())
    }
}
