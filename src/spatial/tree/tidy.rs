//! Tidying clusters.
//!
//! Most of the work only reads the tree: finding who has left home, looking for their new homes, and
//! sorting the rest into leaves. So threads do that for a batch of clusters, each into a *plan*, and
//! one thread then carries the plans out.

use core::{mem, slice};

use arrayvec::ArrayVec;

use super::cluster::{Members, arrange, fill};
use super::home::{CAPACITY, FEWEST, SCALE, Span, spot};
use super::nodes::{CLUSTERS, Tree};
use super::place::{Address, find_home};
use super::refit::refit_branches;
use crate::{Aabb, f32x8};

/// Tidying a cluster takes about as long as this many entities of a light pass.
const WEIGHT: usize = 2048;
const BATCH: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct Plan {
    cluster: u32,
    /// Its new home. A lone cluster is everyone's home, and has none.
    span: Option<Span>,
    members: Members,
    leavers: ArrayVec<(u32, Aabb, Address), CAPACITY>,
}

impl Plan {
    #[inline]
    fn new() -> Self {
        Self { cluster: 0, span: None, members: Members::new(), leavers: ArrayVec::new() }
    }
}

impl Tree {
    /// Tidies the clusters that `next` takes from a queue, but no more than `most`.
    #[inline]
    pub(super) fn tidy(&mut self, mut most: usize, next: impl Fn(&mut Self) -> Option<u32>) {
        let queued = most.min(self.upkeep.urgent.len() + self.upkeep.worn.len());
        if queued == 0 {
            return;
        }
        let (mut batch, mut one) = (mem::take(&mut self.upkeep.plans), Plan::new());
        let plans = if self.updaters().threads_for(queued * WEIGHT) > 1 {
            batch.resize_with(BATCH, Plan::new);
            &mut batch
        } else {
            slice::from_mut(&mut one)
        };
        loop {
            let taken =
                plans.iter_mut().take(most).map_while(|it| next(self).map(|to| it.cluster = to));
            let count @ 1.. = taken.count() else { break };
            most -= count;
            self.kernels.share(plans[..count].chunks_mut(2), |plans| {
                plans.iter_mut().for_each(|plan| self.plan(plan));
            });
            plans[..count].iter_mut().for_each(|plan| self.carry_out(plan));
            let leavers = plans[..count].iter().flat_map(|plan| &plan.leavers);
            self.upkeep.waiting.extend(leavers.clone().map(|&(entity, aabb, _)| (entity, aabb)));
            self.place_waiting_at(leavers.rev().map(|&(.., address)| address));
        }
        self.upkeep.plans = batch;
    }

    #[inline]
    fn plan(&self, Plan { cluster, span, members, leavers }: &mut Plan) {
        members.len = 0;
        leavers.clear();
        if self.homes[*cluster].count == 0 {
            return;
        }
        *span = (self.top > CLUSTERS).then(|| self.trimmed_home(*cluster));
        self.each_member(*cluster, |entity, aabb| match span {
            Some(span) if span.distance(spot(aabb)) > 0.0 => {
                leavers.push((entity, aabb, find_home(self.kernels, self, aabb)));
            }
            _ => members.push(entity, aabb),
        });
        arrange(self.kernels, members);
    }

    /// Leaves the plan's leavers, and any members that are too few, in no cluster.
    #[inline]
    fn carry_out(&mut self, Plan { cluster, span, members, leavers }: &mut Plan) {
        let (cluster, is_too_small) = (*cluster, span.is_some() && members.len < FEWEST);
        // Earlier plans may have dropped all the other clusters, and then this one must stay.
        if self.homes[cluster].count == 0 || is_too_small && self.top == CLUSTERS {
            return leavers.clear();
        }
        self.empty_cluster(cluster);
        if is_too_small {
            self.upkeep.waiting.extend(members.iter());
            self.drop_empty(CLUSTERS, cluster);
            refit_branches(self.kernels, self);
            self.shorten();
        } else {
            fill(self.kernels, self, members, &[cluster], *span);
            self.adopt(CLUSTERS, cluster);
            self.refit_upwards(CLUSTERS, cluster);
        }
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
}
