//! Trees of transforms that can be edited.

mod edit;

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::fmt;

use super::links::{Links, node_or_none};
use super::propagation::Parts;
use crate::{Hierarchy, HierarchyError, Kernels, Mask};

/// Which node is whose parent, in a scene where nodes come, go and change their parents.
///
/// It holds no transforms: node `i` has entry `i` of your own arrays, which are all
/// [`len`](Self::len) long. A node keeps its index for life, and a removed node's index is handed out
/// again. [`propagate`](Self::propagate) takes time for what has changed. A node takes 21 bytes.
///
/// Forests with the same length, nodes and parents are equal, whatever edits made them. They hand out
/// the same indices and walk in the same order, so a game that is saved and loaded plays the same.
///
/// ```
/// # use swathe::{Affine3, Forest, Kernels, Mask, Transform, Vec3};
/// let mut forest = Forest::new(Kernels::detect(), [None, None])?;
/// let (knight, horse) = (0, 1);
/// let sword = forest.insert(Some(knight))?;
/// let locals = [Vec3::Y, Vec3::Z, Vec3::X].map(Transform::from_translation);
/// let (mut world, changed, mut written) = ([Affine3::IDENTITY; 3], Mask::new(3), Mask::new(3));
/// forest.propagate(&locals, &changed, &mut world, &mut written);
///
/// forest.set_parent(knight, Some(horse))?;
/// forest.propagate(&locals, &changed, &mut world, &mut written);
/// assert!(written.iter_ones().eq([knight, sword]));
/// assert_eq!(world[sword].translation, Vec3::ONE);
/// # Ok::<(), swathe::HierarchyError>(())
/// ```
#[doc(alias = "scene graph")]
#[derive(Clone)]
pub struct Forest {
    pub(super) kernels: Kernels,
    pub(super) links: Links,
    /// The indices that are not in use, lowest on top.
    free: BinaryHeap<Reverse<u32>>,
    /// The nodes that are new, have a new parent, or were left out by a limited output.
    pub(super) stale: Mask,
    /// During a propagation, the nodes that it has yet to work out.
    pub(super) waiting: Mask,
    /// Room for a line of ancestors, however long.
    pub(super) line: Vec<u32>,
    pub(super) parts: Parts,
}

impl Forest {
    /// Builds a forest from the parent of each node, which is `None` for a root. All nodes are new.
    ///
    /// # Errors
    ///
    /// As for [`Hierarchy::new`].
    pub fn new(
        kernels: Kernels,
        parents: impl IntoIterator<Item = Option<usize>>,
    ) -> Result<Self, HierarchyError> {
        Links::new(&Vec::from_iter(parents)).map(|links| Self::from_links(kernels, links))
    }

    /// Builds a forest with the nodes of `hierarchy`, all of which are new.
    #[must_use]
    pub fn from_hierarchy(kernels: Kernels, hierarchy: &Hierarchy) -> Self {
        Self::from_links(kernels, hierarchy.links.clone())
    }

    fn from_links(kernels: Kernels, links: Links) -> Self {
        let len = links.parents.len();
        let (free, stale) = (BinaryHeap::new(), Mask::filled(len, true));
        let (waiting, line) = (Mask::new(len), alloc::vec![0; len]);
        Self { kernels, links, free, stale, waiting, line, parts: Parts::new(len) }
    }

    /// Replaces the kernels that it propagates with, such as by parallel ones. No result changes.
    pub fn set_kernels(&mut self, kernels: Kernels) {
        self.kernels = kernels;
    }

    /// Returns the length that arrays and masks must have: one more than the highest index handed
    /// out. It never shrinks. [`nodes`](Self::nodes) says which indices are in use.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.links.parents.len()
    }

    /// Returns whether the length is zero.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns whether a node has this index.
    #[inline]
    #[must_use]
    pub fn contains(&self, node: usize) -> bool {
        self.links.nodes.contains(node)
    }

    /// Returns the indices that are in use.
    #[inline]
    #[must_use]
    pub fn nodes(&self) -> &Mask {
        &self.links.nodes
    }

    /// Returns the nodes that have no parent. Their local transforms are in world space.
    #[inline]
    #[must_use]
    pub fn roots(&self) -> &Mask {
        &self.links.roots
    }

    /// Returns the parent of `node`, or `None` for a root.
    ///
    /// # Panics
    ///
    /// If there is no such node. So do the other walks.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn parent(&self, node: usize) -> Option<usize> {
        node_or_none(self.links.parents[self.known("parent", node)])
    }

    /// Iterates over the children of `node`, in rising order.
    #[track_caller]
    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.links.children(self.known("children", node))
    }

    /// Iterates over the parent of `node`, that one's parent, and so on to the root.
    #[track_caller]
    pub fn ancestors(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.links.lineage(self.known("ancestors", node)).skip(1)
    }

    /// Iterates over `node` and then its descendants, depth first.
    #[doc(alias = "descendants", alias = "GetComponentsInChildren")]
    #[track_caller]
    pub fn subtree(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.links.subtree(self.known("subtree", node))
    }

    /// Sets `marked` to the nodes of `tops` and all their descendants, such as to hide whatever a
    /// hidden node carries. Beyond a scan of the masks, it takes time only for the nodes it marks.
    ///
    /// ```
    /// # use swathe::{Forest, Kernels, Mask};
    /// let forest = Forest::new(Kernels::detect(), [None, Some(0), Some(1), Some(0)])?;
    /// let (switched_off, mut hidden) = (Mask::from_iter([false, true, false, false]), Mask::new(4));
    /// forest.mark_subtrees(&switched_off, &mut hidden);
    /// assert!(hidden.iter_ones().eq([1, 2]));
    /// # Ok::<(), swathe::HierarchyError>(())
    /// ```
    ///
    /// # Panics
    ///
    /// If a mask is not as long as the forest.
    #[doc(alias = "activeInHierarchy", alias = "InheritedVisibility")]
    #[track_caller]
    pub fn mark_subtrees(&self, tops: &Mask, marked: &mut Mask) {
        self.links.check_masks(tops, marked);
        self.links.mark(tops, marked);
    }

    #[inline]
    #[track_caller]
    fn known(&self, walk: &str, node: usize) -> usize {
        assert!(self.contains(node), "Forest::{walk}: there is no node {node}");
        node
    }
}

impl PartialEq for Forest {
    fn eq(&self, other: &Self) -> bool {
        self.links == other.links
    }
}

impl Eq for Forest {}

impl fmt::Debug for Forest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Forest ")?;
        let parents = self.nodes().iter_ones().map(|node| (node, self.parent(node)));
        f.debug_map().entries(parents).finish()
    }
}
