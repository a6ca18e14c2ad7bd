//! Building a tree from all its boxes.
//!
//! The entities are divided until each piece fits a cluster. Then each level is made from the one
//! below, by parting its nodes at the earliest cuts between them until each run fits a parent.

use alloc::vec::Vec;
use core::mem;

use super::cluster::{CAPACITY, Members, fill};
use super::divide::{Divider, Piece, divide};
use super::nodes::{CLUSTERS, LEAVES, Level, NOWHERE, Tree, is_usable};
use super::shape::Source;
use crate::spatial::bits::LANES;
use crate::spatial::check_capacity;
use crate::{Aabb, Kernels, f32x8};

/// The fewest children of a branch that is built or split. It bounds the height.
pub(super) const FEWEST_CHILDREN: usize = 3;

/// A thread makes clusters of at least so many entities at a time.
const PART: usize = 16_384;

/// Room for a build. A tree keeps it once it has been built a second time.
#[derive(Clone, Debug, Default)]
pub(super) struct Workshop {
    boxes: Vec<Aabb>,
    entities: Vec<u32>,
    divider: Divider,
    pieces: Vec<Piece>,
    /// The pieces still to be made into clusters, the first last.
    agenda: Vec<Piece>,
    /// The nodes of the top level so far, each with the [`cut`](Piece::cut) before it.
    row: Vec<(u32, u32)>,
    /// Where each of the runs that the row is still to be parted into ends, the first last.
    ends: Vec<usize>,
}

impl Tree {
    #[cfg_attr(precompiled, inline(never))]
    #[cfg_attr(not(precompiled), inline)]
    #[track_caller]
    pub(super) fn new(kernels: Kernels, source: Source<'_>) -> Self {
        let mut tree = Self::bare(kernels);
        tree.build_from("AabbTree::new", source, &mut Workshop::default(), false);
        tree
    }

    #[cfg_attr(precompiled, inline(never))]
    #[cfg_attr(not(precompiled), inline)]
    #[track_caller]
    pub(super) fn rebuild(&mut self, source: Source<'_>) {
        let mut workshop = mem::take(&mut self.upkeep.workshop);
        self.build_from("AabbTree::rebuild", source, &mut workshop, true);
        self.upkeep.workshop = workshop;
    }

    #[inline]
    #[track_caller]
    fn build_from(&mut self, name: &str, source: Source<'_>, workshop: &mut Workshop, keep: bool) {
        let len = source.len().unwrap_or(1);
        check_capacity(name, len);
        let mut copy = mem::take(&mut workshop.boxes);
        let boxes = source.rows(len, &mut copy);
        self.slots.clear();
        self.layers.truncate(len);
        self.build(boxes, workshop, keep);
        workshop.boxes = copy;
    }

    /// Builds the tree again from what it holds, and what is waiting for a place.
    #[inline]
    pub(super) fn rebuild_in_place(&mut self) {
        let mut workshop = mem::take(&mut self.upkeep.workshop);
        let mut boxes = mem::take(&mut workshop.boxes);
        boxes.resize(self.slots.len(), Aabb::EMPTY);
        let leaves = &self.levels[LEAVES];
        for leaf in leaves.nodes.numbers() {
            for (lane, &entity) in leaves.nodes[leaf].children().iter().enumerate() {
                boxes[entity as usize] = leaves.boxes[leaf].get(lane);
            }
        }
        for &(entity, aabb) in self.loose.iter().chain(&self.upkeep.waiting) {
            boxes[entity as usize] = aabb;
        }
        self.build(&boxes, &mut workshop, true);
        self.upkeep.workshop = Workshop { boxes, ..workshop };
    }

