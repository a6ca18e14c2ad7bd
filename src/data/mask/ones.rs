//! Iteration over set bits.

use core::iter::FusedIterator;
use core::slice;

use super::{WORD_BITS, count_ones};

/// An iterator over the indices of a [`Mask`](crate::Mask)'s set bits. It skips clear bits 64 at a time.
///
/// ```
/// let mut mask = swathe::Mask::new(1000);
/// mask.set(700, true);
/// assert_eq!(mask.iter_ones().next(), Some(700));
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Ones<'a> {
    /// The bits of the current word that are still to come.
    word: u64,
    /// The index of that word's lowest bit.
    base: usize,
    rest: slice::Iter<'a, u64>,
}

impl<'a> Ones<'a> {
    #[inline]
    pub(super) fn new(words: &'a [u64]) -> Self {
        let mut rest = words.iter();
        Self { word: rest.next().copied().unwrap_or(0), base: 0, rest }
    }
}

/// Iterates over the set bits of one word.
#[inline]
pub(crate) fn ones_of(word: u64) -> Ones<'static> {
    Ones { word, base: 0, rest: [].iter() }
}

impl Iterator for Ones<'_> {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            self.word = *self.rest.next()?;
            self.base += WORD_BITS;
        }
        let index = self.base + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(index)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let here = self.word.count_ones() as usize;
        (here, Some(here + self.rest.len() * WORD_BITS))
    }

    fn count(self) -> usize {
        self.word.count_ones() as usize + count_ones(self.rest.as_slice())
    }
}

impl FusedIterator for Ones<'_> {}
