//! Keeping a tree right after edits, and as quick as it was built.
//!
//! 1. The boxes above each changed leaf are worked out again. An entity that has *jumped* far from
//!    its leaf is first taken out, to wait for a better place: see `refit.rs`.
//! 2. A cluster whose disorder has grown a little is *worn*, and joins a queue. Each edit pays
//!    towards tidying the next of those, so the cost of a frame follows how much moved in it. One
//!    whose disorder has grown a lot is *urgent*, and is tidied at once.
//! 3. *Tidying* takes out the entities that have left home, and shares the rest among fresh leaves:
//!    see `tidy.rs`.
//! 4. Each entity that was taken out goes to the home that it is now in: see `place.rs`.
//!
//! If an edit leaves so much to do that building the tree is quicker, it is built. So is a tree that
//! has lost most of its entities.

use super::home::SCALE;
use super::level::NOWHERE;
use super::nodes::{CLUSTERS, Tree};
use super::refit::{refit_branches, refit_leaves};
use crate::Vec3;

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

        self.tidy(self.upkeep.urgent.len(), |tree| {
            tree.upkeep.urgent.pop_front().inspect(|&it| tree.homes[it].is_urgent = false)
        });
        self.upkeep.credit = self.upkeep.credit.min(TIDYING) + moves;
        self.tidy(self.upkeep.credit / TIDYING, |tree| {
            let cluster = tree.upkeep.worn.pop_front()?;
            (tree.upkeep.credit, tree.homes[cluster].is_worn) =
                (tree.upkeep.credit - TIDYING, false);
            Some(cluster)
        });
    }

    /// Drops any branches at the top that part nothing.
    #[inline]
    pub(super) fn shorten(&mut self) {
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
