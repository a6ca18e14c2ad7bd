//! Finding an entity a place, and splitting the nodes that this overfills.

use swathe_simd::shared::enclosing;

use super::build::FEWEST_CHILDREN;
use super::cluster::{Members, arrange, fill};
use super::home::{CAPACITY, FEWEST, SCALE, girth, girths, spot, sum};
use super::level::node_and_lane;
use super::nodes::{CLUSTERS, LEAVES, Tree};
use super::visitors::Scope;
use crate::engine::dispatched;
use crate::lanes::AabbxN;
use crate::spatial::bits::LANES;
use crate::spatial::walk::{Boxes, Branch, MAX_LEVELS, Verdict, Visitor};
use crate::{Aabb, LaneMask, Lanes, Vec3, Vec3xN, Vec4, f32x8};

/// The search for the home nearest to a spot. Of those that hold it, the smallest is best.
struct HomeSearch<'a> {
    tree: &'a Tree,
    spot: Vec4,
    best: u32,
    distance: f32,
    size: f32,
    /// Where very many clusters overlap, any of them will do.
    offers_left: u32,
}

impl Visitor for HomeSearch<'_> {
    const NEAREST_FIRST: bool = true;

    #[inline(always)]
    fn test<L: Lanes>(&mut self, branch: &Branch<'_>, _: bool) -> Verdict<L> {
        let (boxes, spot) = (branch.boxes.load::<L>(), Vec3xN::<L>::splat(self.spot.truncate()));
        let outside = (boxes.min * SCALE - spot).max(spot - boxes.max * SCALE);
        // A home may reach beyond its cluster's box, so the search looks further than the best.
        let distances = outside.max(Vec3::ZERO.into()).element_sum() * 0.25;
        Verdict { wanted: distances.cmple(self.limit()).bitmask(), inside: 0, distances }
    }

    #[inline(always)]
    fn limit(&self) -> f32 {
        if self.offers_left > 0 { self.distance } else { -1.0 }
    }

    #[inline(always)]
    fn visit<L: Lanes>(&mut self, cluster: u32, _: f32, _: bool) {
        let span = self.tree.homes[cluster].span;
        let (distance, size) = (span.distance(self.spot), span.size().element_sum());
        if (distance, size) <= (self.distance, self.size) {
            (self.best, self.distance, self.size) = (cluster, distance, size);
        }
        self.offers_left -= 1;
    }
}

/// The nearest home that a search found, and how far it was.
#[derive(Clone, Copy, Debug)]
pub(super) struct Address {
    cluster: u32,
    distance: f32,
}

dispatched! {
    pub(super) fn find_home(tree: &Tree, aabb: Aabb) -> Address {
        let (best, distance, size) = (tree.root, f32::INFINITY, f32::INFINITY);
        let mut search = HomeSearch { tree, spot: spot(aabb), best, distance, size, offers_left: 32 };
        if tree.top > CLUSTERS {
            Scope::whole(tree).walk::<L>(CLUSTERS + 1, &mut search);
        }
        Address { cluster: search.best, distance: search.distance }
    }
}

dispatched! {
    fn place(tree: &mut Tree, entity: u32, aabb: Aabb, address: Address) {
        let (spot, Address { mut cluster, distance }) = (spot(aabb), address);
        let size = tree.homes[cluster].span.size().element_sum();
        let count = usize::from(tree.homes[cluster].count);
        // Only a well-filled cluster turns an entity away, or they could all end up alone.
        if tree.top > CLUSTERS && distance > 2.0 * size && count >= 2 * FEWEST {
            return tree.found_cluster(cluster, entity, aabb);
        }
        if count == CAPACITY {
            let other = tree.split_cluster(cluster);
            if tree.homes[other].span.distance(spot) < tree.homes[cluster].span.distance(spot) {
                cluster = other;
            }
        }
        tree.join::<L>(cluster, entity, aabb);
    }
}

impl Tree {
    #[inline]
    pub(super) fn place_waiting(&mut self) {
        self.place_waiting_at(core::iter::empty());
    }

    /// Places the waiting entities, from the last. Each tries the next of `addresses`, which may be
    /// out of date, before it searches.
    #[inline]
    pub(super) fn place_waiting_at(&mut self, mut addresses: impl Iterator<Item = Address>) {
        while let Some(&(entity, aabb)) = self.upkeep.waiting.last() {
            if self.top + 1 == MAX_LEVELS {
                return self.rebuild_in_place();
            }
            self.upkeep.waiting.pop();
            let known = addresses.next().filter(|&Address { cluster, distance }| {
                let home = &self.homes[cluster];
                home.count > 0 && home.span.distance(spot(aabb)) <= distance
            });
            let address = known.unwrap_or_else(|| find_home(self.kernels, self, aabb));
            place(self.kernels, self, entity, aabb, address);
        }
    }

