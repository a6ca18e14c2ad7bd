//! The entries of the nodes, by their indices, and the links between them.
//!
//! Links are indices, so they hold when a node moves to another page. Siblings are linked in no
//! particular order.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::num::NonZeroU32;
use core::ops::{Index, IndexMut};
use core::{iter, mem};

use bytemuck::must_cast;
use swathe_simd::shared::prefetch;

use super::page::Slot;
use super::{NodeId, SceneError};
use crate::data::mask::ones_of;
use crate::scene::links::NONE;
use crate::{DVec3, Mask};

const CHUNK: usize = 64;

const IS_ROOT: u32 = 1 << 31;
const IS_HIDDEN: u32 = 1 << 30;
const FLAGS: u32 = IS_ROOT | IS_HIDDEN;

const PARENT: usize = 0;
const PREVIOUS: usize = 1;
const NEXT: usize = 2;

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) generation: NonZeroU32,
    slot_and_flags: u32,
    first_child: u32,
    /// A child's `PARENT` and its `PREVIOUS` and `NEXT` siblings. A root has its position here.
    ties: [u32; 6],
}

impl Entry {
    const VACANT: Self = Self::new(NonZeroU32::MIN);

    /// Returns a root with no children, at the world's zero.
    #[inline]
    pub(super) const fn new(generation: NonZeroU32) -> Self {
        Self { generation, slot_and_flags: IS_ROOT, first_child: NONE, ties: [0; 6] }
    }

    #[inline]
    pub(super) fn slot(&self) -> Slot {
        Slot(self.slot_and_flags & !FLAGS)
    }

    #[inline]
    pub(super) fn set_slot(&mut self, slot: Slot) {
        self.slot_and_flags = self.slot_and_flags & FLAGS | slot.0;
    }

    #[inline]
    pub(super) fn is_hidden(&self) -> bool {
        self.slot_and_flags & IS_HIDDEN != 0
    }

    #[inline]
    pub(super) fn set_hidden(&mut self, is_hidden: bool) {
        self.slot_and_flags =
            self.slot_and_flags & !IS_HIDDEN | if is_hidden { IS_HIDDEN } else { 0 };
    }

    #[inline]
    pub(super) fn parent(&self) -> Option<u32> {
        (self.slot_and_flags & IS_ROOT == 0).then_some(self.ties[PARENT])
    }

    #[inline]
    pub(super) fn first_child(&self) -> Option<u32> {
        link(self.first_child)
    }

    /// Returns the position of a root.
    #[inline]
    pub(super) fn position(&self) -> Option<DVec3> {
        self.parent().is_none().then(|| must_cast::<_, [f64; 3]>(self.ties).into())
    }

    /// Makes it a root at `position`. It must have no parent to leave.
    #[inline]
    pub(super) fn set_position(&mut self, position: DVec3) {
        self.slot_and_flags |= IS_ROOT;
        self.ties = must_cast(position.to_array());
    }
}

#[inline]
fn link(index: u32) -> Option<u32> {
    (index != NONE).then_some(index)
}

/// The entries of 64 indices in a row. The masks have a bit for each.
#[derive(Default)]
struct Chunk {
    used: u64,
    /// Those that have room in `entries`: all, unless the table has shrunk.
    kept: u64,
    entries: Box<[Entry]>,
}

impl Chunk {
    #[inline]
    fn place(&self, index: usize) -> usize {
        match self.kept {
            u64::MAX => index % CHUNK,
            kept => (kept & !(u64::MAX << (index % CHUNK))).count_ones() as usize,
        }
    }

    /// Leaves room for just `kept`, which includes all that are used.
    #[inline]
    fn keep(&mut self, kept: u64) {
        if kept != self.kept {
            let entry = |index: usize| match self.used >> index & 1 {
                0 => Entry::VACANT,
                _ => self.entries[self.place(index)],
            };
            let mut entries = Vec::with_capacity(kept.count_ones() as usize);
            entries.extend(ones_of(kept).map(entry));
            (self.entries, self.kept) = (entries.into(), kept);
        }
    }
}

#[derive(Default)]
pub(super) struct Table {
    chunks: Vec<Chunk>,
    with_room: Mask,
    /// No word of `with_room` before this one has a bit set.
    first_word: usize,
    pub(super) len: usize,
    /// The greatest length since memory was last given back.
    most: usize,
}

impl Table {
    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<&Entry> {
        let chunk = self.chunks.get(index / CHUNK)?;
        (chunk.used >> (index % CHUNK) & 1 != 0).then(|| &chunk.entries[chunk.place(index)])
    }

    #[inline]
    pub(super) fn find(&self, node: NodeId) -> Result<&Entry, SceneError> {
        let entry = self.get(node.index()).filter(|entry| entry.generation == node.generation);
        entry.ok_or(SceneError::Stale(node))
    }

    #[inline]
    pub(super) fn prefetch(&self, node: NodeId) {
        self.get(node.index()).inspect(|entry| prefetch(*entry));
    }

    #[inline]
    pub(super) fn id(&self, index: u32) -> NodeId {
        NodeId { index, generation: self[index].generation }
    }

    /// Returns a number that every index in use is below.
    #[inline]
    pub(super) fn end(&self) -> usize {
        self.chunks.len() * CHUNK
    }

    /// Iterates over the indices in use, in rising order.
    #[inline]
    pub(super) fn indices(&self) -> impl Iterator<Item = u32> + Clone {
        (0..).step_by(CHUNK).zip(&self.chunks).flat_map(|(first, chunk): (u32, _)| {
            ones_of(chunk.used).map(move |step| first + step as u32)
        })
    }

