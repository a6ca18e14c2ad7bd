//! Skinning
//!
//! A palette from a crowd moves a mesh, on the GPU or here on the CPU.

use std::sync::Arc;

use swathe::{Aabb, Affine3, MorphTarget, Skinned, Vec3, Vec4, Vertices};

use crate::boundary::Result;
use crate::clips::Skeleton;

handle! {
    /// The joints that move a mesh, each with its inverse bind matrix.
    struct Skin(Arc<swathe::Skin>), swathe_skin_free
}

pub struct Bound {
    pub mesh: Arc<swathe::SkinnedMesh>,
    pub palette_len: usize,
}

handle! {
    /// Vertices, arranged for skinning on the CPU.
    struct SkinnedMesh(Bound), swathe_skinned_mesh_free
}

impl Bound {
    fn check_palette(&self, len: usize) -> Result {
        require!(
            len == self.palette_len,
            "the mesh is for a palette of {}, and not of {len}",
            self.palette_len
        );
        Ok(())
    }

    fn skin(
        &self,
        kernels: swathe::Kernels,
        count: usize,
        palette: &[Affine3],
        morph_weights: &[f32],
        out: Skinned<'_>,
    ) -> Result {
        let (vertices, targets) = (self.mesh.len(), self.mesh.morph_target_count());
        require!(count == vertices, "`count` is {count}, but the mesh has {vertices} vertices");
        require!(
            [0, targets].contains(&morph_weights.len()),
            "there are {} weights for {targets} morph targets",
            morph_weights.len()
        );
        self.check_palette(palette.len())?;
        kernels.skin(&self.mesh, palette, morph_weights, out);
        Ok(())
    }
}

export! {
    /// Makes a skin from joints of a skeleton, each with the matrix that takes the mesh into its space.
    fn swathe_skin_new(skeleton: &Skeleton, count: count, joints: in u32, inverse_binds: in Affine3, out: new Skin) {
        let joints = joints.iter().map(|joint| joint as usize);
        out.set(swathe::Skin::new(skeleton, joints.zip(inverse_binds.to_vec()?))?.into())
    }

    /// Gets the number of matrices in a skin's palette.
    fn swathe_skin_len(skin: &Skin, matrices: set usize) {
        *matrices = skin.len()
    }

    /// Grows the box of each of the skeleton's joints to hold the vertices that it moves, with morph weights from 0 to 1.
    ///
    /// Start from empty boxes, whose least corner is infinity and whose greatest is minus infinity.
    fn swathe_skin_enclose(skin: &Skin, mesh: &SkinnedMesh, joint_boxes: items Aabb) {
        mesh.check_palette(skin.len())?;
        require!(joint_boxes.len() == skin.joint_count(), "there are {} boxes for {} joints", joint_boxes.len(), skin.joint_count());
        skin.enclose(&mesh.mesh, 0.0..=1.0, joint_boxes)
    }

    /// Prepares vertices for a skin.
    ///
    /// `joints` and `weights` have the same number for each vertex, such as four. A joint is a place in the palette.
    /// `normals` and `tangents` have one for each vertex, or none. `morph_offsets` has one for each vertex for each
    /// morph target, one target after another.
    fn swathe_skinned_mesh_new(
        skin: &Skin, count: count, positions: in Vec3, joints: slice u16, weights: slice f32,
        normals: slice Vec3, tangents: slice Vec4, morph_offsets: slice Vec3, out: new SkinnedMesh,
    ) {
        require!(morph_offsets.len().is_multiple_of(count), "there are {} morph offsets for {count} vertices", morph_offsets.len());
        let mut vertices = Vertices::new(positions.to_vec()?, joints.to_vec(), weights.to_vec());
        (vertices.normals, vertices.tangents) = (normals.to_vec(), tangents.to_vec());
        vertices.morph_targets = morph_offsets.chunks(count.max(1)).map(|offsets| MorphTarget::new(offsets.to_vec())).collect();
        out.set(Bound { mesh: swathe::SkinnedMesh::new(&vertices, skin.len())?.into(), palette_len: skin.len() })
    }

    /// Morphs each of the mesh's `count` vertices, and carries it by one character's palette.
    ///
    /// `morph_weights` has one for each morph target, or none. The pass stays on the calling thread.
    fn swathe_skin_positions(
        kernels: kernels, count: count, mesh: &SkinnedMesh, palette: slice Affine3, morph_weights: slice f32, positions: out Vec3,
    ) {
        mesh.skin(**kernels, count, palette, morph_weights, Skinned::new(positions))?
    }

    /// Skins the positions and the unit normals.
    fn swathe_skin_normals(
        kernels: kernels, count: count, mesh: &SkinnedMesh, palette: slice Affine3, morph_weights: slice f32,
        positions: out Vec3, normals: out Vec3,
    ) {
        require!(mesh.mesh.has_normals(), "the mesh has no normals");
        mesh.skin(**kernels, count, palette, morph_weights, Skinned::new(positions).with_normals(normals))?
    }

    /// Skins the positions, and the unit normals and tangents.
    fn swathe_skin_tangents(
        kernels: kernels, count: count, mesh: &SkinnedMesh, palette: slice Affine3, morph_weights: slice f32,
        positions: out Vec3, normals: out Vec3, tangents: out Vec4,
    ) {
        require!(mesh.mesh.has_normals() && mesh.mesh.has_tangents(), "the mesh lacks normals or tangents");
        let out = Skinned::new(positions).with_normals(normals).with_tangents(tangents);
        mesh.skin(**kernels, count, palette, morph_weights, out)?
    }
}
