//! The changes that a caller can make. Each only writes the leaves, and leaves the rest to
//! [`settle`](Tree::settle).

use swathe_simd::shared::prefetch;

use super::nodes::{LEAVES, LOOSE, NOWHERE, Tree, WAITING, is_usable, node_and_lane};
use super::refit::{refit_leaves, write_leaves, write_some};
use super::shape::{BLOCK, Source};
use super::upkeep::RESHAPING;
use crate::checks::{check_index, check_lengths};
use crate::data::View;
use crate::data::mask::{WORD_BITS, ones_of};
use crate::data::view::Entities;
use crate::spatial::check_capacity;
use crate::{Aabb, Mask};

/// Which entities an update is for.
#[derive(Clone, Copy)]
pub(super) enum Moved<'a> {
    All,
    Mask(&'a Mask),
    List(&'a [u32]),
}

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

        // Once most leaves change, it is quicker to refit them all in order than as they come.
        let is_dense = count > len / 8;
        let (mut indices, mut boxes, rows) = ([0; BLOCK], [Aabb::EMPTY; BLOCK], source.as_rows());
        let mut take = |tree: &mut Self, indices: &[usize]| {
            let boxes = &mut boxes[..indices.len()];
            if !is_dense {
                indices.iter().for_each(|&index| prefetch(&tree.slots[index]));
            }
            match rows {
                Some(rows) => boxes.iter_mut().zip(indices).for_each(|(to, &it)| *to = rows[it]),
                None => source.read(&Entities::Picked(indices), boxes),
            }
            if is_dense {
                indices.iter().zip(boxes).for_each(|(&index, aabb)| tree.write(index, *aabb));
            } else {
                write_some(tree.kernels, tree, indices, boxes);
                refit_leaves(tree.kernels, tree);
            }
        };
        match (moved, rows) {
            (Moved::All | Moved::Mask(_), Some(rows)) if count == len => self.write_all(rows),
            (Moved::List(list), _) => {
                for list in list.chunks(BLOCK) {
                    indices.iter_mut().zip(list).for_each(|(to, &index)| *to = index as usize);
                    take(self, &indices[..list.len()]);
                }
            }
            _ => {
                let mut listed = 0;
                for first in (0..len).step_by(WORD_BITS) {
                    let word = match moved {
                        Moved::Mask(mask) => mask.words()[first / WORD_BITS],
                        _ => u64::MAX >> (first + WORD_BITS).saturating_sub(len),
                    };
                    for bit in ones_of(word) {
                        rows.inspect(|rows| prefetch(&rows[first + bit]));
                        indices[listed] = first + bit;
                        listed += 1;
                    }
                    if listed > BLOCK - WORD_BITS || first + WORD_BITS >= len {
                        take(self, &indices[..core::mem::take(&mut listed)]);
                    }
                }
            }
        }
        if is_dense {
            self.upkeep.stale[LEAVES].extend(self.levels[LEAVES].nodes.numbers());
        }
        self.settle(count);
    }

    /// Gives every entity its box, a leaf at a time.
    #[inline]
    fn write_all(&mut self, boxes: &[Aabb]) {
        write_leaves(self.kernels, self, boxes);
        // Backwards, since one that is no longer loose gives its place to the last.
        for position in (0..self.loose.len()).rev() {
            let index = self.loose[position].0 as usize;
            self.write(index, boxes[index]);
        }
    }

    /// Gives an entity a new box, if it is there. It does not list the leaf.
    #[inline]
    pub(super) fn write(&mut self, index: usize, aabb: Aabb) {
        match self.slots[index] {
            slot @ ..LOOSE => {
                let (leaf, lane) = node_and_lane(slot);
                self.levels[LEAVES].boxes[leaf].set(lane, aabb);
            }
            NOWHERE | WAITING => {}
            slot if is_usable(aabb) => {
                self.remove_loose((slot - LOOSE) as usize);
                self.wait(index as u32, aabb);
            }
            slot => self.loose[(slot - LOOSE) as usize].1 = aabb,
        }
    }

    #[cfg_attr(precompiled, inline(never))]
    #[cfg_attr(not(precompiled), inline)]
    #[track_caller]
    pub(super) fn insert(&mut self, index: usize, aabb: Aabb) {
        check_capacity("AabbTree::insert", index.saturating_add(1));
        if index >= self.slots.len() {
            self.slots.resize(index + 1, NOWHERE);
        }
        if self.slots[index] == NOWHERE {
            self.wait(index as u32, aabb);
            self.settle(RESHAPING);
        } else {
            write_some(self.kernels, self, &[index], &[aabb]);
            self.settle(1);
        }
    }

    #[cfg_attr(precompiled, inline(never))]
    #[cfg_attr(not(precompiled), inline)]
    pub(super) fn remove(&mut self, index: usize) -> Option<Aabb> {
        let aabb = self.get(index)?;
        match self.slots[index] {
            slot @ ..LOOSE => {
                self.take_from_leaf(slot);
                self.upkeep.stale[LEAVES].push(node_and_lane(slot).0);
            }
            slot => self.remove_loose((slot - LOOSE) as usize),
        }
        self.slots[index] = NOWHERE;
        if let Some(layers) = self.layers.get_mut(index) {
            *layers = u32::MAX;
        }
        self.settle(RESHAPING);
        Some(aabb)
    }

    #[inline]
    #[track_caller]
    pub(super) fn swap_remove(&mut self, index: usize) -> Option<Aabb> {
        check_index(index, self.slots.len());
        let (removed, last) = (self.remove(index), self.slots.len() - 1);
        self.swap(index, last);
        self.resize(last);
        removed
    }

    /// Has two entities change indices.
    #[inline]
    pub(super) fn swap(&mut self, a: usize, b: usize) {
        self.slots.swap(a, b);
        if a.min(b) < self.layers.len() {
            self.layers.resize(self.layers.len().max(a.max(b) + 1), u32::MAX);
            self.layers.swap(a, b);
        }
        for index in [a, b] {
            match self.slots[index] {
                NOWHERE => {}
                slot @ LOOSE.. => self.loose[(slot - LOOSE) as usize].0 = index as u32,
                slot => {
                    let (leaf, lane) = node_and_lane(slot);
                    self.levels[LEAVES].nodes[leaf].children[lane] = index as u32;
                }
            }
        }
    }

    #[inline]
    #[track_caller]
    pub(super) fn resize(&mut self, len: usize) {
        check_capacity("AabbTree::resize", len);
        (len..self.slots.len()).for_each(|index| _ = self.remove(index));
        self.slots.resize(len, NOWHERE);
        // The list stays in use: without it, nothing would put right the layers that the root has.
        self.layers.truncate(len.max(1));
    }

    #[cfg_attr(precompiled, inline(never))]
    #[cfg_attr(not(precompiled), inline)]
    #[track_caller]
    pub(super) fn set_all_layers(&mut self, layers: View<'_, u32>) {
        let len = self.slots.len();
        check_lengths("AabbTree::set_all_layers", len, layers.len().unwrap_or(len));
        if len == 0 {
            return;
        }
        self.layers.resize(len, 0);
        match layers.as_shared() {
            Some(shared) => self.layers.fill(shared),
            None => layers.read(&Entities::Run(0..len), &mut self.layers),
        }
        for level in LEAVES..=self.top {
            let mut next = 0;
            while let Some(node) = self.levels[level].nodes.first_from(next) {
                self.gather_layers(level, node);
                next = node + 1;
            }
        }
    }

    #[inline]
    #[track_caller]
    pub(super) fn set_layers(&mut self, index: usize, layers: u32) {
        check_index(index, self.slots.len());
        if index >= self.layers.len() {
            self.layers.resize(index + 1, u32::MAX);
        }
        self.layers[index] = layers;
        if let slot @ ..LOOSE = self.slots[index] {
            self.refit_upwards(LEAVES, node_and_lane(slot).0);
        }
    }

    /// Tells the loose entity at `position` where it is.
    #[inline]
    pub(super) fn tell_loose(&mut self, position: usize) {
        self.slots[self.loose[position].0 as usize] = LOOSE + position as u32;
    }

    #[inline]
    fn remove_loose(&mut self, position: usize) {
        self.loose.swap_remove(position);
        if position < self.loose.len() {
            self.tell_loose(position);
        }
    }
}
