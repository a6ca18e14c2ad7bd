//! Which node is whose parent, as linked lists of children.
//!
//! Each list is in rising order, so the links depend only on the parents, and not on the edits that
//! led to them.

mod mark;

use alloc::vec;
use alloc::vec::Vec;
use core::{iter, mem};

use crate::{HierarchyError, Mask};

/// The parent of a root, and the end of any list of nodes.
pub(super) const NONE: u32 = u32::MAX;
/// About as many parents as can be searched in the time that it takes to follow one link.
const SCAN: usize = 64;

/// Each array has an entry for every index. They are apart because each job reads only one of them.
#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Links {
    pub(super) parents: Vec<u32>,
    ways: Vec<Ways>,
    /// The sibling before each. A first child has the last, so that a list can grow at its end.
    previous: Vec<u32>,
    /// The indices in use.
    pub(super) nodes: Mask,
    pub(super) roots: Mask,
    /// The nodes whose index is lower than their parent's.
    pub(super) before_parent: Mask,
}

/// Where a walk down a tree can go from a node. Roots are not siblings.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Ways {
    first_child: u32,
    next_sibling: u32,
}

const NOWHERE: Ways = Ways { first_child: NONE, next_sibling: NONE };

#[inline]
pub(super) fn node_or_none(link: u32) -> Option<usize> {
    (link != NONE).then_some(link as usize)
}

impl Links {
    #[inline]
    pub(super) fn new(parents: &[Option<usize>]) -> Result<Self, HierarchyError> {
        let len = parents.len();
        u32::try_from(len).map_err(|_| HierarchyError::TooManyNodes)?;
        let mut links = Self {
            parents: vec![NONE; len],
            ways: vec![NOWHERE; len],
            previous: vec![NONE; len],
            nodes: Mask::filled(len, true),
            roots: Mask::filled(len, true),
            before_parent: Mask::new(len),
        };
        for (node, &parent) in parents.iter().enumerate() {
            if let Some(parent) = parent.filter(|&parent| parent >= len) {
                return Err(HierarchyError::ParentOutOfRange { node, parent, len });
            }
            links.attach(node, parent);
        }
        // A node that no root reaches is on a cycle or hangs from one, so a climb from it comes round.
        let mut seen = Mask::new(len);
        links.mark(&links.roots, &mut seen);
        let Some(mut node) = seen.iter().position(|seen| !seen) else { return Ok(links) };
        while !seen.contains(node) {
            seen.set(node, true);
            node = links.parents[node] as usize;
        }
        Err(HierarchyError::Cycle { node })
    }

    pub(super) fn reserve(&mut self, additional: usize) {
        self.parents.reserve(additional);
        self.ways.reserve(additional);
        self.previous.reserve(additional);
        for mask in [&mut self.nodes, &mut self.roots, &mut self.before_parent] {
            mask.reserve(additional);
        }
    }

    /// Adds a free index at the end.
    pub(super) fn grow(&mut self) {
        self.parents.push(NONE);
        self.ways.push(NOWHERE);
        self.previous.push(NONE);
        for mask in [&mut self.nodes, &mut self.roots, &mut self.before_parent] {
            mask.push(false);
        }
    }

    /// Makes a free index a root, or frees a root that has no children.
    pub(super) fn set_used(&mut self, node: usize, is_used: bool) {
        self.nodes.set(node, is_used);
        self.roots.set(node, is_used);
    }

    /// Makes a root a child of `parent`, if there is one.
    pub(super) fn attach(&mut self, node: usize, parent: Option<usize>) {
        let Some(parent) = parent else { return };
        let first = self.first_child(parent);
        let link = match first.filter(|&first| first < node) {
            Some(first) => {
                let before = self.sibling_before(node, first);
                &mut self.ways[before].next_sibling
            }
            None => &mut self.ways[parent].first_child,
        };
        let next = mem::replace(link, node as u32);
        self.ways[node].next_sibling = next;
        self.previous[node] = match node_or_none(next).or(first) {
            Some(after) => mem::replace(&mut self.previous[after], node as u32),
            None => node as u32,
        };
        self.parents[node] = parent as u32;
        self.roots.set(node, false);
        self.before_parent.set(node, node < parent);
    }

    /// Finds the highest node below `node` in the list that starts with `first`.
    ///
    /// A short list is quickly walked from its end. A long one is likely to have a member near `node`,
    /// which a search of the parents on either side soon finds. So the two ways take turns.
    fn sibling_before(&self, node: usize, first: usize) -> usize {
        let (parent, mut listed) = (self.parents[first], self.previous[first] as usize);
        let (mut below, mut above) = self.parents.split_at(node);
        while listed > node {
            listed = self.previous[listed] as usize;
            let (lower, higher);
            (below, lower) = below.split_at(below.len().saturating_sub(SCAN));
            if lower.contains(&parent) {
                return below.len()
                    + lower.iter().rposition(|&it| it == parent).expect("it is there");
            }
            let start = self.parents.len() - above.len();
            (higher, above) = above.split_at(above.len().min(SCAN));
            if higher.contains(&parent) {
                let after =
                    start + higher.iter().position(|&it| it == parent).expect("it is there");
                return self.previous[after] as usize;
            }
        }
        listed
    }

    /// Makes a node a root.
    pub(super) fn detach(&mut self, node: usize) {
        let Some(parent) = node_or_none(self.parents[node]) else { return };
        let first = self.ways[parent].first_child as usize;
        let (previous, next) = (self.previous[node], self.ways[node].next_sibling);
        if node == first {
            self.ways[parent].first_child = next;
        } else {
            self.ways[previous as usize].next_sibling = next;
        }
        self.previous[node_or_none(next).unwrap_or(first)] = previous;
        (self.parents[node], self.previous[node], self.ways[node].next_sibling) =
            (NONE, NONE, NONE);
        self.roots.set(node, true);
        self.before_parent.set(node, false);
    }

    #[inline]
    #[track_caller]
    pub(super) fn children(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        iter::successors(self.first_child(node), |&child| {
            node_or_none(self.ways[child].next_sibling)
        })
    }

    #[inline]
    #[track_caller]
    pub(super) fn first_child(&self, node: usize) -> Option<usize> {
        node_or_none(self.ways[node].first_child)
    }

    /// Iterates over `node` and then its ancestors.
    #[inline]
    pub(super) fn lineage(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        iter::successors(Some(node), |&node| node_or_none(self.parents[node]))
    }

    /// Iterates over `top` and its descendants, depth first.
    #[inline]
    pub(super) fn subtree(&self, top: usize) -> impl Iterator<Item = usize> + Clone {
        iter::successors(Some(top), move |&node| {
            self.first_child(node).or_else(|| self.after(node, top))
        })
    }

    /// Returns what follows the descendants of `node`, in a depth-first walk of those of `top`.
    #[inline]
    fn after(&self, node: usize, top: usize) -> Option<usize> {
        let mut below_top = self.lineage(node).take_while(|&node| node != top);
        below_top.find_map(|node| node_or_none(self.ways[node].next_sibling))
    }
}
