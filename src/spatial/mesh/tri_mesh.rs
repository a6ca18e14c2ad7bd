//! The public type: making, changing and reading a mesh.

use core::fmt;

use super::build::build;
use super::error::{MeshError, check_triangles, check_vertices};
use super::nodes::{Mesh, fit};
use super::view::MeshScope;
use crate::checks::check_lengths;
use crate::{Aabb, Flags, Input, Kernels, Triangle, Vec3};

/// Triangles in a bounding volume hierarchy (BVH), for rays, casts, overlaps and closest points.
///
/// Each query gives exactly what its single-value test gives on every triangle in turn, and of equal
/// distances the lowest index wins. A triangle is met from either side, and a mesh has no inside. A
/// query that is not finite finds nothing, and any `max_distance` may be infinite.
///
/// ```
/// # use swathe::{Kernels, Sphere, TriMesh, Vec3};
/// let corners = [(-9.0, -9.0), (-9.0, 9.0), (9.0, 9.0), (9.0, -9.0)].map(|(x, z)| Vec3::new(x, 0.0, z));
/// let floor = TriMesh::new(Kernels::detect(), &corners, &[[0, 1, 2], [0, 2, 3]])?;
/// let landing = floor.cast_sphere(Sphere::new(Vec3::Y * 3.0, 0.5), -Vec3::Y, 10.0).unwrap();
/// assert_eq!((landing.distance, landing.normal), (2.5, Vec3::Y));
/// # Ok::<(), swathe::MeshError>(())
/// ```
#[doc(alias = "MeshCollider", alias = "BVH")]
#[derive(Clone, Copy)]
pub struct TriMesh<S = Mesh> {
    pub(super) scope: S,
}

impl TriMesh {
    /// Builds a mesh. Each triangle is three indices into `vertices`.
    ///
    /// A triangle of no area is missed by rays, and counts as its edges for the other queries.
    ///
    /// # Errors
    ///
    /// Names the first index that is out of range, or the first vertex that is not finite.
    #[inline]
    pub fn new(
        kernels: Kernels,
        vertices: &[Vec3],
        triangles: &[[u32; 3]],
    ) -> Result<Self, MeshError> {
        check_triangles(triangles, vertices.len())?;
        check_vertices(vertices)?;
        Ok(Self { scope: build(kernels, vertices, triangles) })
    }

    /// Moves the vertices, as for a flag or a crumbling wall, in a small part of the time of building.
    ///
    /// The answers are those of a new mesh. They come more slowly if triangles that were neighbours
    /// end up far apart.
    ///
    /// # Errors
    ///
    /// If the number of vertices differs, or one is not finite. The mesh is then as it was.
    #[inline]
    pub fn refit(&mut self, vertices: &[Vec3]) -> Result<(), MeshError> {
        let (expected, given) = (self.scope.vertex_count, vertices.len());
        if given != expected {
            return Err(MeshError::VertexCount { expected, given });
        }
        check_vertices(vertices)?;
        fit(self.scope.kernels, &mut self.scope, vertices);
        Ok(())
    }

    /// Changes the backend and the threads that queries use. It changes no result.
    pub fn set_kernels(&mut self, kernels: Kernels) {
        self.scope.kernels = kernels;
    }

    /// Sets the layers of every triangle, for [`in_layers`](Self::in_layers). Until then, each is in all.
    ///
    /// # Panics
    ///
    /// If `layers` has neither a value for each triangle nor one for all.
    #[track_caller]
    pub fn set_all_layers(&mut self, layers: impl Input<u32>) {
        let (layers, len) = (layers.view(), self.len());
        check_lengths("TriMesh::set_all_layers", len, layers.len().unwrap_or(len));
        self.scope.layers.clear();
        self.scope.layers.extend((0..len).map(|index| layers.get(index)));
        self.scope.gather_layers();
    }
}

impl<S: MeshScope> TriMesh<S> {
    /// Returns the number of triangles, with any that a view leaves out.
    #[must_use]
    pub fn len(&self) -> usize {
        self.scope.scope().mesh.slots.len()
    }

    /// Returns whether there are no triangles.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns a triangle where it stands in the world, if there is one with this index.
    #[must_use]
    pub fn triangle(&self, index: usize) -> Option<Triangle> {
        let scope = self.scope.scope();
        let slot = scope.mesh.slots.get(index)?;
        Some(scope.to_world(scope.mesh.leaves[slot.leaf()].get(slot.lane())))
    }

    /// Returns the layers of a triangle, if there is one with this index.
    #[must_use]
    pub fn layers(&self, index: usize) -> Option<Flags> {
        (index < self.len()).then(|| Flags::from_bits(self.scope.scope().mesh.layers_of(index)))
    }

    /// Returns a box around all the triangles where they stand in the world: the one to give an
    /// [`AabbTree`](crate::AabbTree).
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        let scope = self.scope.scope();
        let bounds @ Aabb { min, max } = scope.mesh.bounds;
        let Some(placement) = scope.placement else { return bounds };
        // Rounding keeps order, so no vertex lands beyond the corners.
        let pick = |corner: usize, axis: usize| {
            if corner >> axis & 1 == 0 { min[axis] } else { max[axis] }
        };
        let corners = (0..8).map(|it| Vec3::new(pick(it, 0), pick(it, 1), pick(it, 2)));
        Aabb::from_points(corners.map(|corner| placement.to_world.transform_point3(corner)))
            .unwrap_or_default()
    }
}

impl<S: MeshScope> fmt::Debug for TriMesh<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TriMesh")
            .field("len", &self.len())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}
