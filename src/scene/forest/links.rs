//! The shape of a forest, as linked lists of children.

use alloc::vec;
use alloc::vec::Vec;
use core::iter;

use crate::scene::propagation::NONE;
use crate::{Hierarchy, Mask};

/// Each array has an entry for every index. They are apart because each job reads only one of them.
#[derive(Clone)]
pub(super) struct Links {
    pub(super) parents: Vec<u32>,
    pub(super) ways: Vec<Ways>,
    /// The sibling before each. A first child has the last, so that a list can grow at its end.
    previous: Vec<u32>,
    /// The indices in use.
    pub(super) nodes: Mask,
    pub(super) roots: Mask,
    /// The nodes whose index is lower than their parent's.
    pub(super) before_parent: Mask,
    /// The index that was freed last. Its next sibling is the one freed before, and so on.
    vacant: u32,
}

/// Where a walk down a tree can go from a node. Roots are not siblings.
#[derive(Clone, Copy)]
pub(super) struct Ways {
    pub(super) first_child: u32,
    pub(super) next_sibling: u32,
}

const NOWHERE: Ways = Ways { first_child: NONE, next_sibling: NONE };

#[inline]
pub(super) fn node_or_none(link: u32) -> Option<usize> {
    (link != NONE).then_some(link as usize)
}

impl Links {
    pub(super) fn new(hierarchy: &Hierarchy) -> Self {
        let len = hierarchy.len();
        let mut links = Self {
            parents: vec![NONE; len],
            ways: vec![NOWHERE; len],
            previous: vec![NONE; len],
            nodes: Mask::filled(len, true),
            roots: Mask::filled(len, true),
            before_parent: Mask::new(len),
            vacant: NONE,
        };
        (0..len).for_each(|node| links.attach(node, hierarchy.parent(node)));
        links
    }

    pub(super) fn reserve(&mut self, additional: usize) {
        self.parents.reserve(additional);
        self.ways.reserve(additional);
        self.previous.reserve(additional);
        for mask in [&mut self.nodes, &mut self.roots, &mut self.before_parent] {
            mask.reserve(additional);
        }
    }

    /// Adds a root with no children, unless the indices have run out.
    pub(super) fn add(&mut self) -> Option<usize> {
        let node = node_or_none(self.vacant).unwrap_or(self.parents.len());
        if node < self.parents.len() {
            self.vacant = self.ways[node].next_sibling;
            self.ways[node] = NOWHERE;
            self.nodes.set(node, true);
            self.roots.set(node, true);
        } else if node < NONE as usize {
            self.parents.push(NONE);
            self.ways.push(NOWHERE);
            self.previous.push(NONE);
            self.nodes.push(true);
            self.roots.push(true);
            self.before_parent.push(false);
        } else {
            return None;
        }
        Some(node)
    }

    /// Frees the index of a node that has no children.
    pub(super) fn remove_leaf(&mut self, node: usize) {
        self.detach(node);
        self.nodes.set(node, false);
        self.roots.set(node, false);
        self.ways[node].next_sibling = self.vacant;
        self.vacant = node as u32;
    }

    /// Makes a root the last child of `parent`, if there is one.
    pub(super) fn attach(&mut self, node: usize, parent: Option<usize>) {
        let Some(parent) = parent else { return };
        if let Some(first) = node_or_none(self.ways[parent].first_child) {
            let last = self.previous[first];
            self.ways[last as usize].next_sibling = node as u32;
            (self.previous[node], self.previous[first]) = (last, node as u32);
        } else {
            (self.ways[parent].first_child, self.previous[node]) = (node as u32, node as u32);
        }
        self.parents[node] = parent as u32;
        self.roots.set(node, false);
        self.before_parent.set(node, node < parent);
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
        (self.parents[node], self.ways[node].next_sibling) = (NONE, NONE);
        self.roots.set(node, true);
        self.before_parent.set(node, false);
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
            node_or_none(self.ways[node].first_child).or_else(|| self.after(node, top))
        })
    }

    /// Returns what follows the descendants of `node`, in a depth-first walk of those of `top`.
    #[inline]
    pub(super) fn after(&self, node: usize, top: usize) -> Option<usize> {
        let mut below_top = self.lineage(node).take_while(|&node| node != top);
        below_top.find_map(|node| node_or_none(self.ways[node].next_sibling))
    }
}
