//! Trees of transforms, and the passes that take them from local space to the world.

mod build;
mod mark;
mod propagate;
mod run;
#[cfg(feature = "rayon")]
mod threads;

use alloc::vec::Vec;
use core::{fmt, iter};

use crate::{HierarchyError, Mask};

/// Which node is whose parent: any number of trees, of any depth and width.
///
/// It holds no transforms. Build it once, and then
/// [`Kernels::propagate`](crate::Kernels::propagate) works on your own arrays, by your own indices.
/// Building takes time in proportion to the nodes, and the result has up to 20 bytes for each. If
/// nodes come, go or change their parents, use a [`Forest`](crate::Forest).
///
/// Nodes may be in any order. Propagation is fastest if [parents come
/// first](Self::parents_come_first), with each less than 64 places before its children.
///
/// ```
/// # use swathe::{Affine3, Hierarchy, Kernels, Transform, Vec3};
/// // A hand, a body, and the arm between them.
/// let hierarchy = Hierarchy::new([Some(2), None, Some(1)])?;
/// let locals = [Vec3::X, Vec3::Y, Vec3::Z].map(Transform::from_translation);
/// let mut world = [Affine3::IDENTITY; 3];
/// Kernels::detect().propagate(&hierarchy, &locals, &mut world);
/// assert_eq!(world[0].translation, Vec3::ONE);
/// # Ok::<(), swathe::HierarchyError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Hierarchy {
    parents: Vec<u32>,
    /// Every node, each followed by its descendants.
    depth_first: Vec<u32>,
    /// Where each node and its descendants are in `depth_first`.
    subtrees: Vec<Subtree>,
    /// Whether some node is stored before its parent. Propagation then takes its steps in
    /// depth-first order, and otherwise in the nodes' own.
    reordered: bool,
    /// The parent of each node of `depth_first`. Empty unless `reordered`.
    parents_depth_first: Vec<u32>,
    /// The nodes whose descendants are exactly the next few nodes. Empty if `reordered`.
    unbroken: Mask,
    /// Where threads can divide the work.
    #[cfg(feature = "rayon")]
    cuts: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Subtree {
    start: u32,
    len: u32,
}

impl Hierarchy {
    /// What [`from_indices`](Self::from_indices) takes as the parent of a root.
    pub const NO_PARENT: u32 = u32::MAX;

    /// Builds a hierarchy from the parent of each node, which is `None` for a root.
    ///
    /// # Errors
    ///
    /// If a parent is out of range, a node is its own ancestor, or there are `2^32` nodes or more.
    pub fn new(parents: impl IntoIterator<Item = Option<usize>>) -> Result<Self, HierarchyError> {
        build::from_options(&mut parents.into_iter())
    }

    /// Builds a hierarchy from the parent of each node, which is [`NO_PARENT`](Self::NO_PARENT)
    /// for a root.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn from_indices(parents: &[u32]) -> Result<Self, HierarchyError> {
        build::from_indices(parents.to_vec())
    }

    /// Returns the number of nodes.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.parents.len()
    }

    /// Returns whether there is no node.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.parents.is_empty()
    }

    /// Returns the parent of `node`, or `None` for a root.
    ///
    /// # Panics
    ///
    /// If there is no such node.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn parent(&self, node: usize) -> Option<usize> {
        Some(self.parents[node]).filter(|&parent| parent != Self::NO_PARENT).map(|p| p as usize)
    }

    /// Iterates over the nodes that have no parent.
    pub fn roots(&self) -> impl Iterator<Item = usize> + Clone {
        self.tops(&self.depth_first)
    }

    /// Iterates over the nodes whose parent is `node`.
    ///
    /// # Panics
    ///
    /// If there is no such node.
    #[track_caller]
    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.tops(&self.subtree(node)[1..])
    }

    /// Returns `node` and then its descendants, depth first.
    ///
    /// # Panics
    ///
    /// If there is no such node.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn subtree(&self, node: usize) -> &[u32] {
        let Subtree { start, len } = self.subtrees[node];
        &self.depth_first[start as usize..][..len as usize]
    }

    /// Returns every node, each followed by its descendants. Store nodes in this order to have
    /// parents come first.
    #[inline]
    #[must_use]
    pub fn depth_first(&self) -> &[u32] {
        &self.depth_first
    }

    /// Returns whether every node's index is greater than its parent's. Propagation then reads and
    /// writes straight through your arrays, and otherwise gathers and scatters.
    #[inline]
    #[must_use]
    pub fn parents_come_first(&self) -> bool {
        !self.reordered
    }

    /// Iterates over the first node of each subtree in a run of whole ones.
    fn tops(&self, mut run: &[u32]) -> impl Iterator<Item = usize> + Clone {
        iter::from_fn(move || {
            let top = *run.first()? as usize;
            run = &run[self.subtrees[top].len as usize..];
            Some(top)
        })
    }
}

impl fmt::Debug for Hierarchy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Hierarchy ")?;
        f.debug_list().entries((0..self.len()).map(|node| self.parent(node))).finish()
    }
}
