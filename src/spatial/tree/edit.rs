//! The changes that a caller can make. Each only writes the leaves, and leaves the rest to
//! [`settle`](Tree::settle).

use swathe_simd::shared::prefetch;

use super::level::{NOWHERE, node_and_lane};
use super::nodes::{LEAVES, LOOSE, Tree, Upkeep, VACANT, WAITING, loose_position};
use super::refit::{refit_leaves, write_some};
use super::shape::{BLOCK, Source};
use super::upkeep::RESHAPING;
use crate::checks::{check_index, check_lengths};
use crate::data::View;
use crate::data::view::Entities;
use crate::spatial::{check_capacity, trim};
use crate::{Aabb, Mask, Vec3};

/// Which entities an update is for.
#[derive(Clone, Copy)]
pub(super) enum Moved<'a> {
    All,
    Mask(&'a Mask),
    List(&'a [u32]),
}

impl Moved<'_> {
    /// An entity that was removed comes back only if it is named.
    #[inline(always)]
    fn reaches(self, slot: u32) -> bool {
        slot != NOWHERE || !matches!(self, Self::All)
    }
}

/// The boxes, which of them are new, and whether that is so many that all leaves will be refitted.
type Update<'a, 'b> = (Source<'a>, Moved<'b>, bool);

impl Tree {
    #[cfg_attr(precompiled, inline(never))]
    #[cfg_attr(not(precompiled), inline)]
    #[track_caller]
    pub(super) fn update(&mut self, name: &str, source: Source<'_>, moved: Moved<'_>) {
        let len = self.slots.len();
        check_lengths(name, len, source.len().unwrap_or(len));
        let count = match moved {
            Moved::All => len,
            Moved::Mask(mask) => {
                check_lengths(name, len, mask.len());
                mask.count_ones()
            }
            Moved::List(list) => {
                if let Some(index) = list.iter().find(|&&index| index as usize >= len) {
                    panic!("{name}: the index {index} is out of range for {len} entities");
                }
                list.len()
            }
        };

        if count > BLOCK.max(self.held / 2) {
            self.sample_steps(source, moved, count);
        }
        // Once most leaves change, it is quicker to refit them all in order than as they come.
        let update @ (.., is_dense) = (source, moved, count > len / 8);
        match (moved, source.as_rows()) {
            (Moved::All | Moved::Mask(_), Some(rows)) if count == len => {
                self.write_leaves(rows);
                let outside = if self.held < len { rows } else { &[] };
                for (index, &aabb) in outside.iter().enumerate() {
                    if self.slots[index] >= LOOSE && moved.reaches(self.slots[index]) {
                        self.write(index, aabb);
                    }
                }
            }
            (Moved::All, _) => self.write_each(update, 0..len),
            (Moved::Mask(mask), _) => self.write_each(update, mask.iter_ones()),
            (Moved::List(list), _) => self.write_each(update, list.iter().map(|&it| it as usize)),
        }
        if is_dense {
            self.refit_clusters();
        }
        self.settle(count);
        let Upkeep { lease, workshop, waiting, .. } = &mut self.upkeep;
        if core::mem::replace(lease, lease.saturating_sub(1)) == 1 {
            (*workshop, *waiting) = Default::default();
        }
    }

    /// Has the tree [`follow`](Self::follow) the steps of a few of the `count` entities that move.
    #[inline]
    fn sample_steps(&mut self, source: Source<'_>, moved: Moved<'_>, count: usize) {
        let (samples, mut steps, mut len) = ((count / 64).clamp(8, 32), [Vec3::ZERO; 32], 0);
        for sample in 0..samples {
            let index = match moved {
                Moved::List(list) => list[count / samples * sample] as usize,
                _ => self.slots.len() / samples * sample,
            };
            let is_moved = !matches!(moved, Moved::Mask(mask) if !mask.contains(index));
            if let (slot @ ..LOOSE, true) = (self.slots[index], is_moved) {
                let new = &mut [Aabb::EMPTY];
                source.read(&Entities::Picked(&[index]), new);
                (steps[len], len) = (new[0].min - self.box_at(LEAVES, slot).min, len + 1);
            }
        }
        self.follow(&mut steps[..len.max(1)]);
    }