    /// Builds the tree of all `boxes`, but for those whose slots say that they are not there.
    /// Unless it is to `keep` the workshop, it frees each part of that as soon as it can.
    #[inline]
    fn build(&mut self, boxes: &[Aabb], workshop: &mut Workshop, keep: bool) {
        self.levels.iter_mut().for_each(Level::clear);
        self.homes.clear();
        self.loose.clear();
        self.upkeep.clear();
        self.top = CLUSTERS;

        let mut entities = mem::take(&mut workshop.entities);
        entities.clear();
        entities.reserve(boxes.len());
        for (entity, &aabb) in (0..).zip(boxes) {
            match self.slots.get(entity as usize) {
                Some(&NOWHERE) => {}
                _ if is_usable(aabb) => entities.push(entity),
                _ => self.loose.push((entity, aabb)),
            }
        }

        let (whole, mut pieces) =
            (Piece { len: entities.len(), cut: 0, depth: 0 }, mem::take(&mut workshop.pieces));
        pieces.clear();
        if whole.len > CAPACITY {
            divide(self.kernels, &mut workshop.divider, boxes, &mut entities, whole, &mut pieces);
        } else {
            pieces.push(whole);
        }
        if !keep {
            workshop.divider = Divider::default();
        }
        workshop.row.clear();
        if self.kernels.threads_for(entities.len()) > 1 {
            self.make_clusters_on_threads(boxes, &mut entities, &pieces, &mut workshop.row);
        } else {
            self.make_clusters(boxes, &mut entities, &pieces, workshop);
        }
        workshop.pieces = pieces;
        if keep {
            workshop.entities = entities;
        } else {
            drop(entities);
        }

        self.slots.resize(boxes.len(), NOWHERE);
        (0..self.loose.len()).for_each(|position| self.tell_loose(position));
        for &(cluster, _) in &workshop.row {
            self.adopt_cluster(cluster);
        }
        while workshop.row.len() > 1 {
            self.make_level(workshop);
        }
        self.root = workshop.row[0].0;
    }

    /// Adds clusters for `pieces`, which make up `entities`, to the workshop's row.
    #[inline]
    fn make_clusters(
        &mut self,
        boxes: &[Aabb],
        mut entities: &mut [u32],
        pieces: &[Piece],
        workshop: &mut Workshop,
    ) {
        let Workshop { divider, agenda, row, .. } = workshop;
        let mut members = Members::new();
        agenda.extend(pieces.iter().rev());
        while let Some(piece) = agenda.pop() {
            if piece.len > CAPACITY {
                let later = agenda.len();
                divide(self.kernels, divider, boxes, &mut entities[..piece.len], piece, agenda);
                agenda[later..].reverse();
                continue;
            }
            let (front, back) = entities.split_at_mut(piece.len);
            members.clear();
            front.iter().for_each(|&entity| members.push(entity, boxes[entity as usize]));
            let cluster = self.acquire_cluster();
            fill(self.kernels, self, &mut members, &[cluster], None);
            row.push((cluster, piece.cut));
            entities = back;
        }
    }

    /// Has threads put runs of pieces in trees of their own, and takes over their nodes in order.
    #[inline]
    fn make_clusters_on_threads(
        &mut self,
        boxes: &[Aabb],
        mut entities: &mut [u32],
        pieces: &[Piece],
        row: &mut Vec<(u32, u32)>,
    ) {
        let (mut parts, mut first, mut len) = (Vec::new(), 0, 0);
        for (last, piece) in pieces.iter().enumerate() {
            len += piece.len;
            if len >= PART || last + 1 == pieces.len() {
                let own = entities.split_off_mut(..mem::take(&mut len)).expect("the pieces add up");
                parts.push((Self::bare(self.kernels), own, &pieces[first..=last], Vec::new()));
                first = last + 1;
            }
        }
        self.kernels.share(parts.iter_mut(), |(tree, entities, pieces, row)| {
            let mut workshop = Workshop::default();
            tree.make_clusters(boxes, entities, pieces, &mut workshop);
            *row = workshop.row;
        });
        for (mut part, _, _, its_row) in parts {
            let [first_leaf, first_cluster] = [LEAVES, CLUSTERS].map(|level| {
                let Level { boxes, nodes, .. } = mem::replace(&mut part.levels[level], Level::NEW);
                self.levels[level].boxes.append(boxes);
                self.levels[level].nodes.append(nodes)
            });
            self.homes.append(part.homes);
            for (cluster, cut) in its_row {
                let leaves = &mut self.levels[CLUSTERS].nodes[first_cluster + cluster].children;
                *leaves = leaves.map(|leaf| first_leaf + leaf);
                row.push((first_cluster + cluster, cut));
            }
        }
    }

    /// Gives the nodes of the row parents, which become the row.
    #[inline]
    fn make_level(&mut self, Workshop { row, ends, .. }: &mut Workshop) {
        self.raise_top();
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
