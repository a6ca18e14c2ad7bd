//! A tree whose entities are meshes.

use super::box_tree::BoxTree;
use super::nodes::LEAVES;
use super::scope::TreeScope;
use super::visitors::Scope;
use crate::engine::dispatched;
use crate::spatial::mesh::{Around, Beam, BoxProbe, Level, MeshScope, TriMesh, Vicinity, Visit};
use crate::spatial::walk::{Branch, Verdict, Visitor};
use crate::{Aabb, Lanes};

impl<S: TreeScope> BoxTree<Aabb, S> {
    /// Returns the [`Level`] in which each entity is the mesh that `mesh` gives for its index. Each
    /// entity's box must hold its mesh, as [`TriMesh::bounds`] does.
    ///
    /// A query asks only for the meshes that it comes near. To move one, update its box.
    ///
    /// ```
    /// # use swathe::{AabbTree, Affine3, Kernels, Level, Ray, TriMesh, Vec3};
    /// let kernels = Kernels::detect();
    /// let sail = TriMesh::new(kernels, &Vec3::AXES, &[[0, 1, 2]])?;
    /// let places = [20.0, 10.0].map(|x| Affine3::from_translation(Vec3::X * x));
    /// let tree = AabbTree::new(kernels, &places.map(|place| sail.placed(place).bounds()));
    /// let fleet = tree.of_meshes(|index| sail.placed(places[index]));
    /// let hit = fleet.cast_ray(&Ray::new(Vec3::splat(0.25), Vec3::X)?, 99.0).unwrap();
    /// assert_eq!((hit.mesh, hit.distance), (1, 10.25));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "TLAS", alias = "instancing")]
    pub fn of_meshes<M: MeshScope, F: Fn(usize) -> TriMesh<M>>(
        &self,
        mesh: F,
    ) -> MeshTree<'_, S, F> {
        MeshTree { tree: self, mesh }
    }
}

/// The [`Level`] that [`of_meshes`](BoxTree::of_meshes) returns.
#[derive(Debug)]
#[must_use]
pub struct MeshTree<'a, S: TreeScope, F> {
    tree: &'a BoxTree<Aabb, S>,
    mesh: F,
}

impl<S: TreeScope, M: MeshScope, F: Fn(usize) -> TriMesh<M>> Level for MeshTree<'_, S, F> {
    fn meshes_near(&self, vicinity: &Vicinity, visit: &mut Visit<'_>) {
        let scope = self.tree.scope.scope();
        near(scope.tree.kernels, scope, vicinity, visit.limit, &mut |index| {
            visit.mesh(index, &(self.mesh)(index));
            visit.limit
        });
    }
}

/// Searches an entity's mesh, and returns the greatest distance that is still of interest.
type Enter<'a> = &'a mut dyn FnMut(usize) -> f32;

struct Search<'a, 'b, P> {
    scope: Scope<'a>,
    probe: P,
    limit: f32,
    enter: Enter<'b>,
}

impl<P: BoxProbe> Visitor for Search<'_, '_, P> {
    const NEAREST_FIRST: bool = true;

    #[inline(always)]
    fn test<L: Lanes>(&mut self, branch: &Branch<'_>, _: bool) -> Verdict<L> {
        let (distances, wanted) = self.probe.measure_meshes(branch.boxes, self.limit);
        Verdict { wanted, inside: 0, distances }
    }

    #[inline(always)]
    fn visit<L: Lanes>(&mut self, entity: u32, _: f32, _: bool) {
        if self.scope.admits(entity) {
            self.limit = (self.enter)(entity as usize);
        }
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        self.limit
    }
}

dispatched! {
    fn near(scope: Scope<'_>, vicinity: &Vicinity, limit: f32, enter: Enter<'_>) {
        let Vicinity { start, velocity, .. } = *vicinity;
        match velocity {
            _ if !start.is_finite() => {}
            Some(velocity) if !velocity.is_finite() => {}
            Some(velocity) => {
                scope.walk::<L>(LEAVES, &mut Search { scope, probe: Beam::new(start, velocity), limit, enter });
            }
            None => scope.walk::<L>(LEAVES, &mut Search { scope, probe: Around::new(start.min), limit, enter }),
        }
    }
}
