//! Trees of transforms that never change: a forest's links, and the walks of them done in advance.

use alloc::vec;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use super::links::{Links, node_or_none};
use super::propagation::Parts;
use crate::data::mask::{WORD_BITS, bit, ones_of, set_bit};
use crate::{HierarchyError, Mask};

/// How many parts the threads share.
const PARTS: usize = 16;
/// With more tops than this in a word, it pays to look at their parents before marking.
const MANY: u32 = 16;

/// Which node is whose parent, in trees that never change, such as a skeleton.
///
/// It is the fixed form of a [`Forest`](crate::Forest). It keeps nothing from one
/// [`propagate`](crate::Kernels::propagate) to the next, so any number of instances can share one,
/// each with its own arrays of transforms. A node takes up to 33 bytes.
///
/// Nodes may be in any order. Propagation is fastest if each parent is less than 64 places before
/// its children.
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
    pub(super) links: Links,
    /// Every node, each followed by its descendants.
    pub(super) depth_first: Vec<u32>,
    /// The parent of each of those, or nothing if every parent comes before its children.
    pub(super) parents_depth_first: Vec<u32>,
    /// Where each node and its descendants are in `depth_first`.
    subtrees: Vec<Range<u32>>,
    /// The nodes whose descendants are exactly the next few nodes.
    unbroken: Mask,
    pub(super) parts: Parts,
}

impl Hierarchy {
    /// Builds a hierarchy from the parent of each node, which is `None` for a root.
    ///
    /// # Errors
    ///
    /// If a parent is out of range, a node is its own ancestor, or there are `2^32` nodes or more.
    pub fn new(parents: impl IntoIterator<Item = Option<usize>>) -> Result<Self, HierarchyError> {
        Links::new(&Vec::from_iter(parents)).map(Self::from_links)
    }

    #[inline]
    fn from_links(links: Links) -> Self {
        let len = links.parents.len();
        let mut depth_first = Vec::with_capacity(len);
        for root in links.roots.iter_ones() {
            depth_first.extend(links.subtree(root).map(|node| node as u32));
        }
        // Each node, once its descendants are done, stretches its parent's ranges over its own.
        let (mut subtrees, mut unbroken) = (vec![0..0; len], Mask::new(len));
        let mut indices: Vec<_> = (0..len).map(|node| node..node + 1).collect();
        for (place, node) in (0..len as u32).zip(&depth_first).rev() {
            let node = *node as usize;
            let (end, own) = (subtrees[node].end.max(place + 1), indices[node].clone());
            subtrees[node] = place..end;
            unbroken.set(node, own == (node..node + subtrees[node].len()));
            if let Some(parent) = node_or_none(links.parents[node]) {
                subtrees[parent].end = subtrees[parent].end.max(end);
                indices[parent] =
                    indices[parent].start.min(own.start)..indices[parent].end.max(own.end);
            }
        }
        let reordered = if links.before_parent.any() { &depth_first[..] } else { &[] };
        let parents_depth_first =
            reordered.iter().map(|&node| links.parents[node as usize]).collect();
        let mut parts = Parts::new(len);
        parts.plan(&links, &links.nodes, PARTS, &mut Mask::new(len));
        Self { links, depth_first, parents_depth_first, subtrees, unbroken, parts }
    }

    /// Returns the number of nodes.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.depth_first.len()
    }

    /// Returns whether there is no node.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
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
        node_or_none(self.links.parents[node])
    }

    /// Iterates over the nodes that have no parent, in rising order.
    pub fn roots(&self) -> impl Iterator<Item = usize> + Clone {
        self.links.roots.iter_ones()
    }

    /// Iterates over the children of `node`, in rising order.
    #[track_caller]
    pub fn children(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.links.children(node)
    }

    /// Returns `node` and then its descendants, depth first.
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn subtree(&self, node: usize) -> &[u32] {
        &self.depth_first[self.places(node)]
    }

    /// Returns every node, each followed by its descendants. Store nodes in this order to have
    /// parents come first.
    #[inline]
    #[must_use]
    pub fn depth_first(&self) -> &[u32] {
        &self.depth_first
    }

    /// Does what [`Forest::mark_subtrees`](crate::Forest::mark_subtrees) does.
    #[track_caller]
    pub fn mark_subtrees(&self, tops: &Mask, marked: &mut Mask) {
        self.links.check_masks(tops, marked);
        marked.fill(false);
        let marked = marked.words_mut();
        for (index, &word) in tops.words().iter().enumerate().filter(|&(_, &word)| word != 0) {
            // Among many tops, most come with a parent that is a later one.
            let early = if word.count_ones() > MANY {
                word & self.links.before_parent.words()[index]
            } else {
                0
            };
            let is_covered = |step: &usize| {
                self.parent(index * WORD_BITS + step).is_some_and(|it| tops.contains(it))
            };
            let word = ones_of(early).filter(is_covered).fold(word, |word, step| word ^ 1 << step);
            // Below a marked node, all are marked already.
            while let Some(step) = ones_of(word & !marked[index]).next() {
                let top = index * WORD_BITS + step;
                if self.unbroken.contains(top) {
                    set_run(marked, top..top + self.places(top).len());
                    continue;
                }
                self.descend(top, |_, node| {
                    let is_new = !bit(marked, node);
                    set_bit(marked, node, true);
                    is_new
                });
            }
        }
    }

    /// Gives `visit` the depth-first place and the index of each node of a subtree. Where that returns
    /// false, the node's descendants are passed over.
    #[inline(always)]
    pub(super) fn descend(&self, top: usize, mut visit: impl FnMut(usize, usize) -> bool) {
        let mut places = self.places(top);
        while let Some(place) = places.next() {
            let node = self.depth_first[place] as usize;
            if !visit(place, node) {
                places.start = self.places(node).end;
            }
        }
    }

    /// Returns whether some node is stored before its parent.
    #[inline]
    pub(super) fn is_reordered(&self) -> bool {
        !self.parents_depth_first.is_empty()
    }

    /// Returns where `node` and its descendants are in the depth-first order.
    #[inline]
    #[track_caller]
    pub(super) fn places(&self, node: usize) -> Range<usize> {
        self.subtrees[node].start as usize..self.subtrees[node].end as usize
    }
}

fn set_run(words: &mut [u64], Range { mut start, end }: Range<usize>) {
    while start < end {
        let count = (end - start).min(WORD_BITS - start % WORD_BITS);
        words[start / WORD_BITS] |= u64::MAX >> (WORD_BITS - count) << (start % WORD_BITS);
        start += count;
    }
}

impl fmt::Debug for Hierarchy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Hierarchy ")?;
        f.debug_list().entries((0..self.len()).map(|node| self.parent(node))).finish()
    }
}
