//! A list that never moves what it holds, so that growing costs a large tree no long copy.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

const PAGE: usize = 512;

#[derive(Clone, Debug)]
pub(super) struct Paged<T> {
    pages: Vec<Vec<T>>,
    /// The number that the next item gets.
    next: usize,
}

impl<T> Paged<T> {
    pub(super) const fn new() -> Self {
        Self { pages: Vec::new(), next: 0 }
    }

    /// Adds an item, and returns its number.
    pub(super) fn push(&mut self, item: T) -> u32 {
        let page = self.next / PAGE;
        if page == self.pages.len() {
            // The first page grows by steps, which keeps a small tree small.
            self.pages.push(Vec::with_capacity(if page == 0 { 1 } else { PAGE }));
        }
        self.pages[page].push(item);
        self.next += 1;
        self.next as u32 - 1
    }

    /// Drops the items, and keeps their room.
    pub(super) fn clear(&mut self) {
        self.pages.iter_mut().for_each(Vec::clear);
        self.next = 0;
    }

    /// Takes over the pages of `other`, and returns what that adds to its items' numbers. The
    /// numbers left on this list's last page are never used.
    pub(super) fn append(&mut self, other: Self) -> u32 {
        let offset = self.next.next_multiple_of(PAGE);
        self.pages.truncate(offset / PAGE);
        self.pages.last_mut().map(Vec::shrink_to_fit);
        self.pages.extend(other.pages);
        self.next = offset + other.next;
        offset as u32
    }

    /// Returns the lowest number in use from `number` on.
    #[inline(always)]
    pub(super) fn first_from(&self, number: u32) -> Option<u32> {
        let number = number as usize;
        let is_used = number % PAGE < self.pages.get(number / PAGE)?.len();
        let first = if is_used { number } else { (number + 1).next_multiple_of(PAGE) };
        (first < self.next).then_some(first as u32)
    }

    /// Iterates over the numbers in use.
    #[inline(always)]
    pub(super) fn numbers(&self) -> impl Iterator<Item = u32> {
        core::iter::successors(self.first_from(0), |number| self.first_from(number + 1))
    }
}

/// The items of a [`Paged`], in a form that a loop can keep in registers.
pub(super) struct Pages<'a, T>(&'a [Vec<T>]);

impl<'a, T> Pages<'a, T> {
    #[inline(always)]
    pub(super) fn of(paged: &'a Paged<T>) -> Self {
        Self(&paged.pages)
    }

    #[inline(always)]
    pub(super) fn get(&self, number: u32) -> &'a T {
        &self.0[number as usize / PAGE][number as usize % PAGE]
    }
}

impl<T> Index<u32> for Paged<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, number: u32) -> &T {
        Pages::of(self).get(number)
    }
}

impl<T> IndexMut<u32> for Paged<T> {
    #[inline(always)]
    fn index_mut(&mut self, number: u32) -> &mut T {
        &mut self.pages[number as usize / PAGE][number as usize % PAGE]
    }
}
