//! Keeping a tree right after edits, and as quick as it was built.
//!
//! 1. The boxes above each changed leaf are worked out again. An entity that has *jumped* far from
//!    its leaf is first taken out, to wait for a better place: see `refit.rs`.
//! 2. A cluster whose disorder has grown a little is *worn*, and joins a queue. Each edit pays
//!    towards tidying the next of those, so the cost of a frame follows how much moved in it. One
//!    whose disorder has grown a lot is *urgent*, and is tidied at once.
//! 3. *Tidying* takes out the entities that have left home, and shares the rest among fresh leaves.
//! 4. Each entity that was taken out goes to the home that it is now in: see `place.rs`.
//!
//! If an edit leaves so much to do that building the tree is quicker, it is built.

use alloc::collections::VecDeque;
use alloc::vec::Vec;
use core::mem;

use super::build::Workshop;
use super::cluster::{FEWEST, Members, SCALE, Span, fill, spot};
use super::nodes::{CLUSTERS, LEAVES, LOOSE, NOWHERE, Tree, WAITING, is_usable, node_and_lane};
use super::refit::{refit_branches, refit_leaves};
use crate::spatial::walk::MAX_LEVELS;
use crate::{Aabb, Lanes, f32x8};

/// How many moves pay for tidying a cluster.
const TIDYING: usize = 256;
/// How many moves an insertion or a removal counts as.
pub(super) const RESHAPING: usize = 16;

/// By what factor a cluster's disorder must grow for it to be worn, and to be urgent.
const WORN: f32 = 1.15;
const URGENT: f32 = 1.75;

/// How many entities a build gets through in the time to place one, and to tidy a cluster.
const BUILT_FOR_PLACING: usize = 8;
const BUILT_FOR_TIDYING: usize = 128;

#[derive(Clone, Debug, Default)]
pub(super) struct Upkeep {
    /// For each level, the nodes whose boxes are to be worked out again. A leaf may be here twice.
    pub(super) stale: [Vec<u32>; MAX_LEVELS],
    pub(super) waiting: Vec<(u32, Aabb)>,
    worn: VecDeque<u32>,
    urgent: VecDeque<u32>,
    /// The moves that have not yet paid for any tidying.
    credit: usize,
    pub(super) workshop: Workshop,
}

impl Upkeep {
    #[inline]
    pub(super) fn clear(&mut self) {
        self.waiting.clear();
        self.worn.clear();
        self.urgent.clear();
        self.credit = 0;
    }
}

impl Tree {
    /// Finishes an edit of as much as `moves` moves.
    #[inline]
    pub(super) fn settle(&mut self, moves: usize) {
        refit_leaves(self.kernels, self);
        refit_branches(self.kernels, self);
        self.shorten();
        let Upkeep { waiting, urgent, .. } = &self.upkeep;
        let work = waiting.len() * BUILT_FOR_PLACING + urgent.len() * BUILT_FOR_TIDYING;
        if work > self.slots.len().max(4 * BUILT_FOR_TIDYING) {
            return self.rebuild_in_place();
        }
        self.place_waiting();

        for _ in 0..self.upkeep.urgent.len() {
            let Some(cluster) = self.upkeep.urgent.pop_front() else { break };
            self.homes[cluster].is_urgent = false;
            self.tidy(cluster);
        }
        self.upkeep.credit = self.upkeep.credit.min(TIDYING) + moves;
        while self.upkeep.credit >= TIDYING
            && let Some(cluster) = self.upkeep.worn.pop_front()
        {
            self.upkeep.credit -= TIDYING;
            self.homes[cluster].is_worn = false;
            self.tidy(cluster);
        }
    }

    #[inline]
    pub(super) fn take_from_leaf(&mut self, slot: u32) {
        let cluster = self.parent(LEAVES, node_and_lane(slot).0);
        self.unlink(LEAVES, slot);
        let home = &mut self.homes[cluster];
        home.count -= 1;
        if usize::from(home.count) == FEWEST - 1 && !mem::replace(&mut home.is_worn, true) {
            self.upkeep.worn.push_back(cluster);
        }
    }