    /// Gives the entities at `indices` their boxes, a block at a time.
    #[inline]
    fn write_each(&mut self, update: Update<'_, '_>, mut indices: impl Iterator<Item = usize>) {
        let (source, moved, is_dense) = update;
        let (mut block, mut boxes, rows) = ([0; BLOCK], [Aabb::EMPTY; BLOCK], source.as_rows());
        let mut len = BLOCK;
        while len == BLOCK {
            len = 0;
            for (to, index) in block.iter_mut().zip(&mut indices) {
                rows.inspect(|rows| prefetch(&rows[index]));
                prefetch(&self.slots[index]);
                (*to, len) = (index, len + 1);
            }
            let (block, boxes) = (&block[..len], &mut boxes[..len]);
            match rows {
                Some(rows) => boxes.iter_mut().zip(block).for_each(|(to, &it)| *to = rows[it]),
                None => source.read(&Entities::Picked(block), boxes),
            }
            if is_dense {
                for (&index, &mut aabb) in block.iter().zip(boxes) {
                    if moved.reaches(self.slots[index]) {
                        self.write(index, aabb);
                    }
                }
            } else {
                write_some(self.kernels, self, block, boxes);
                refit_leaves(self.kernels, self);
            }
        }
    }

    #[cfg_attr(precompiled, inline(never))]
    #[cfg_attr(not(precompiled), inline)]
    #[track_caller]
    pub(super) fn insert(&mut self, index: usize, aabb: Aabb) {
        check_capacity("AabbTree::insert", index.saturating_add(1));
        self.slots.resize(self.slots.len().max(index + 1), VACANT);
        let moves = if self.slots[index] >= VACANT { RESHAPING } else { 1 };
        write_some(self.kernels, self, &[index], &[aabb]);
        self.settle(moves);
    }

    #[cfg_attr(precompiled, inline(never))]
    #[cfg_attr(not(precompiled), inline)]
    pub(super) fn remove(&mut self, index: usize) -> Option<Aabb> {
        let aabb = self.get(index);
        match core::mem::replace(self.slots.get_mut(index)?, NOWHERE) {
            WAITING.. => {}
            slot @ LOOSE.. => self.remove_loose(slot),
            slot => {
                self.take_from_leaf(slot);
                self.levels[LEAVES].stale.push(node_and_lane(slot).0);
            }
        }
        if let Some(layers) = self.layers.get_mut(index) {
            *layers = u32::MAX;
        }
        aabb.inspect(|_| self.settle(RESHAPING))
    }

    /// Has two entities change indices.
    #[inline]
    pub(super) fn swap(&mut self, a: usize, b: usize) {
        self.slots.swap(a, b);
        if a.min(b) < self.layers.len() {
            self.layers.resize(self.layers.len().max(a.max(b) + 1), u32::MAX);
            self.layers.swap(a, b);
        }
        for entity in [a as u32, b as u32] {
            match self.slots[entity as usize] {
                WAITING.. => {}
                slot @ LOOSE.. => self.loose[slot as usize % 2][loose_position(slot)].0 = entity,
                slot => {
                    let (leaf, lane) = node_and_lane(slot);
                    self.levels[LEAVES].nodes[leaf].children[lane] = entity;
                }
            }
        }
    }

    #[inline]
    #[track_caller]
    pub(super) fn resize(&mut self, len: usize) {
        check_capacity("AabbTree::resize", len);
        // Once the list of layers is empty, only a build would put right the layers of the root.
        if self.slots.len() > len + BLOCK.max(len / 4) || len == 0 && !self.layers.is_empty() {
            self.slots.truncate(len);
            self.layers.truncate(len);
            return self.rebuild_in_place();
        }
        (len..self.slots.len()).for_each(|index| _ = self.remove(index));
        self.slots.resize(len, VACANT);
        self.layers.truncate(len);
        [&mut self.slots, &mut self.layers].into_iter().for_each(trim);
    }

    #[cfg_attr(precompiled, inline(never))]
    #[cfg_attr(not(precompiled), inline)]
    #[track_caller]
    pub(super) fn set_all_layers(&mut self, layers: View<'_, u32>) {
        let len = self.slots.len();
        check_lengths("AabbTree::set_all_layers", len, layers.len().unwrap_or(len));
        self.layers.resize(len, 0);
        layers.read(&Entities::Run(0..len), &mut self.layers);
        for level in LEAVES..=self.top {
            (0..self.levels[level].nodes.len).for_each(|node| _ = self.gather_layers(level, node));
        }
    }

    #[inline]
    #[track_caller]
    pub(super) fn set_layers(&mut self, index: usize, layers: u32) {
        check_index(index, self.slots.len());
        self.layers.resize(self.layers.len().max(index + 1), u32::MAX);
        self.layers[index] = layers;
        if let slot @ ..LOOSE = self.slots[index] {
            self.refit_upwards(LEAVES, node_and_lane(slot).0);
        }
    }
}
