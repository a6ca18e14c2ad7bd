//! A mesh that is ready to be drawn: chunks of triangles, under a tree of boxes.

mod cut;
mod surface;

use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use self::surface::Surface;
use crate::engine::compiled;
use crate::spatial::bits::{LANES, first_lanes};
use crate::spatial::walk::{Boxes, Branch, Bvh};
use crate::spatial::{MeshError, check_triangles, check_vertices};
use crate::{Aabb, Vec3};

/// The most vertices of a chunk. It is a power of two, so that a remainder can replace a bounds check.
pub(super) const MAX_POINTS: usize = 512;
/// The most triangles of a chunk.
pub(super) const MAX_FACES: usize = MAX_POINTS - LANES;
/// Stands for a neighbour that is not in the chunk.
const BORDER: u16 = MAX_POINTS as u16 - 1;

/// A triangle mesh that hides what is behind it, prepared once for an
/// [`OcclusionBuffer`](super::OcclusionBuffer) to draw in any number of places.
///
/// Give it the opaque triangles that you render. The mesh may be open, in many pieces, or cut through
/// itself. Vertices at equal positions are welded, so seams in normals or textures leave no gaps.
///
/// ```
/// # use swathe::{Aabb, Occluder, Vec3};
/// let corners = [Vec3::ZERO, Vec3::X, Vec3::X + Vec3::Y, Vec3::Y];
/// let wall = Occluder::new(&corners, &[[0, 1, 2], [0, 2, 3]])?;
/// assert_eq!(wall.bounds(), Aabb::new(corners[0], corners[2]));
/// # Ok::<(), swathe::MeshError>(())
/// ```
#[derive(Clone)]
pub struct Occluder {
    bounds: Aabb,
    /// The root is the last.
    nodes: Vec<Node>,
    pub(super) chunks: Vec<Chunk>,
    /// Each chunk's faces are padded to a multiple of eight.
    pub(super) faces: Vec<Face>,
    /// Vertices, in packets of eight.
    pub(super) positions: Vec<[[f32; LANES]; 3]>,
}

/// A connected patch of triangles, which is drawn as one.
#[derive(Clone)]
pub(super) struct Chunk {
    pub(super) bounds: Aabb,
    /// The pixels that its box must fill for it to be worth drawing.
    least_pixels: f32,
    pub(super) faces: Range<usize>,
    pub(super) positions: Range<usize>,
}

/// A triangle. Its numbers count from the start of its chunk.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub(super) corners: [u16; 3],
    /// The face across the edge from each corner to the next.
    pub(super) neighbours: [u16; 3],
}

impl Face {
    const SPARE: Self = Self { corners: [0; 3], neighbours: [BORDER; 3] };
}

#[derive(Clone)]
struct Node {
    boxes: Boxes,
    children: [u32; LANES],
    used: u32,
    /// Which children are chunks.
    leaves: u32,
    /// The pixels that a unit of area must fill for any chunk below it to be worth drawing.
    least_zoom: f32,
}

impl Occluder {
    /// Prepares a mesh whose back faces are not rendered, so that only its front faces hide anything.
    ///
    /// The front of a triangle `[a, b, c]` is the side that `(b - a).cross(c - a)` points to. It stays
    /// the front when a placement mirrors the mesh.
    ///
    /// # Errors
    ///
    /// If an index is out of range, a vertex is not finite, or there are over 2^27 triangles.
    #[inline]
    pub fn new(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self, MeshError> {
        build(vertices, triangles, false)
    }

    /// Prepares a mesh that is rendered from both sides, so that its winding does not matter. It takes
    /// twice the memory, and up to twice the time to draw.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    #[doc(alias = "double_sided")]
    #[inline]
    pub fn two_sided(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Self, MeshError> {
        build(vertices, triangles, true)
    }

    /// Returns the box around the triangles, which is empty if there are none.
    #[inline]
    #[must_use]
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }

    #[inline]
    pub(super) fn root(&self) -> u32 {
        self.nodes.len() as u32 - 1
    }

    /// Returns a chunk's `least_pixels`, or a node's `least_zoom`.
    #[inline(always)]
    pub(super) fn threshold(&self, child: u32, is_chunk: bool) -> f32 {
        let child = child as usize;
        if is_chunk { self.chunks[child].least_pixels } else { self.nodes[child].least_zoom }
    }

    /// Adds a node over `chunks`, after its descendants, and returns its box.
    #[inline]
    fn add_node(&mut self, chunks: &mut [u32], centers: &[Vec3]) -> Aabb {
        // Every child but the last is a full tree.
        let share = LANES.pow(chunks.len().saturating_sub(1).max(1).ilog(LANES));
        sort_into_shares(chunks, share, centers);
        let used = first_lanes(chunks.len().div_ceil(share));
        let mut node = Node {
            boxes: Boxes::EMPTY,
            children: [0; LANES],
            used,
            leaves: 0,
            least_zoom: f32::INFINITY,
        };
        let mut bounds = Aabb::EMPTY;
        for (lane, below) in chunks.chunks_mut(share).enumerate() {
            let (aabb, child) = match *below {
                [chunk] => (self.chunks[chunk as usize].bounds, chunk),
                _ => (self.add_node(below, centers), self.root()),
            };
            node.boxes.set(lane, aabb);
            node.children[lane] = child;
            node.leaves |= u32::from(below.len() == 1) << lane;
            // No box shows more than three of its sides.
            let (Vec3 { x, y, z }, is_chunk) = (aabb.size(), below.len() == 1);
            let area = if is_chunk { x * y + y * z + z * x } else { 1.0 };
            node.least_zoom = node.least_zoom.min(self.threshold(child, is_chunk) / area);
            bounds = bounds.union(aabb);
        }
        self.nodes.push(node);
        bounds
    }
}

compiled! {
    fn build(
        vertices: &[Vec3],
        triangles: &[[u32; 3]],
        is_two_sided: bool,
    ) -> Result<Occluder, MeshError> {
        check_triangles(triangles, vertices.len())?;
        check_vertices(vertices)?;
        let (nodes, chunks, faces, positions) = Default::default();
        let mut occluder = Occluder { bounds: Aabb::EMPTY, nodes, chunks, faces, positions };
        cut::cut(&Surface::new(vertices, triangles, is_two_sided), &mut occluder);
        let centers: Vec<_> = occluder.chunks.iter().map(|chunk| chunk.bounds.center()).collect();
        occluder.bounds = occluder.add_node(&mut Vec::from_iter(0..centers.len() as u32), &centers);
        occluder.nodes.shrink_to_fit();
        occluder.chunks.shrink_to_fit();
        occluder.faces.shrink_to_fit();
        occluder.positions.shrink_to_fit();
        Ok(occluder)
    }
}

/// Reorders `chunks` so that each run of `share` lies close together.
#[inline]
fn sort_into_shares(chunks: &mut [u32], share: usize, centers: &[Vec3]) {
    let count = chunks.len().div_ceil(share) / 2 * share;
    if count > 0 {
        cut::split(chunks, count, centers);
        sort_into_shares(&mut chunks[..count], share, centers);
        sort_into_shares(&mut chunks[count..], share, centers);
    }
}

impl Bvh for Occluder {
    #[inline(always)]
    fn branch(&self, number: u32, _: usize) -> Branch<'_> {
        let Node { ref boxes, ref children, used, leaves, .. } = self.nodes[number as usize];
        Branch { boxes, children, used, leaves }
    }

    #[inline(always)]
    fn prefetch(&self, _: u32, _: usize) {}
}

impl fmt::Debug for Occluder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Occluder").field("bounds", &self.bounds).finish_non_exhaustive()
    }
}
