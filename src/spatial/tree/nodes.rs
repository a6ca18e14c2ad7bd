//! What a tree is made of.
//!
//! A *node* has up to eight children, in its first lanes, and the box around each. All the nodes of
//! a *level* have their children on the level below:
//!
//! ```text
//! level 2 and up   branches, up to the root
//! level 1          clusters: up to 64 entities, and a home (see `cluster.rs`)
//! level 0          leaves, whose children are entities
//! ```
//!
//! A *slot* is one lane of one node. Each child knows its slot, so a change can climb from an entity
//! to the root. The root is at least a cluster, and only it may have no children.
//!
//! A box that is empty or not finite would spoil every box above it. Such an entity is *loose*: it
//! is kept in a list beside the nodes, which only culling looks at.

use alloc::vec;
use alloc::vec::Vec;

use swathe_simd::shared::{gather, prefetch};

use super::cluster::Home;
use super::paged::Paged;
use super::upkeep::Upkeep;
use crate::lanes::AabbxN;
use crate::spatial::bits::{LANES, first_lanes};
use crate::spatial::walk::Boxes;
use crate::{Aabb, Kernels, Lanes, f32x8};

pub(super) const LEAVES: usize = 0;
pub(super) const CLUSTERS: usize = 1;

/// The slot of the root, of a node that is not in use, and of an index that has no entity.
pub(super) const NOWHERE: u32 = u32::MAX;
/// The slot of an entity that an edit has yet to find a place for.
pub(super) const WAITING: u32 = u32::MAX - 1;
/// Added to a position in the list of loose entities, it makes a slot.
pub(super) const LOOSE: u32 = 1 << 31;

#[inline(always)]
pub(super) fn slot(node: u32, lane: usize) -> u32 {
    node * LANES as u32 + lane as u32
}

#[inline(always)]
pub(super) fn node_and_lane(slot: u32) -> (u32, usize) {
    (slot / LANES as u32, slot as usize % LANES)
}

/// Returns whether a box is finite and not empty.
#[inline(always)]
pub(super) fn is_usable(aabb: Aabb) -> bool {
    aabb.overlaps(aabb)
}

#[inline(always)]
pub(super) fn gather_boxes<L: Lanes>(boxes: &[Aabb], indices: &[u32; LANES]) -> AabbxN<L> {
    gather::<L, _, Aabb>(
        #[inline(always)]
        |lane| boxes[indices[lane] as usize],
    )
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
}

impl Node {
    const UNUSED: Self =
        Self { children: [0; LANES], slot: NOWHERE, layers: u32::MAX, len: 0, is_stale: false };

    #[inline(always)]
    pub(super) fn children(&self) -> &[u32] {
        &self.children[..usize::from(self.len)]
    }

    /// Returns a bit for each lane that has a child.
    #[inline(always)]
    pub(super) fn lanes(&self) -> u32 {
        first_lanes(self.len.into())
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
}

impl Level {
    pub(super) const NEW: Self =
        Self { boxes: Paged::new(), nodes: Paged::new(), unused: Vec::new() };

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
    }
}

/// A tree in three dimensions. Rectangles lie in it at `z = 0`.
#[derive(Clone, Debug)]
pub struct Tree {
    pub(super) kernels: Kernels,
    /// Any above `top` are empty.
    pub(super) levels: Vec<Level>,
    pub(super) top: usize,
    pub(super) root: u32,
    /// One for each cluster.
    pub(super) homes: Paged<Home>,
    /// One for each index.
    pub(super) slots: Vec<u32>,
    /// An entity past the end is in every layer.
    pub(super) layers: Vec<u32>,
    pub(super) loose: Vec<(u32, Aabb)>,
    pub(super) upkeep: Upkeep,
}

