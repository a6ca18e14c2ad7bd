//! Writing new boxes to the leaves, and working out the boxes above them.
//!
//! In a large tree, nearly every node that this touches is a miss of the cache. So each step goes
//! over a batch twice: to ask for all that it will need, and then to use it.

use core::mem;

use swathe_simd::shared::{enclosing, prefetch};

use super::home::FEWEST;
use super::level::{Level, NOWHERE, node_and_lane, slot};
use super::nodes::{CLUSTERS, LEAVES, LOOSE, Tree, VACANT, WAITING, is_usable, loose_position};
use crate::engine::dispatched;
use crate::lanes::AabbxN;
use crate::spatial::bits::lanes_of;
use crate::spatial::walk::Boxes;
use crate::{Aabb, LaneMask, Lanes, Vec3};

const BATCH: usize = 32;

/// How many entities a build gets through in the time to place one, and to tidy a cluster.
const BUILT_FOR_PLACING: usize = 8;
const BUILT_FOR_TIDYING: usize = 128;

dispatched! {
    /// Gives some entities their boxes, and lists the leaves whose own boxes that may change.
    pub(super) fn write_some(tree: &mut Tree, indices: &[usize], boxes: &[Aabb]) {
        for &index in indices {
            if let slot @ ..LOOSE = tree.slots[index] {
                prefetch(&tree.levels[LEAVES].boxes[node_and_lane(slot).0]);
            }
        }
        for (&index, &aabb) in indices.iter().zip(boxes) {
            let slot @ ..LOOSE = tree.slots[index] else {
                tree.write(index, aabb);
                continue;
            };
            let ((leaf, lane), leaves) = (node_and_lane(slot), &mut tree.levels[LEAVES]);
            if !stays_within::<L>(&leaves.boxes[leaf], lane, aabb) {
                prefetch(&leaves.nodes[leaf]);
                leaves.stale.push(leaf);
            }
            leaves.boxes[leaf].set(lane, aabb);
        }
    }
}

/// Returns whether the leaf's own box can stay as it is when one lane gets a `new` one. It must hold
/// that already. It may become a little too large, until one of its entities moves outwards.
#[inline(always)]
fn stays_within<L: Lanes>(leaf: &Boxes, lane: usize, new: Aabb) -> bool {
    let old = leaf.get(lane);
    let is_nudged =
        ((new.min - old.min).max(old.max - new.max) - (new.max - new.min)).max_element() <= 0.0;
    is_nudged & leaf.enclosing::<L>().contains_aabb(new)
}

/// Returns the lanes whose boxes are far from their leaf's `old` box, which has moved by `drift`.
#[inline(always)]
pub(super) fn jumped<L: Lanes>(boxes: AabbxN<L>, old: Aabb, drift: Vec3) -> u32 {
    let margin = old.size().max_element();
    let reach = AabbxN::splat(Aabb::new(old.min + drift - margin, old.max + drift + margin));
    !reach.contains_aabb(boxes).bitmask()
}

dispatched! {
    pub(super) fn refit_leaves(tree: &mut Tree) {
        let mut stale = mem::take(&mut tree.levels[LEAVES].stale);
        for batch in stale.chunks(BATCH) {
            if tree.is_beyond_repair() {
                break;
            }
            for &leaf in batch {
                prefetch(&tree.levels[LEAVES].boxes[leaf]);
                let above = tree.levels[LEAVES].nodes[leaf].slot;
                if above != NOWHERE {
                    tree.levels[CLUSTERS].prefetch(node_and_lane(above).0);
                }
            }
            for &leaf in batch {
                tree.refit_leaf::<L>(leaf);
            }
        }
        stale.clear();
        tree.levels[LEAVES].stale = stale;
    }
}

dispatched! {
    pub(super) fn refit_branches(tree: &mut Tree) {
        for level in CLUSTERS..=tree.top {
            let mut stale = mem::take(&mut tree.levels[level].stale);
            for batch in stale.chunks(BATCH) {
                for &branch in batch {
                    tree.levels[level].prefetch(branch);
                    if level == CLUSTERS {
                        prefetch(&tree.homes[branch]);
                    }
                }
                for &branch in batch.iter().filter(|_| level < tree.top) {
                    prefetch(&tree.levels[level + 1].boxes[tree.parent(level, branch)]);
                }
                for &branch in batch {
                    tree.refit_branch::<L>(level, branch);
                }
            }
            stale.clear();
            tree.levels[level].stale = stale;
        }
    }
}

impl Tree {
    /// Returns whether an edit has left so much to do that a build is quicker.
    #[inline]
    pub(super) fn is_beyond_repair(&self) -> bool {
        let (waiting, urgent) = (self.upkeep.waiting.len(), self.upkeep.urgent.len());
        let work = waiting * BUILT_FOR_PLACING + urgent * BUILT_FOR_TIDYING;
        work > self.slots.len().max(4 * BUILT_FOR_TIDYING)
    }

