//! The nodes of one level of a tree.
//!
//! A *node* has up to eight children, in its first lanes, and the box around each. A *slot* is one
//! lane of one node. Each child knows its slot, so a change can climb from an entity to the root.

use alloc::vec::Vec;

use swathe_simd::shared::prefetch;

use super::paged::Paged;
use crate::spatial::bits::LANES;
use crate::spatial::walk::Boxes;

/// The slot of the root, of a node that is not in use, and of an entity that was removed.
pub(super) const NOWHERE: u32 = u32::MAX;

#[inline(always)]
pub(super) fn slot(node: u32, lane: usize) -> u32 {
    node * LANES as u32 + lane as u32
}

#[inline(always)]
pub(super) fn node_and_lane(slot: u32) -> (u32, usize) {
    (slot / LANES as u32, slot as usize % LANES)
}

/// All of a node but its boxes. Most visits need only one or the other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) children: [u32; LANES],
    pub(super) slot: u32,
    /// At least every layer that an entity below it is in.
    pub(super) layers: u32,
    pub(super) len: u8,
    /// Whether it is listed to have its box worked out again.
    pub(super) is_stale: bool,
    /// Of a cluster, while all leaves are refitted: the lanes whose leaves have entities to give up.
    pub(super) unsettled: u8,
}

impl Node {
    const UNUSED: Self = Self {
        children: [0; LANES],
        slot: NOWHERE,
        layers: u32::MAX,
        len: 0,
        is_stale: false,
        unsettled: 0,
    };

    #[inline(always)]
    pub(super) fn children(&self) -> &[u32] {
        &self.children[..usize::from(self.len)]
    }

    /// Returns a bit for each lane that has a child.
    #[inline(always)]
    pub(super) fn lanes(&self) -> u32 {
        (1 << self.len) - 1
    }

    /// Returns whether an entity below it may be in the `wanted` layers, if any are chosen.
    #[inline(always)]
    pub(super) fn may_be_in(&self, wanted: Option<u32>) -> bool {
        wanted.is_none_or(|wanted| self.layers & wanted != 0)
    }

    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        usize::from(self.len) == LANES
    }
}

#[derive(Clone, Debug)]
pub(super) struct Level {
    pub(super) boxes: Paged<Boxes>,
    pub(super) nodes: Paged<Node>,
    unused: Vec<u32>,
    /// The nodes whose boxes are to be worked out again. A leaf may be here twice.
    pub(super) stale: Vec<u32>,
}

impl Level {
    pub(super) const NEW: Self =
        Self { boxes: Paged::new(), nodes: Paged::new(), unused: Vec::new(), stale: Vec::new() };

    #[inline]
    pub(super) fn copy_from(&mut self, Self { boxes, nodes, unused, stale }: &Self) {
        self.boxes.copy_from(boxes);
        self.nodes.copy_from(nodes);
        self.unused.clone_from(unused);
        self.stale.clone_from(stale);
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, node: u32) {
        prefetch(&self.boxes[node]);
        prefetch(&self.nodes[node]);
    }

    /// Returns a node with no children and no parent.
    #[inline]
    pub(super) fn acquire(&mut self) -> u32 {
        self.unused.pop().unwrap_or_else(|| {
            self.boxes.push(Boxes::EMPTY);
            self.nodes.push(Node::UNUSED)
        })
    }

    #[inline]
    pub(super) fn release(&mut self, node: u32) {
        (self.boxes[node], self.nodes[node]) = (Boxes::EMPTY, Node::UNUSED);
        self.unused.push(node);
    }

    #[inline]
    pub(super) fn clear(&mut self) {
        self.boxes.clear();
        self.nodes.clear();
        self.unused.clear();
        self.stale.clear();
    }

    /// Takes over the nodes of `other`, and returns what that adds to their numbers.
    #[inline]
    pub(super) fn append(&mut self, other: &mut Self) -> u32 {
        let Self { boxes, nodes, .. } = core::mem::replace(other, Self::NEW);
        self.boxes.append(boxes, Boxes::EMPTY);
        self.nodes.append(nodes, Node::UNUSED)
    }
}
