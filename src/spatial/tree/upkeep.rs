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
//! If an edit leaves so much to do that building the tree is quicker, it is built. So is a tree that
//! has lost most of its entities.

use core::mem;

use super::cluster::{Members, fill};
use super::home::{FEWEST, SCALE, Span, spot};
use super::level::NOWHERE;
use super::nodes::{CLUSTERS, Tree};
use super::refit::{refit_branches, refit_leaves};
use crate::{Vec3, f32x8};

/// How many moves pay for tidying a cluster.
const TIDYING: usize = 256;
/// How many moves an insertion or a removal counts as.
pub(super) const RESHAPING: usize = 16;

impl Tree {
    /// Moves the homes along with the entities, if a sample of their `steps` shows that most take
    /// about the same. So a crowd that moves as one, or a world whose origin does, leaves no work.
    #[inline]
    pub(super) fn follow(&mut self, steps: &mut [Vec3]) {
        for axis in 0..3 {
            steps.sort_unstable_by(|a, b| a[axis].total_cmp(&b[axis]));
            let [low, median, high] =
                [1, 2, 3].map(|quarter| steps[steps.len() * quarter / 4][axis]);
            self.upkeep.drift[axis] = if high - low < 0.5 * median.abs() { median } else { 0.0 };
        }
        if self.upkeep.drift != Vec3::ZERO {
            let step = (self.upkeep.drift * SCALE).extend(0.0);
            for cluster in 0..self.homes.len {
                let span = &mut self.homes[cluster].span;
                (span.low, span.high) = (span.low + step, span.high + step);
            }
        }
    }

    /// Finishes an edit of as much as `moves` moves.
    #[inline]
    pub(super) fn settle(&mut self, moves: usize) {
        refit_leaves(self.kernels, self);
        refit_branches(self.kernels, self);
        self.shorten();
        (self.upkeep.drift, self.most_held) = (Vec3::ZERO, self.most_held.max(self.held));
        if self.is_beyond_repair() || self.is_oversized() {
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
        if span.is_some() && members.len < FEWEST {
            waiting.extend(members.iter());
            self.drop_empty(CLUSTERS, cluster);
            refit_branches(self.kernels, self);
            self.shorten();
        } else {
            fill(self.kernels, self, &mut members, &[cluster], span);
            self.adopt(CLUSTERS, cluster);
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