    /// Gives an entity a new box, or adds it. It does not list the leaf.
    #[inline]
    pub(super) fn write(&mut self, index: usize, aabb: Aabb) {
        match self.slots[index] {
            slot @ ..LOOSE => {
                let (leaf, lane) = node_and_lane(slot);
                self.levels[LEAVES].boxes[leaf].set(lane, aabb);
            }
            WAITING => {}
            VACANT.. => self.wait(index as u32, aabb),
            slot if !is_usable(aabb) && aabb.is_empty() == (slot % 2 == 1) => {
                self.loose[slot as usize % 2][loose_position(slot)].1 = aabb;
            }
            slot => {
                self.remove_loose(slot);
                self.wait(index as u32, aabb);
            }
        }
    }

    /// Has an entity that is in no leaf wait for a place, or makes it loose.
    #[inline]
    fn wait(&mut self, entity: u32, aabb: Aabb) {
        if !is_usable(aabb) {
            return self.add_loose(entity, aabb);
        }
        self.upkeep.waiting.push((entity, aabb));
        (self.slots[entity as usize], self.held) = (WAITING, self.held + 1);
    }

    #[inline]
    pub(super) fn take_from_leaf(&mut self, slot: u32) {
        let cluster = self.parent(LEAVES, node_and_lane(slot).0);
        self.unlink(LEAVES, slot);
        self.held -= 1;
        let home = &mut self.homes[cluster];
        home.count -= 1;
        if usize::from(home.count) == FEWEST - 1 && !mem::replace(&mut home.is_worn, true) {
            self.upkeep.worn.push_back(cluster);
        }
    }

    #[inline(always)]
    fn refit_leaf<L: Lanes>(&mut self, leaf: u32) {
        let Level { boxes, nodes, .. } = &self.levels[LEAVES];
        let (mut boxes, node) = (boxes[leaf].load::<L>(), &nodes[leaf]);
        if node.slot == NOWHERE {
            return;
        }
        let (above, old) = (node.slot, self.box_at(CLUSTERS, node.slot));
        let jumped = jumped(boxes, old, self.upkeep.drift) & node.lanes();
        if jumped != 0 || node.len == 0 {
            self.take_out(leaf, jumped);
            if self.levels[LEAVES].nodes[leaf].len == 0 {
                return self.drop_empty(LEAVES, leaf);
            }
            boxes = self.levels[LEAVES].boxes[leaf].load::<L>();
        }
        self.report(CLUSTERS, above, enclosing(boxes));
    }

    #[inline(always)]
    fn refit_branch<L: Lanes>(&mut self, level: usize, branch: u32) {
        let bounds = self.levels[level].boxes[branch].enclosing::<L>();
        let node = &mut self.levels[level].nodes[branch];
        node.is_stale = false;
        let (above, is_empty) = (node.slot, node.len == 0);
        if level == CLUSTERS && !is_empty {
            self.inspect::<L>(branch, bounds);
        }
        match above {
            NOWHERE => {}
            _ if is_empty => self.drop_empty(level, branch),
            _ => self.report(level + 1, above, bounds),
        }
    }

    /// Gives a slot its box, and lists its node if that changed it.
    #[inline(always)]
    fn report(&mut self, level: usize, slot: u32, bounds: Aabb) {
        let (node, lane) = node_and_lane(slot);
        let boxes = &mut self.levels[level].boxes[node];
        if boxes.get(lane) != bounds {
            boxes.set(lane, bounds);
            self.list_stale(level, node);
        }
    }

    #[inline(always)]
    pub(super) fn list_stale(&mut self, level: usize, node: u32) {
        if !mem::replace(&mut self.levels[level].nodes[node].is_stale, true) {
            self.levels[level].stale.push(node);
        }
    }

    /// Releases a node that has no children left, and lists its parent.
    #[inline]
    pub(super) fn drop_empty(&mut self, level: usize, node: u32) {
        let above = self.levels[level].nodes[node].slot;
        self.unlink(level + 1, above);
        self.levels[level].release(node);
        self.list_stale(level + 1, node_and_lane(above).0);
    }

    /// Takes some lanes' entities out of a leaf, to wait for a place.
    #[inline]
    fn take_out(&mut self, leaf: u32, lanes: u32) {
        // The last lanes first, since taking one out moves the last.
        for lane in lanes_of(u32::from((lanes as u8).reverse_bits())).map(|lane| 7 - lane) {
            let entity = self.levels[LEAVES].nodes[leaf].children[lane];
            let aabb = self.box_at(LEAVES, slot(leaf, lane));
            self.take_from_leaf(slot(leaf, lane));
            self.wait(entity, aabb);
        }
    }
}
