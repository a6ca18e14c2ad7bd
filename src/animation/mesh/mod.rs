//! Meshes that are skinned on the CPU.
//!
//! Fetching each lane's own matrices would cost more than all the arithmetic. So the vertices are cut
//! into *blocks* of eight. A block lists every joint that any of its vertices has, with a weight for each
//! lane. Each matrix is then the same in all lanes. Where a vertex does not have the joint its weight is
//! zero, which changes no bit of its sum. If neighbours share few joints, the vertices are sorted by them first.
//!
//! A *group* is the vertices that fill the lanes: one block, or two on AVX-512. Two blocks have more joints
//! among them than one, so each width has its own lists.

mod build;
mod influences;
mod skinning;
mod vertices;

use alloc::vec::Vec;
use core::fmt;
use core::ops::{Range, RangeInclusive};

pub use skinning::Skinned;
pub use vertices::{MorphTarget, Vertices};

use self::influences::Influences;
use super::LANES;
use crate::Aabb;
use crate::lanes::{Vec3x8, Vec4x8};

/// A mesh that is ready for [`Kernels::skin`](crate::Kernels::skin). Any number of characters can share it.
///
/// ```
/// # use swathe::{Affine3, Kernels, Skinned, SkinnedMesh, Vec3, Vertices};
/// // One vertex, shared evenly between two joints.
/// let mesh = SkinnedMesh::new(&Vertices::new(vec![Vec3::Y], vec![0, 1], vec![0.5, 0.5]), 2)?;
/// let palette = [Affine3::IDENTITY, Affine3::from_translation(Vec3::X * 4.0)];
/// let mut positions = [Vec3::ZERO];
/// Kernels::detect().skin(&mesh, &palette, &[], Skinned::new(&mut positions));
/// assert_eq!(positions, [Vec3::new(2.0, 1.0, 0.0)]);
/// # Ok::<(), swathe::AnimationError>(())
/// ```
#[doc(alias = "SkinnedMeshRenderer")]
#[derive(Clone)]
pub struct SkinnedMesh {
    len: usize,
    palette_len: usize,
    morph_target_count: usize,
    /// There is an even number of them.
    blocks: Vec<Block>,
    positions: Vec<Vec3x8>,
    /// One for each block, or none.
    normals: Vec<Vec3x8>,
    tangents: Vec<Vec4x8>,
    /// For groups of one block, and of two.
    influences: [Influences; 2],
    morphs: Vec<Morph>,
}

#[derive(Clone)]
struct Block {
    /// Each lane's place in the mesh's own order. Spare lanes repeat the last vertex.
    vertices: [u32; LANES],
    /// Whether they are neighbours in that order, and can be written together.
    is_run: bool,
    morphs: Range<usize>,
}

/// What one morph target adds to a block that it touches.
#[derive(Clone)]
struct Morph {
    target: usize,
    /// For the positions, the normals and the tangents.
    offsets: [Vec3x8; 3],
}

impl SkinnedMesh {
    /// Returns the number of vertices.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Returns whether there are no vertices.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Returns whether each vertex has a normal.
    #[must_use]
    pub fn has_normals(&self) -> bool {
        self.normals.len() == self.blocks.len()
    }

    /// Returns whether each vertex has a tangent.
    #[must_use]
    pub fn has_tangents(&self) -> bool {
        self.tangents.len() == self.blocks.len()
    }

    /// Returns the number of morph targets.
    #[must_use]
    pub fn morph_target_count(&self) -> usize {
        self.morph_target_count
    }

    #[inline]
    #[track_caller]
    pub(super) fn check_palette(&self, operation: &str, len: usize) {
        let needed = self.palette_len;
        assert!(
            len == needed,
            "{operation}: the mesh is for a palette of {needed} matrices, not {len}"
        );
    }

    /// Gives `visit` each joint of each vertex, with a box that the vertex stays in at these morph weights.
    pub(super) fn for_each_influence(
        &self,
        morph_weights: RangeInclusive<f32>,
        mut visit: impl FnMut(usize, Aabb),
    ) {
        for (index, lane) in (0..self.blocks.len() * LANES).map(|it| (it / LANES, it % LANES)) {
            let (block, position) = (&self.blocks[index], self.positions[index].lane(lane));
            let mut reach = Aabb::new(position, position);
            // These sums go in the order of the vertex's own, so rounding cannot take it outside.
            for morph in &self.morphs[block.morphs.clone()] {
                let offset = morph.offsets[0].lane(lane);
                let (a, b) = (offset * *morph_weights.start(), offset * *morph_weights.end());
                reach = Aabb::new(reach.min + a.min(b), reach.max + a.max(b));
            }
            self.influences[0].of_vertex(index, lane).for_each(|(joint, _)| visit(joint, reach));
        }
    }
}

impl fmt::Debug for SkinnedMesh {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SkinnedMesh")
            .field("len", &self.len)
            .field("palette_len", &self.palette_len)
            .field("morph_target_count", &self.morph_target_count)
            .finish_non_exhaustive()
    }
}