impl Tree {
    /// Returns a tree that has not even a root.
    #[inline]
    pub(super) fn bare(kernels: Kernels) -> Self {
        Self {
            kernels,
            levels: vec![Level::NEW; CLUSTERS + 1],
            top: CLUSTERS,
            root: 0,
            homes: Paged::new(),
            slots: Vec::new(),
            layers: Vec::new(),
            loose: Vec::new(),
            upkeep: Upkeep::default(),
        }
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<Aabb> {
        match *self.slots.get(index)? {
            NOWHERE => None,
            slot @ LOOSE.. => Some(self.loose[(slot - LOOSE) as usize].1),
            slot => Some(self.box_at(LEAVES, slot)),
        }
    }

    #[inline(always)]
    pub(super) fn box_at(&self, level: usize, slot: u32) -> Aabb {
        let (node, lane) = node_and_lane(slot);
        self.levels[level].boxes[node].get(lane)
    }

    #[inline(always)]
    pub(super) fn parent(&self, level: usize, node: u32) -> u32 {
        node_and_lane(self.levels[level].nodes[node].slot).0
    }

    #[inline(always)]
    pub(super) fn layers_of(&self, entity: u32) -> u32 {
        self.layers.get(entity as usize).copied().unwrap_or(u32::MAX)
    }

    /// Tells a child of a node on `level` where it is.
    #[inline(always)]
    fn tell(&mut self, level: usize, child: u32, slot: u32) {
        match level {
            LEAVES => self.slots[child as usize] = slot,
            _ => self.levels[level - 1].nodes[child].slot = slot,
        }
    }

    /// Tells all of a node's children where they are, and takes on their layers.
    #[inline]
    pub(super) fn adopt(&mut self, level: usize, node: u32) {
        let parent = self.levels[level].nodes[node];
        for (lane, &child) in parent.children().iter().enumerate() {
            self.tell(level, child, slot(node, lane));
        }
        self.gather_layers(level, node);
    }

    /// Gives a node just its children's layers, and returns whether that changed them.
    #[inline]
    pub(super) fn gather_layers(&mut self, level: usize, node: u32) -> bool {
        if self.layers.is_empty() {
            return false;
        }
        let of_child = |&child: &u32| match level {
            LEAVES => self.layers_of(child),
            _ => self.levels[level - 1].nodes[child].layers,
        };
        let children = self.levels[level].nodes[node].children();
        let layers = children.iter().map(of_child).fold(0, |all, layers| all | layers);
        core::mem::replace(&mut self.levels[level].nodes[node].layers, layers) != layers
    }

    /// Adds a child to a node that has room. Nothing above the node changes.
    #[inline]
    pub(super) fn link(&mut self, level: usize, node: u32, (child, bounds): (u32, Aabb)) {
        let Level { boxes, nodes, .. } = &mut self.levels[level];
        let lane = usize::from(nodes[node].len);
        nodes[node].len += 1;
        nodes[node].children[lane] = child;
        boxes[node].set(lane, bounds);
        self.tell(level, child, slot(node, lane));
    }

    /// Takes a child from its slot, which the node's last child fills. Nothing above the node changes.
    #[inline]
    pub(super) fn unlink(&mut self, level: usize, slot: u32) {
        let (node, lane) = node_and_lane(slot);
        let Level { boxes, nodes, .. } = &mut self.levels[level];
        let (boxes, node) = (&mut boxes[node], &mut nodes[node]);
        node.len -= 1;
        let last = usize::from(node.len);
        let moved = node.children[last];
        node.children[lane] = moved;
        boxes.set(lane, boxes.get(last));
        boxes.set(last, Aabb::EMPTY);
        if lane != last {
            self.tell(level, moved, slot);
        }
    }

    /// Works out the boxes and layers from a node up, as far as they change.
    #[inline]
    pub(super) fn refit_upwards(&mut self, level: usize, mut node: u32) {
        for level in level..self.top {
            let layers_changed = self.gather_layers(level, node);
            let bounds = self.levels[level].boxes[node].enclosing::<f32x8>();
            let (parent, lane) = node_and_lane(self.levels[level].nodes[node].slot);
            let above = &mut self.levels[level + 1].boxes[parent];
            if above.get(lane) == bounds && !layers_changed {
                return;
            }
            above.set(lane, bounds);
            node = parent;
        }
        self.gather_layers(self.top, node);
    }

    /// Adds `layers` to a leaf and to all the nodes above it.
    #[inline]
    pub(super) fn spread_layers(&mut self, mut node: u32, layers: u32) {
        for level in LEAVES..=self.top {
            self.levels[level].nodes[node].layers |= layers;
            node = self.parent(level, node);
        }
    }

    /// Returns a cluster with no leaves and no parent.
    #[inline]
    pub(super) fn acquire_cluster(&mut self) -> u32 {
        let cluster = self.levels[CLUSTERS].acquire();
        if self.homes.first_from(cluster).is_none() {
            self.homes.push(Home::NEW);
        }
        cluster
    }

    /// Adds an empty level, or uses one that was left.
    #[inline]
    pub(super) fn raise_top(&mut self) {
        self.top += 1;
        if self.levels.len() == self.top {
            self.levels.push(Level::NEW);
        }
    }
}
