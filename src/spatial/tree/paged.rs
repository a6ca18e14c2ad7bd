//! A list that never moves what it holds, so that growing costs a large tree no long copy.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

const PAGE: usize = 512;

#[derive(Clone, Debug, Default)]
pub(super) struct Paged<T> {
    pages: Vec<Vec<T>>,
    pub(super) len: u32,
}

impl<T: Copy> Paged<T> {
    pub(super) const fn new() -> Self {
        Self { pages: Vec::new(), len: 0 }
    }

    /// Adds an item, and returns its number.
    pub(super) fn push(&mut self, item: T) -> u32 {
        let page = self.len as usize / PAGE;
        if page == self.pages.len() {
            // The first page grows by steps, which keeps a small tree small.
            self.pages.push(Vec::with_capacity(if page == 0 { 1 } else { PAGE }));
        }
        self.pages[page].push(item);
        self.len += 1;
        self.len - 1
    }

    /// Iterates over the pages. Two lists of one length have pages of the same lengths.
    pub(super) fn pages_mut(&mut self) -> impl ExactSizeIterator<Item = &mut [T]> {
        self.pages.iter_mut().map(Vec::as_mut_slice)
    }

    pub(super) fn copy_from(&mut self, source: &Self) {
        self.pages.clone_from(&source.pages);
        self.len = source.len;
    }

    /// Drops the items, and keeps their room.
    pub(super) fn clear(&mut self) {
        self.pages.iter_mut().for_each(Vec::clear);
        self.len = 0;
    }

    /// Fills up the last page, takes over the pages of `other`, and returns what that adds to the
    /// numbers of its items.
    pub(super) fn append(&mut self, other: Self, filler: T) -> u32 {
        let offset = self.len.next_multiple_of(PAGE as u32);
        (self.len..offset).for_each(|_| _ = self.push(filler));
        self.pages.truncate(offset as usize / PAGE);
        self.pages.extend(other.pages);
        self.len += other.len;
        offset
    }
}

impl<T> Index<u32> for Paged<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, number: u32) -> &T {
        &self.pages[number as usize / PAGE][number as usize % PAGE]
    }
}

impl<T> IndexMut<u32> for Paged<T> {
    #[inline(always)]
    fn index_mut(&mut self, number: u32) -> &mut T {
        &mut self.pages[number as usize / PAGE][number as usize % PAGE]
    }
}