    /// Adds an entity to a cluster that has room: to the leaf that grows least, or to a new one.
    #[inline(always)]
    fn join<L: Lanes>(&mut self, cluster: u32, entity: u32, aabb: Aabb) {
        let node = self.levels[CLUSTERS].nodes[cluster];
        let (leaves, new) = (self.levels[CLUSTERS].boxes[cluster].load::<L>(), AabbxN::splat(aabb));
        let grown = AabbxN::new(leaves.min.min(new.min), leaves.max.max(new.max));
        let growths = girths(grown) - girths(leaves);
        let price_of_leaf = sum(girths(leaves)) * 0.125 / f32::from(node.len.max(1));
        let (mut best, mut least) =
            (None, if node.is_full() { f32::INFINITY } else { price_of_leaf });
        for (lane, &leaf) in node.children().iter().enumerate() {
            if (growths.lane(lane) <= least) & !self.levels[LEAVES].nodes[leaf].is_full() {
                (best, least) = (Some(leaf), growths.lane(lane));
            }
        }
        let leaf = best.unwrap_or_else(|| {
            let leaf = self.levels[LEAVES].acquire();
            self.link(CLUSTERS, cluster, (leaf, Aabb::EMPTY));
            leaf
        });
        self.link(LEAVES, leaf, (entity, aabb));
        self.refit_upwards(LEAVES, leaf);

        let home = &mut self.homes[cluster];
        (home.span, home.count) = (home.span.including(spot(aabb)), home.count + 1);
        self.inspect::<L>(cluster, enclosing(grown));
    }

    /// Gives an entity a cluster of its own, beside `neighbour`.
    #[inline]
    fn found_cluster(&mut self, neighbour: u32, entity: u32, aabb: Aabb) {
        let (mut members, cluster) = (Members::new(), self.acquire_cluster());
        members.push(entity, aabb);
        arrange(self.kernels, &mut members);
        fill(self.kernels, self, &members, &[cluster], None);
        self.adopt(CLUSTERS, cluster);
        self.add_sibling(neighbour, cluster);
    }

    /// Moves half of a full cluster to a new one, which it returns.
    #[inline]
    fn split_cluster(&mut self, cluster: u32) -> u32 {
        let (mut members, other) = (Members::new(), self.acquire_cluster());
        let old = self.homes[cluster].span;
        self.each_member(cluster, |entity, aabb| members.push(entity, aabb));
        self.empty_cluster(cluster);
        arrange(self.kernels, &mut members);
        fill(self.kernels, self, &members, &[cluster, other], None);
        for half in [cluster, other] {
            self.adopt(CLUSTERS, half);
            // Entities that have left home must not carry it over the neighbours'.
            let span = &mut self.homes[half].span;
            span.low = span.low.clamp(old.low, old.high);
            span.high = span.high.clamp(old.low, old.high);
        }
        self.add_sibling(cluster, other);
        other
    }

    /// Puts a new cluster beside `node`. A parent that has no room splits, and its new half is put
    /// beside it in the same way.
    #[inline]
    fn add_sibling(&mut self, mut node: u32, mut sibling: u32) {
        for level in CLUSTERS.. {
            let [own, new] =
                [node, sibling].map(|it| (it, self.levels[level].boxes[it].enclosing::<f32x8>()));
            if level == self.top {
                self.top += 1;
                self.root = self.levels[self.top].acquire();
                self.link(self.top, self.root, own);
            }
            let (parent, lane) = node_and_lane(self.levels[level].nodes[node].slot);
            self.levels[level + 1].boxes[parent].set(lane, own.1);
            if !self.levels[level + 1].nodes[parent].is_full() {
                self.link(level + 1, parent, new);
                return self.refit_upwards(level + 1, parent);
            }
            (node, sibling) = (parent, self.split_branch(level + 1, parent, new));
        }
    }

    /// Shares a full branch's children and one more between it and a new branch, which it returns.
    #[inline]
    fn split_branch(&mut self, level: usize, branch: u32, new: (u32, Aabb)) -> u32 {
        let (boxes, node) = (self.levels[level].boxes[branch], self.levels[level].nodes[branch]);
        let mut children = [new; LANES + 1];
        (0..LANES).for_each(|lane| children[lane] = (node.children[lane], boxes.get(lane)));

        let cost = |part: &[(u32, Aabb)]| {
            girth(part.iter().fold(Aabb::EMPTY, |all, child| all.union(child.1)))
                * part.len() as f32
        };
        let (mut best, mut least) = ((children, LANES / 2), f32::INFINITY);
        for axis in 0..4 {
            let key = |child: &(u32, Aabb)| spot(child.1)[axis] + 0.0;
            children.sort_unstable_by(|a, b| key(a).total_cmp(&key(b)).then(a.0.cmp(&b.0)));
            for cut in FEWEST_CHILDREN..=children.len() - FEWEST_CHILDREN {
                let cost = cost(&children[..cut]) + cost(&children[cut..]);
                if cost < least {
                    (best, least) = ((children, cut), cost);
                }
            }
        }

        let other = self.levels[level].acquire();
        self.levels[level].boxes[branch] = Boxes::EMPTY;
        self.levels[level].nodes[branch].len = 0;
        for (position, child) in best.0.into_iter().enumerate() {
            self.link(level, if position < best.1 { branch } else { other }, child);
        }
        self.gather_layers(level, branch);
        self.gather_layers(level, other);
        other
    }
}
