//! A scene whose nodes are triangle meshes.

use super::query::Scope;
use super::rays::{Enter, search};
use super::regions::apart;
use super::{NodeFilter, NodeRef, SceneQuery};
use crate::engine::dispatched;
use crate::spatial::mesh::{Around, Beam, BoxProbe, Level, TriMesh, Vicinity, Visit};
use crate::spatial::probes::Probe;
use crate::spatial::walk::Branch;
use crate::{LaneMask, Lanes};

impl<'a, F: NodeFilter> SceneQuery<'a, F> {
    /// Returns the [`Level`] in which each node is the mesh that `mesh` gives for it, if any, under
    /// the node's world transform. That has the exact rays, casts and overlaps, and a
    /// [`Walker`](crate::Walker) can move through it. A node's box must hold its mesh, as
    /// [`TriMesh::bounds`] does.
    ///
    /// [`Hit::mesh`](crate::Hit::mesh) is the node's index, for [`Scene::node_at`](crate::Scene::node_at).
    ///
    /// ```
    /// # use swathe::{Kernels, Level, Node, Ray, Scene, Transform, TriMesh, Vec3};
    /// let meshes = [TriMesh::new(Kernels::detect(), &Vec3::AXES, &[[0, 1, 2]])?];
    /// let mut scene = Scene::new(Kernels::detect());
    /// let sail = scene.spawn(Node::new(Transform::from_xyz(10.0, 0.0, 0.0)).with_mesh(0, meshes[0].bounds()))?;
    ///
    /// let level = scene.update().of_meshes(|node| meshes.get(node.mesh()? as usize));
    /// let hit = level.cast_ray(&Ray::new(Vec3::splat(0.25), Vec3::X)?, 99.0).unwrap();
    /// assert_eq!((scene.node_at(hit.mesh), hit.distance), (Some(sail), 10.25));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "MeshCollider", alias = "SphereCast", alias = "CapsuleCast")]
    pub fn of_meshes<'m, M>(self, mesh: M) -> MeshScene<'a, F, M>
    where
        M: Fn(NodeRef<'_>) -> Option<&'m TriMesh>,
    {
        MeshScene { query: self, mesh }
    }
}

/// The [`Level`] that [`SceneQuery::of_meshes`] returns.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct MeshScene<'a, F, M> {
    query: SceneQuery<'a, F>,
    mesh: M,
}

impl<'m, F: NodeFilter, M: Fn(NodeRef<'_>) -> Option<&'m TriMesh>> Level for MeshScene<'_, F, M> {
    fn meshes_near(&self, vicinity: &Vicinity, visit: &mut Visit<'_>) {
        let scene = self.query.scene;
        near(scene.kernels, self.query.scope(), vicinity, visit.limit, &mut |slot, _| {
            let node = NodeRef::new(scene, slot);
            if let Some(mesh) = (self.mesh)(node) {
                visit.mesh(node.index() as usize, &mesh.placed(node.world()));
            }
            visit.limit
        });
    }
}

/// A mesh's probe, for the boxes around whole meshes.
struct OfMeshes<P>(P);

impl<P: BoxProbe> Probe for OfMeshes<P> {
    #[inline(always)]
    fn measure<L: Lanes>(&self, branch: &Branch<'_>, limit: f32, _: bool) -> (L, L::Mask) {
        let (distances, near) = self.0.measure_meshes::<L>(branch.boxes, limit);
        (distances, L::Mask::from_bitmask(near))
    }
}

dispatched! {
    fn near(scope: Scope<'_>, vicinity: &Vicinity, limit: f32, enter: Enter<'_>) {
        let Vicinity { start, velocity, .. } = *vicinity;
        match velocity {
            _ if !start.is_finite() || velocity.is_some_and(|it| !it.is_finite()) => {}
            Some(velocity) => {
                apart!(search::<L>(scope, OfMeshes(Beam::new(start, velocity)), limit, true, enter));
            }
            None => apart!(search::<L>(scope, OfMeshes(Around::new(start.min)), limit, true, enter)),
        }
    }
}
