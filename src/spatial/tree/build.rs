//! Building a tree from all its boxes.
//!
//! The entities are divided until each piece fits a cluster. Then each level is made from the one
//! below, by parting its nodes at the earliest cuts between them until each run fits a parent.

use alloc::vec::Vec;
use core::mem;

use super::cluster::{Members, arrange, fill};
use super::divide::{Divider, Piece, Workshop};
use super::home::{CAPACITY, Home};
use super::level::Level;
use super::nodes::{CLUSTERS, LEAVES, Tree, Upkeep, VACANT, WAITING, is_usable};
use super::paged::Paged;
use super::shape::Source;
use crate::spatial::bits::LANES;
use crate::spatial::{check_capacity, trim};
use crate::{Aabb, f32x8};

/// The fewest children of a branch that is built or split. It bounds the height.
pub(super) const FEWEST_CHILDREN: usize = 3;

/// A thread makes clusters of at least so many entities at a time.
const PART: usize = 32_768;
/// A tree frees its workshop after so many updates with no build.
const LEASE: u8 = 16;

impl Tree {
    /// Builds the tree of the caller's boxes. A first build is seldom followed by another.
    #[cfg_attr(precompiled, inline(never))]
    #[cfg_attr(not(precompiled), inline)]
    #[track_caller]
    pub(super) fn rebuild(&mut self, name: &str, source: Source<'_>) {
        let (len, is_first) = (source.len().unwrap_or(1), self.homes.len == 0);
        check_capacity(name, len);
        self.slots.clear();
        self.slots.resize(len, WAITING);
        self.layers.truncate(len);
        let mut copy = mem::take(&mut self.upkeep.workshop.boxes);
        let keeps = self.build(source.rows(len, &mut copy), !is_first);
        self.upkeep.workshop.boxes = if keeps { copy } else { Vec::new() };
        self.upkeep.lease = if is_first { 0 } else { LEASE };
    }

    /// Builds the tree again from what it holds at the indices that it still has.
    #[inline]
    pub(super) fn rebuild_in_place(&mut self) {
        let mut boxes = mem::take(&mut self.upkeep.workshop.boxes);
        boxes.resize(self.slots.len(), Aabb::EMPTY);
        let mut put = |entity: u32, aabb| _ = boxes.get_mut(entity as usize).map(|it| *it = aabb);
        let leaves = &self.levels[LEAVES];
        for leaf in 0..leaves.nodes.len {
            for (lane, &entity) in leaves.nodes[leaf].children().iter().enumerate() {
                put(entity, leaves.boxes[leaf].get(lane));
            }
        }
        self.loose.iter().chain([&self.upkeep.waiting]).flatten().for_each(|it| put(it.0, it.1));
        let keeps = self.build(&boxes, self.upkeep.lease > 0);
        self.upkeep.workshop.boxes = if keeps { boxes } else { Vec::new() };
        self.upkeep.lease = LEASE;
    }

    /// Returns whether so many entities have gone that a build would pay, in time and in memory.
    #[inline]
    pub(super) fn is_oversized(&self) -> bool {
        self.most_held > self.held * 5 / 2 + 4 * CAPACITY + self.slots.len() / 256
    }

