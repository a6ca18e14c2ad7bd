//! Iteration over columns.

use core::iter::FusedIterator;
use core::ops::Range;

use crate::Columns;
use crate::data::Element;

/// An iterator over the values of a [`Batch`](crate::Batch) or of [`Columns`].
///
/// ```
/// # use swathe::{Vec3, Vec3Batch};
/// let batch = Vec3Batch::from(&[Vec3::X, Vec3::Y][..]);
/// assert_eq!(batch.iter().next_back(), Some(Vec3::Y));
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Values<'a, T: Element> {
    columns: Columns<'a, T>,
    indices: Range<usize>,
}

impl<'a, T: Element> Values<'a, T> {
    #[inline]
    pub(super) fn new(columns: Columns<'a, T>) -> Self {
        Self { columns: columns.first(columns.len()), indices: 0..columns.len() }
    }
}

impl<T: Element> Iterator for Values<'_, T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.columns.get(self.indices.next()?)
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<T> {
        self.columns.get(self.indices.nth(skipped)?)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.indices.size_hint()
    }
}

impl<T: Element> DoubleEndedIterator for Values<'_, T> {
    #[inline]
    fn next_back(&mut self) -> Option<T> {
        self.columns.get(self.indices.next_back()?)
    }
}

impl<T: Element> ExactSizeIterator for Values<'_, T> {}
impl<T: Element> FusedIterator for Values<'_, T> {}
