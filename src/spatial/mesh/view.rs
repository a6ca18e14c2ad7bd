//! Placing a mesh, and narrowing its queries.

use super::nodes::Mesh;
use super::placement::Placement;
use super::search::Scope;
use super::tri_mesh::TriMesh;
use crate::spatial::tree::Filter;
use crate::{Affine3, Flags};

/// What the queries of a [`TriMesh`] look at: a mesh as it was made, or a [`MeshView`]. A function
/// takes either as `&TriMesh<impl MeshScope>`.
pub trait MeshScope {
    #[doc(hidden)]
    fn scope(&self) -> Scope<'_>;
}

impl MeshScope for Mesh {
    #[inline]
    fn scope(&self) -> Scope<'_> {
        Scope { mesh: self, placement: None, layers: None, filter: None }
    }
}

/// A [`TriMesh`] that borrows another, to [place it or narrow its queries](TriMesh#views).
pub type MeshView<'a, F = fn(usize) -> bool> = TriMesh<Viewed<'a, F>>;

/// Marks a [`MeshView`].
#[derive(Clone, Copy, Debug)]
pub struct Viewed<'a, F> {
    mesh: &'a Mesh,
    placement: Option<Placement>,
    layers: Option<u32>,
    /// `None` until a filter is added, which spares the calls.
    filter: Option<F>,
}

impl<F: Filter> MeshScope for Viewed<'_, F> {
    #[inline]
    fn scope(&self) -> Scope<'_> {
        let filter = self.filter.as_ref().map(|filter| filter as _);
        Scope { mesh: self.mesh, placement: self.placement.as_ref(), layers: self.layers, filter }
    }
}

/// # Views
///
/// Each of these borrows the mesh, and returns one to query in its place. They copy no triangles, and
/// can be chained.
impl TriMesh {
    /// Stands the mesh in the world under any affine map, mirrored and sheared ones too.
    ///
    /// The answers are those of a mesh made from [`transform_point3`](Affine3::transform_point3) of each
    /// vertex, except that mirroring keeps the [`Side`](super::Side). A map that flattens the mesh makes
    /// each query test every triangle, and one that is not finite leaves nothing to find.
    ///
    /// ```
    /// # use swathe::{Affine3, Kernels, Ray, TriMesh, Vec3};
    /// let sail = TriMesh::new(Kernels::detect(), &Vec3::AXES, &[[0, 1, 2]])?;
    /// let wide = sail.placed(Affine3::from_scale(Vec3::new(-2.0, 1.0, 1.0)));
    /// let shot = Ray::new(Vec3::new(-10.0, 0.25, 0.25), Vec3::X)?;
    /// assert_eq!(wide.cast_ray(&shot, 99.0).unwrap().distance, 9.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "instance", alias = "transformed")]
    #[inline]
    #[must_use]
    pub fn placed(&self, to_world: Affine3) -> MeshView<'_> {
        self.view().placed(to_world)
    }

    /// Looks only at the triangles that are in at least one of the `wanted` layers. It skips the
    /// branches that have none.
    #[doc(alias = "LayerMask")]
    #[must_use]
    pub fn in_layers(&self, wanted: impl Into<Flags>) -> MeshView<'_> {
        TriMesh { scope: Viewed { layers: Some(wanted.into().to_bits()), ..self.view().scope } }
    }

    /// Looks only at the triangles whose indices `accept` takes. It is asked only about those that the
    /// query comes near.
    #[must_use]
    pub fn filtered<F: Fn(usize) -> bool>(&self, accept: F) -> MeshView<'_, F> {
        TriMesh {
            scope: Viewed {
                mesh: &self.scope,
                placement: None,
                layers: None,
                filter: Some(accept),
            },
        }
    }

    /// Leaves out one triangle.
    #[must_use]
    pub fn except(&self, index: usize) -> MeshView<'_, impl Filter + Copy> {
        self.filtered(move |other| other != index)
    }

    /// Returns a view of the mesh as it is, to put in one list with placed ones.
    #[inline]
    #[must_use]
    pub fn view(&self) -> MeshView<'_> {
        TriMesh { scope: Viewed { mesh: &self.scope, placement: None, layers: None, filter: None } }
    }
}

impl<'a, F: Filter> MeshView<'a, F> {
    /// Places the view. If it was placed before, this map is applied after that one.
    #[must_use]
    pub fn placed(mut self, to_world: Affine3) -> Self {
        let to_world = self.scope.placement.map_or(to_world, |earlier| to_world * earlier.to_world);
        self.scope.placement = Some(Placement::new(to_world, self.scope.mesh.bounds));
        self
    }

    /// Of the triangles that are left, looks only at those in the `wanted` layers.
    #[must_use]
    pub fn in_layers(
        mut self,
        wanted: impl Into<Flags>,
    ) -> MeshView<'a, (Option<F>, impl Filter + Copy)> {
        let (mesh, earlier) = (self.scope.mesh, self.scope.layers.replace(wanted.into().to_bits()));
        self.filtered(move |index| {
            earlier.is_none_or(|earlier| mesh.layers_of(index) & earlier != 0)
        })
    }

    /// Of the triangles that are left, looks only at those that `accept` takes.
    #[must_use]
    pub fn filtered<A: Fn(usize) -> bool>(self, accept: A) -> MeshView<'a, (Option<F>, A)> {
        let Viewed { mesh, placement, layers, filter } = self.scope;
        TriMesh { scope: Viewed { mesh, placement, layers, filter: Some((filter, accept)) } }
    }

    /// Leaves out one more triangle.
    #[must_use]
    pub fn except(self, index: usize) -> MeshView<'a, (Option<F>, impl Filter + Copy)> {
        self.filtered(move |other| other != index)
    }
}
