//! Spatial indexes, which answer a query without visiting every entity.
//!
//! An [`AabbTree`] is a bounding volume hierarchy (BVH) of boxes, for culling, rays and the broad phase
//! of collision. A [`PointGrid`] holds a crowd of points, for neighbours. Each gives exactly what a pass
//! over all entities gives.
//!
//! A [`TriMesh`] answers rays, casts and overlaps on the triangles of a level, and a [`Walker`] moves
//! characters through it.

// Both work on eight lanes on every backend, so their layouts are the same everywhere. Each has a
// public type that is generic over the dimension, and only hands over to a core that is not, for the
// reason given in `engine/compiled.rs`. For the same reason every function of a core is `#[inline]`: a
// game compiles only those that it calls.

pub(crate) mod bits;
pub(crate) mod found;
mod grid;
pub(crate) mod mesh;
mod pair_list;
pub(crate) mod probes;
pub(crate) mod sort;
mod tree;
pub(crate) mod walk;
mod walking;

pub use found::IndexOutput;
pub use grid::{CellSizeError, GridInAnyOrder, GridPoint, NeighborKernel, PointGrid};
pub use mesh::{
    Hit, Level, LevelBatches, MeshError, MeshScope, MeshView, Side, TriMesh, Vicinity, Viewed,
    Visit,
};
pub(crate) use mesh::{check_triangles, check_vertices};
pub use tree::{Aabb2Tree, AabbTree, BoxTree, Candidate, MeshTree, Narrowed, TreeBox, TreeScope};
pub use walking::{Step, Surface, Walker, WalkerError, WalkerSettings};

use alloc::vec::Vec;

/// With no more than this, an entity or a node can share a `u32` with a lane and a flag.
const MAX_ENTITIES: usize = 1 << 27;

#[inline]
#[track_caller]
fn check_capacity(operation: &str, len: usize) {
    assert!(len <= MAX_ENTITIES, "{operation}: an index holds {MAX_ENTITIES} entities, not {len}");
}

/// Gives back the room of a list that has shrunk a lot.
#[inline]
pub(crate) fn trim<T>(list: &mut Vec<T>) {
    if list.capacity() / 4 > list.len() + 64 {
        list.shrink_to_fit();
    }
}
