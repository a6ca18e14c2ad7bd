//! A model as one mesh to collide with.

use swathe::{Affine3, Animator, Kernels, PoseOutput, Skinned, TriMesh, Vec3};

use crate::error::{Error, fail};
use crate::{Model, Primitive};

/// A mesh of this many triangles takes about 2 GB to build.
const MOST_TRIANGLES: usize = 1 << 24;

impl Model {
    /// Returns all that the model draws, at rest and in the file's world space, as one mesh for
    /// collision queries.
    ///
    /// Its triangles are those of each of the [`primitives`](Self::primitives) in turn. Where a node is
    /// mirrored, their last two corners change places, so that the front stays on the outside.
    ///
    /// # Errors
    ///
    /// If a vertex overflows, or if the model has over 16,777,216 triangles or vertices once every
    /// instance is counted. For so many, make one mesh for each part and [place](TriMesh::placed) it.
    #[doc(alias = "collider", alias = "MeshCollider")]
    pub fn tri_mesh(&self, kernels: Kernels) -> Result<TriMesh, Error> {
        let parts = self.primitives.iter().filter(|part| !part.triangles.is_empty());
        let size_of =
            |part: &Primitive| part.triangles.len().max(part.mesh.len()).max(part.skin.len());
        let size = parts.clone().map(size_of).fold(0, usize::saturating_add);
        if size > MOST_TRIANGLES {
            fail!(
                "one mesh can have {MOST_TRIANGLES} triangles or vertices, but the model has {size}"
            );
        }

        let mut joints = vec![Affine3::IDENTITY; self.skeleton.len()];
        Animator::new(kernels).pose(&self.skeleton, &[], [PoseOutput::joints(&mut joints)]);
        let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
        for part in parts {
            let palette: Vec<_> =
                part.skin.joints().map(|(joint, bind)| joints[joint] * bind).collect();
            let first = vertices.len();
            vertices.resize(first + part.mesh.len(), Vec3::ZERO);
            kernels.skin(
                &part.mesh,
                &palette,
                &part.morph_weights,
                Skinned::new(&mut vertices[first..]),
            );
            let is_mirrored = palette.iter().all(|matrix| matrix.determinant() < 0.0);
            let order = if is_mirrored { [0, 2, 1] } else { [0, 1, 2] };
            triangles.extend(
                part.triangles.iter().map(|corners| order.map(|it| corners[it] + first as u32)),
            );
        }
        TriMesh::new(kernels, &vertices, &triangles).map_err(Error::new)
    }
}