    /// Has an entity that is in no leaf wait for a place, or makes it loose.
    #[inline]
    pub(super) fn wait(&mut self, entity: u32, aabb: Aabb) {
        let (list, slot) = match is_usable(aabb) {
            true => (&mut self.upkeep.waiting, WAITING),
            false => {
                let slot = LOOSE + self.loose.len() as u32;
                (&mut self.loose, slot)
            }
        };
        list.push((entity, aabb));
        self.slots[entity as usize] = slot;
    }

    /// Queues a cluster, whose box is `bounds`, if it has become worn or urgent.
    #[inline(always)]
    pub(super) fn inspect<L: Lanes>(&mut self, cluster: u32, bounds: Aabb) {
        let home = &mut self.homes[cluster];
        let disorder = home.disorder::<L>(&self.levels[CLUSTERS].boxes[cluster], bounds);
        home.least_disorder = crate::math::min(home.least_disorder, disorder);
        if disorder > home.least_disorder * WORN {
            let (is_queued, queue) = match disorder > home.least_disorder * URGENT {
                true => (&mut home.is_urgent, &mut self.upkeep.urgent),
                false => (&mut home.is_worn, &mut self.upkeep.worn),
            };
            if !mem::replace(is_queued, true) {
                queue.push_back(cluster);
            }
        }
    }

    #[inline]
    fn tidy(&mut self, cluster: u32) {
        if self.homes[cluster].count == 0 {
            return;
        }
        // A lone cluster is everyone's home.
        let span = (self.top > CLUSTERS).then(|| self.trimmed_home(cluster));
        let (mut members, mut waiting) = (Members::new(), mem::take(&mut self.upkeep.waiting));
        self.empty_cluster(cluster, |entity, aabb| match span {
            Some(span) if span.distance(spot(aabb)) > 0.0 => waiting.push((entity, aabb)),
            _ => members.push(entity, aabb),
        });
        if span.is_some() && members.len() < FEWEST {
            waiting.extend(members.iter());
            self.prune(cluster);
        } else {
            fill(self.kernels, self, &mut members, &[cluster], span);
            self.adopt_cluster(cluster);
            self.refit_upwards(CLUSTERS, cluster);
        }
        self.upkeep.waiting = waiting;
        self.place_waiting();
    }

    /// Returns a cluster's home, less the parts that are far from all its entities.
    #[inline]
    fn trimmed_home(&self, cluster: u32) -> Span {
        let bounds = self.levels[CLUSTERS].boxes[cluster].enclosing::<f32x8>();
        let (min, max) = (bounds.min * SCALE, bounds.max * SCALE);
        let (margin, Span { low, high }) = ((max - min) * 0.25, self.homes[cluster].span);
        Span {
            low: low.max((min - margin).extend(0.0)),
            high: high.min((max + margin).extend(spot(bounds).w * 1.25)),
        }
    }

    /// Releases an emptied cluster that is not the root, and each branch that this leaves empty.
    #[inline]
    fn prune(&mut self, mut node: u32) {
        for level in CLUSTERS..self.top {
            let above = self.levels[level].nodes[node].slot;
            self.unlink(level + 1, above);
            self.levels[level].release(node);
            node = node_and_lane(above).0;
            if self.levels[level + 1].nodes[node].len > 0 {
                self.refit_upwards(level + 1, node);
                break;
            }
        }
        self.shorten();
    }

    /// Drops any branches at the top that part nothing.
    #[inline]
    fn shorten(&mut self) {
        while self.top > CLUSTERS && self.levels[self.top].nodes[self.root].len <= 1 {
            let child = self.levels[self.top].nodes[self.root].children().first().copied();
            self.levels[self.top].release(self.root);
            (self.top, self.root) = match child {
                Some(child) => (self.top - 1, child),
                None => (CLUSTERS, self.acquire_cluster()),
            };
            self.levels[self.top].nodes[self.root].slot = NOWHERE;
        }
    }
}