    /// Builds the tree of all `boxes`, but for those whose slots say that they are not there.
    /// Returns whether it has kept the room that this took.
    #[inline]
    fn build(&mut self, boxes: &[Aabb], expects_more: bool) -> bool {
        let Upkeep { waiting, worn, urgent, workshop, .. } = &mut self.upkeep;
        [worn, urgent].into_iter().for_each(|queue| queue.clear());
        waiting.clear();
        let mut workshop = mem::take(workshop);
        let mut entities = mem::take(&mut workshop.entities);
        entities.clear();
        entities.reserve(boxes.len());
        self.loose.iter_mut().for_each(Vec::clear);
        for (entity, &aabb) in (0..).zip(boxes) {
            match self.slots[entity as usize] {
                VACANT.. => {}
                _ if is_usable(aabb) => entities.push(entity),
                _ => self.add_loose(entity, aabb),
            }
        }
        self.held = entities.len();
        let keeps = expects_more && !self.is_oversized();
        if self.is_oversized() {
            self.levels.fill(Level::NEW);
            (self.homes, self.most_held) = (Paged::new(), 0);
        }
        self.most_held = self.most_held.max(self.held);
        self.levels.iter_mut().for_each(Level::clear);
        self.homes.clear();
        self.top = CLUSTERS;
        self.loose.iter_mut().for_each(trim);
        [&mut self.slots, &mut self.layers].into_iter().for_each(trim);

        workshop.agenda.push(Piece { len: entities.len(), cut: 0, depth: 0 });
        workshop.divide_next(self.kernels, boxes, &mut entities);
        if !keeps {
            workshop.divider = Divider::default();
        }
        if self.kernels.threads_for(entities.len()) > 1 {
            self.share_clusters(boxes, &mut entities, &mut workshop);
        } else {
            self.make_clusters(boxes, &mut entities, &mut workshop);
        }
        workshop.row.iter().for_each(|&(cluster, _)| self.adopt(CLUSTERS, cluster));
        while workshop.row.len() > 1 {
            self.make_level(&mut workshop);
        }
        self.root = workshop.row.swap_remove(0).0;
        if keeps {
            self.upkeep.workshop = Workshop { entities, ..workshop };
        } else {
            self.upkeep = Upkeep::default();
        }
        keeps
    }

    /// Adds clusters to the workshop's row for the pieces on its agenda, which make up `entities`.
    #[inline]
    fn make_clusters(&mut self, boxes: &[Aabb], mut entities: &mut [u32], workshop: &mut Workshop) {
        let mut members = Members::new();
        while let Some(&piece) = workshop.agenda.last() {
            if workshop.divide_next(self.kernels, boxes, entities) {
                continue;
            }
            let own = entities.split_off_mut(..piece.len).expect("the pieces add up");
            members.len = 0;
            own.iter().for_each(|&entity| members.push(entity, boxes[entity as usize]));
            let cluster = self.acquire_cluster();
            arrange(self.kernels, &mut members);
            fill(self.kernels, self, &members, &[cluster], None);
            workshop.row.push((cluster, piece.cut));
            workshop.agenda.pop();
        }
    }

    /// Has threads put runs of pieces in trees of their own, and takes over their nodes in order.
    #[inline]
    fn share_clusters(&mut self, boxes: &[Aabb], mut entities: &mut [u32], whole: &mut Workshop) {
        let (kernels, mut parts, mut len) = (self.kernels, Vec::new(), 0);
        for next in (0..whole.agenda.len()).rev() {
            len += whole.agenda[next].len;
            if len >= PART || next == 0 {
                let own = entities.split_off_mut(..mem::take(&mut len)).expect("the pieces add up");
                let its = Workshop { agenda: whole.agenda.split_off(next), ..Workshop::default() };
                parts.push((Self::bare(kernels), own, its));
            }
        }
        kernels.share(parts.iter_mut(), |(tree, own, its)| tree.make_clusters(boxes, own, its));
        for (mut part, _, its) in parts {
            let [first_leaf, first_cluster] =
                [LEAVES, CLUSTERS].map(|level| self.levels[level].append(&mut part.levels[level]));
            self.homes.append(part.homes, Home::default());
            for (cluster, cut) in its.row {
                let leaves = &mut self.levels[CLUSTERS].nodes[first_cluster + cluster].children;
                *leaves = leaves.map(|leaf| first_leaf + leaf);
                whole.row.push((first_cluster + cluster, cut));
            }
        }
    }

    /// Gives the nodes of the row parents, which become the row.
    #[inline]
    fn make_level(&mut self, Workshop { row, ends, .. }: &mut Workshop) {
        self.top += 1;
        let (level, mut start, mut parents) = (self.top, 0, 0);
        ends.push(row.len());
        while let Some(&end) = ends.last() {
            if end - start > LANES {
                let allowed = start + FEWEST_CHILDREN..=end - FEWEST_CHILDREN;
                ends.extend(allowed.min_by_key(|&position| row[position].1));
                continue;
            }
            let parent = self.levels[level].acquire();
            for &(child, _) in &row[start..end] {
                let bounds = self.levels[level - 1].boxes[child].enclosing::<f32x8>();
                self.link(level, parent, (child, bounds));
            }
            self.gather_layers(level, parent);
            row[parents] = (parent, row[start].1);
            (start, parents) = (end, parents + 1);
            ends.pop();
        }
        row.truncate(parents);
    }
}
