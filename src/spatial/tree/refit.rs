//! Writing new boxes to the leaves, and working out the boxes above them.
//!
//! In a large tree, nearly every node that this touches is a miss of the cache. So each step goes
//! over a batch twice: to ask for all that it will need, and then to use it.

use core::mem;

use swathe_simd::layout;
use swathe_simd::shared::{enclosing, prefetch};

use super::nodes::{
    CLUSTERS, LEAVES, LOOSE, Level, NOWHERE, Tree, gather_boxes, is_usable, node_and_lane, slot,
};
use crate::engine::dispatched;
use crate::lanes::AabbxN;
use crate::spatial::bits::lanes_of;
use crate::spatial::walk::Boxes;
use crate::{Aabb, LaneMask, Lanes, Vec3};

const BATCH: usize = 32;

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
                tree.upkeep.stale[LEAVES].push(leaf);
            }
            leaves.boxes[leaf].set(lane, aabb);
        }
    }
}

/// Returns whether the leaf's own box can stay as it is when one lane gets a `new` one. It must hold
/// that already. It may become a little too large, until one of its entities moves outwards.
#[inline(always)]
fn stays_within<L: Lanes>(leaf: &Boxes, lane: usize, new: Aabb) -> bool {
    let (AabbxN { min, max }, Aabb { min: low, max: high }) = (leaf.load::<L>(), new);
    let (old, size) = (leaf.get(lane), high - low);
    let is_nudged = ((low - old.min).max(old.max - high) - size).max_element() <= 0.0;
    let reaching = [
        min.x.cmple(low.x).any(),
        min.y.cmple(low.y).any(),
        min.z.cmple(low.z).any(),
        max.x.cmpge(high.x).any(),
        max.y.cmpge(high.y).any(),
        max.z.cmpge(high.z).any(),
    ];
    reaching.iter().fold(is_usable(new) & is_nudged, |all, &reaches| all & reaches)
}

dispatched! {
    /// Gives every entity in a leaf its box from `boxes`, and lists no leaves.
    pub(super) fn write_leaves(tree: &mut Tree, boxes: &[Aabb]) {
        let leaves = &mut tree.levels[LEAVES];
        let mut ahead = leaves.nodes.numbers().skip(3);
        for leaf in leaves.nodes.numbers() {
            if let Some(later) = ahead.next() {
                leaves.nodes[later].children().iter().for_each(|&it| prefetch(&boxes[it as usize]));
            }
            let node = &leaves.nodes[leaf];
            if node.len > 0 {
                // A spare lane may name an index that is gone.
                let indices = node.children.map(|index| index.min(boxes.len() as u32 - 1));
                let fetched = gather_boxes::<L>(boxes, &indices);
                let in_use = layout::first_lanes::<L>(node.len.into());
                leaves.boxes[leaf].store(&AabbxN::select(in_use, fetched, Aabb::EMPTY.into()));
            }
        }
    }
}

dispatched! {
    pub(super) fn refit_leaves(tree: &mut Tree) {
        let mut stale = mem::take(&mut tree.upkeep.stale[LEAVES]);
        for batch in stale.chunks(BATCH) {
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
        tree.upkeep.stale[LEAVES] = stale;
    }
}

dispatched! {
    pub(super) fn refit_branches(tree: &mut Tree) {
        for level in CLUSTERS..=tree.top {
            let mut stale = mem::take(&mut tree.upkeep.stale[level]);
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
            tree.upkeep.stale[level] = stale;
        }
    }
}

impl Tree {
    #[inline(always)]
    fn refit_leaf<L: Lanes>(&mut self, leaf: u32) {
        let Level { boxes, nodes, .. } = &self.levels[LEAVES];
        let (mut boxes, node) = (boxes[leaf].load::<L>(), &nodes[leaf]);
        if node.slot == NOWHERE {
            return;
        }
        let (above, old) = (node.slot, self.box_at(CLUSTERS, node.slot));
        let reach = AabbxN::splat(old.expanded(Vec3::splat(old.size().max_element())));
        let jumped = !reach.contains_aabb(boxes).bitmask() & node.lanes();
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
    fn list_stale(&mut self, level: usize, node: u32) {
        if !mem::replace(&mut self.levels[level].nodes[node].is_stale, true) {
            self.upkeep.stale[level].push(node);
        }
    }

    /// Releases a node that has no children left, and lists its parent.
    #[inline]
    fn drop_empty(&mut self, level: usize, node: u32) {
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
