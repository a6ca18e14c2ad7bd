//! What a tree is made of.
//!
//! All the nodes of a *level* have their children on the level below:
//!
//! ```text
//! level 2 and up   branches, up to the root
//! level 1          clusters: up to 64 entities, and a home (see `cluster.rs`)
//! level 0          leaves, whose children are entities
//! ```
//!
//! The root is at least a cluster, and only it may have no children.
//!
//! A box that is empty or not finite would spoil every box above it. Such an entity is *loose*: it
//! is kept in a list beside the nodes. Culling looks at those that are not empty.

use alloc::collections::VecDeque;
use alloc::vec;
use alloc::vec::Vec;

use super::divide::Workshop;
use super::home::Home;
use super::level::{Level, NOWHERE, node_and_lane, slot};
use super::paged::Paged;
use super::tidy::Plan;
use crate::spatial::walk::MAX_LEVELS;
use crate::{Aabb, Kernels, Vec3, f32x8};

pub(super) const LEAVES: usize = 0;
pub(super) const CLUSTERS: usize = 1;

/// The slot of an index that has yet to be given a box.
pub(super) const VACANT: u32 = NOWHERE - 1;
/// The slot of an entity that an edit has yet to find a place for.
pub(super) const WAITING: u32 = NOWHERE - 2;
/// A loose entity's slot is this, plus twice its position in its list, plus the list's number.
pub(super) const LOOSE: u32 = 1 << 31;

#[inline(always)]
pub(super) fn loose_position(slot: u32) -> usize {
    (slot - LOOSE) as usize / 2
}

/// Returns whether a box is finite and not empty.
#[inline(always)]
pub(super) fn is_usable(aabb: Aabb) -> bool {
    aabb.overlaps(aabb)
}

/// The work that edits leave for `upkeep.rs`.
#[derive(Clone, Debug, Default)]
pub(super) struct Upkeep {
    pub(super) waiting: Vec<(u32, Aabb)>,
    pub(super) worn: VecDeque<u32>,
    pub(super) urgent: VecDeque<u32>,
    /// The moves that have not yet paid for any tidying.
    pub(super) credit: usize,
    /// The step that most entities take in this update.
    pub(super) drift: Vec3,
    /// Room for threads to tidy in.
    pub(super) plans: Vec<Plan>,
    pub(super) workshop: Workshop,
    /// For how many more updates the workshop is kept, in case of another build.
    pub(super) lease: u8,
}

/// A tree in three dimensions. Rectangles lie in it at `z = 0`.
#[derive(Clone, Debug, Default)]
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
    /// Those whose boxes are not empty, and those whose boxes are.
    pub(super) loose: [Vec<(u32, Aabb)>; 2],
    /// How many entities have usable boxes, and the most that the nodes have had room for.
    pub(super) held: usize,
    pub(super) most_held: usize,
    pub(super) upkeep: Upkeep,
}

impl Tree {
    /// `clone_from`, in the memory that it has. Nothing waits between edits, and the workshop is scratch.
    #[inline]
    pub(super) fn copy_from(&mut self, source: &Self) {
        let Self {
            kernels,
            levels,
            top,
            root,
            homes,
            slots,
            layers,
            loose,
            held,
            most_held,
            upkeep,
        } = source;
        (self.kernels, self.top, self.root) = (*kernels, *top, *root);
        (self.held, self.most_held, self.upkeep.credit) = (*held, *most_held, upkeep.credit);
        self.levels.resize(levels.len(), Level::NEW);
        self.levels.iter_mut().zip(levels).for_each(|(level, source)| level.copy_from(source));
        self.homes.copy_from(homes);
        self.slots.clone_from(slots);
        self.layers.clone_from(layers);
        self.loose.clone_from(loose);
        self.upkeep.worn.clone_from(&upkeep.worn);
        self.upkeep.urgent.clone_from(&upkeep.urgent);
    }

    /// Returns a tree that has not even a root.
    #[inline]
    pub(super) fn bare(kernels: Kernels) -> Self {
        Self { kernels, levels: vec![Level::NEW; MAX_LEVELS], ..Self::default() }
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<Aabb> {
        match *self.slots.get(index)? {
            WAITING.. => None,
            slot @ LOOSE.. => Some(self.loose[slot as usize % 2][loose_position(slot)].1),
            slot => Some(self.box_at(LEAVES, slot)),
        }
    }

    /// Lists an entity whose box is not usable.
    #[inline]
    pub(super) fn add_loose(&mut self, entity: u32, aabb: Aabb) {
        let list = usize::from(aabb.is_empty());
        self.slots[entity as usize] = LOOSE + (2 * self.loose[list].len() + list) as u32;
        self.loose[list].push((entity, aabb));
    }

    #[inline]
    pub(super) fn remove_loose(&mut self, slot: u32) {
        let (list, position) = (&mut self.loose[slot as usize % 2], loose_position(slot));
        list.swap_remove(position);
        list.get(position).inspect(|(moved, _)| self.slots[*moved as usize] = slot);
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

    /// Tells all below a filled cluster or leaf where they are, and takes on their layers.
    #[inline]
    pub(super) fn adopt(&mut self, level: usize, node: u32) {
        let parent = self.levels[level].nodes[node];
        for (lane, &child) in parent.children().iter().enumerate() {
            self.tell(level, child, slot(node, lane));
            if level > LEAVES {
                self.adopt(LEAVES, child);
            }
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

    /// Returns a cluster with no leaves and no parent.
    #[inline]
    pub(super) fn acquire_cluster(&mut self) -> u32 {
        let cluster = self.levels[CLUSTERS].acquire();
        if cluster == self.homes.len {
            self.homes.push(Home::default());
        }
        cluster
    }
}