    #[inline]
    pub(super) fn lowest_free(&mut self) -> u32 {
        let words = self.with_room.words();
        let Some(skipped) = words[self.first_word..].iter().position(|&word| word != 0) else {
            self.first_word = words.len();
            return self.end() as u32;
        };
        self.first_word += skipped;
        let chunk = self.first_word * 64 + words[self.first_word].trailing_zeros() as usize;
        (chunk * CHUNK) as u32 + self.chunks[chunk].used.trailing_ones()
    }

    #[inline]
    pub(super) fn insert(&mut self, index: u32, entry: Entry) {
        let (number, step) = (index as usize / CHUNK, index as usize % CHUNK);
        if number >= self.chunks.len() {
            self.first_word = self.first_word.min(self.chunks.len() / 64);
            self.chunks.resize_with(number + 1, Chunk::default);
            self.with_room.resize(number + 1, true);
        }
        let chunk = &mut self.chunks[number];
        chunk.keep(u64::MAX);
        (chunk.entries[step], chunk.used) = (entry, chunk.used | 1 << step);
        self.with_room.set(number, chunk.used != u64::MAX);
        self.len += 1;
        self.most = self.most.max(self.len);
    }

    /// Frees the index of a node that has no links.
    #[inline]
    pub(super) fn remove(&mut self, index: u32) {
        let number = index as usize / CHUNK;
        self.chunks[number].used &= !(1 << (index as usize % CHUNK));
        self.with_room.set(number, true);
        self.first_word = self.first_word.min(number / 64);
        self.len -= 1;
    }

    /// Gives back the room of free indices, once they are many.
    #[inline]
    pub(super) fn trim(&mut self) {
        if self.most - self.len > self.most / 4 + 4 * CHUNK {
            let end = self.chunks.iter().rposition(|chunk| chunk.used != 0).map_or(0, |it| it + 1);
            self.chunks.truncate(end);
            self.chunks.shrink_to_fit();
            self.chunks.iter_mut().for_each(|chunk| chunk.keep(chunk.used));
            self.with_room = self.chunks.iter().map(|chunk| chunk.used != u64::MAX).collect();
            (self.first_word, self.most) = (0, self.len);
        }
    }

    #[inline]
    pub(super) fn copy_from(&mut self, source: &Self) {
        self.chunks.resize_with(source.chunks.len(), Chunk::default);
        for (chunk, source) in self.chunks.iter_mut().zip(&source.chunks) {
            (chunk.used, chunk.kept) = (source.used, source.kept);
            chunk.entries.clone_from(&source.entries);
        }
        self.with_room.resize(source.with_room.len(), false);
        self.with_room.copy_from(&source.with_room);
        (self.first_word, self.len, self.most) = (source.first_word, source.len, source.most);
    }

    /// Makes a root a child.
    #[inline]
    pub(super) fn attach(&mut self, node: u32, parent: u32) {
        let next = mem::replace(&mut self[parent].first_child, node);
        if next != NONE {
            self[next].ties[PREVIOUS] = node;
        }
        let entry = &mut self[node];
        entry.slot_and_flags &= !IS_ROOT;
        [entry.ties[PARENT], entry.ties[PREVIOUS], entry.ties[NEXT]] = [parent, NONE, next];
    }

    /// Makes a node a root, if it is not one, at the world's zero.
    #[inline]
    pub(super) fn detach(&mut self, node: u32) {
        let entry = self[node];
        let Some(parent) = entry.parent() else { return };
        let (previous, next) = (entry.ties[PREVIOUS], entry.ties[NEXT]);
        match previous {
            NONE => self[parent].first_child = next,
            _ => self[previous].ties[NEXT] = next,
        }
        if next != NONE {
            self[next].ties[PREVIOUS] = previous;
        }
        self[node].set_position(DVec3::ZERO);
    }

    #[inline]
    pub(super) fn parent_slot(&self, node: u32) -> Option<Slot> {
        self[node].parent().map(|parent| self[parent].slot())
    }

    #[inline]
    pub(super) fn children(&self, node: u32) -> impl Iterator<Item = u32> {
        iter::successors(self[node].first_child(), |&child| link(self[child].ties[NEXT]))
    }

    /// Iterates over `node` and then its ancestors.
    #[inline]
    pub(super) fn lineage(&self, node: u32) -> impl Iterator<Item = u32> + Clone {
        iter::successors(Some(node), |&node| self[node].parent())
    }

    /// Iterates over `top` and its descendants, depth first.
    #[inline]
    pub(super) fn subtree(&self, top: u32) -> impl Iterator<Item = u32> {
        iter::successors(Some(top), move |&node| {
            self[node].first_child().or_else(|| self.after(node, top))
        })
    }

    /// Returns what follows the descendants of `node`, in a depth-first walk of those of `top`.
    #[inline]
    pub(super) fn after(&self, node: u32, top: u32) -> Option<u32> {
        let mut below_top = self.lineage(node).take_while(|&node| node != top);
        below_top.find_map(|node| link(self[node].ties[NEXT]))
    }
}

impl Index<u32> for Table {
    type Output = Entry;

    #[inline]
    fn index(&self, index: u32) -> &Entry {
        let chunk = &self.chunks[index as usize / CHUNK];
        &chunk.entries[chunk.place(index as usize)]
    }
}

impl IndexMut<u32> for Table {
    #[inline]
    fn index_mut(&mut self, index: u32) -> &mut Entry {
        let chunk = &mut self.chunks[index as usize / CHUNK];
        &mut chunk.entries[chunk.place(index as usize)]
    }
}
