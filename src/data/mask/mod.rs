//! One bit for each entity.

mod changes;
mod indices;
mod ones;
mod set_operations;

use alloc::vec::Vec;
use core::fmt;

pub(crate) use indices::BYTES;
pub use ones::Ones;
pub(crate) use ones::ones_of;

use crate::checks::check_index;

pub(crate) const WORD_BITS: usize = u64::BITS as usize;

/// One bit for each entity: the result of a test, or a set of entities.
///
/// The operators `&`, `|`, `^`, `-` (set difference) and `!` work on whole masks, and panic if the
/// lengths differ. Their assigning forms, and `!` on an owned mask, allocate nothing.
///
/// ```
/// # use swathe::Mask;
/// let mut seen: Mask = [true, true, false, true].into_iter().collect();
/// let friendly: Mask = [false, true, true, false].into_iter().collect();
/// seen -= &friendly;
/// assert_eq!(seen.iter_ones().collect::<Vec<_>>(), [0, 3]);
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Mask {
    /// As few as hold `len` bits. The bits past `len` are zero.
    words: Vec<u64>,
    len: usize,
}

impl Mask {
    pub(crate) const WORD_BITS: usize = WORD_BITS;

    /// Creates a mask of `len` clear bits.
    #[must_use]
    pub fn new(len: usize) -> Self {
        Self::filled(len, false)
    }

    /// Creates a mask of `len` bits that all have `value`.
    #[must_use]
    pub fn filled(len: usize, value: bool) -> Self {
        let mut mask = Self::default();
        mask.resize(len, value);
        mask
    }

    /// Returns the number of bits, set or not.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Returns whether the length is zero. To ask whether a bit is set, use [`any`](Self::any).
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Returns the bit at `index`, or `None` past the end.
    #[inline]
    #[must_use]
    pub fn get(&self, index: usize) -> Option<bool> {
        (index < self.len).then(|| bit(&self.words, index))
    }

    /// Returns whether the bit at `index` is set. No bit past the end is.
    #[inline]
    #[must_use]
    pub fn contains(&self, index: usize) -> bool {
        self.get(index) == Some(true)
    }

    /// Replaces the bit at `index`.
    ///
    /// # Panics
    ///
    /// If `index` is past the end.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, index: usize, value: bool) {
        check_index(index, self.len);
        set_bit(&mut self.words, index, value);
    }

    /// Replaces every bit.
    pub fn fill(&mut self, value: bool) {
        self.words.fill(word_of(value));
        self.clear_spare_bits();
    }

    /// Flips every bit.
    pub fn invert(&mut self) {
        self.words.iter_mut().for_each(|word| *word = !*word);
        self.clear_spare_bits();
    }

    /// Appends a bit.
    #[inline]
    pub fn push(&mut self, value: bool) {
        if self.len.is_multiple_of(WORD_BITS) {
            self.words.push(0);
        }
        set_bit(&mut self.words, self.len, value);
        self.len += 1;
    }

    /// Makes room for `additional` more bits.
    pub fn reserve(&mut self, additional: usize) {
        let words = self.len.saturating_add(additional).div_ceil(WORD_BITS);
        self.words.reserve(words - self.words.len());
    }

    /// Removes the last bit and returns it, or `None` if there is none.
    pub fn pop(&mut self) -> Option<bool> {
        Some(self.swap_remove(self.len.checked_sub(1)?))
    }

    /// Drops the bits from `len` on, if there are any.
    pub fn truncate(&mut self, len: usize) {
        self.resize(self.len.min(len), false);
    }

    /// Removes the bit at `index` and returns it. The last bit takes its place.
    ///
    /// # Panics
    ///
    /// If `index` is past the end.
    #[track_caller]
    pub fn swap_remove(&mut self, index: usize) -> bool {
        let removed = self.contains(index);
        self.set(index, self.contains(self.len.wrapping_sub(1)));
        self.resize(self.len - 1, false);
        removed
    }

    /// Sets the length, appending bits that have `value` or dropping bits from the end.
    pub fn resize(&mut self, len: usize, value: bool) {
        let spare = self.spare_bits();
        if let Some(last) = self.words.last_mut() {
            *last |= word_of(value) & spare;
        }
        self.words.resize(len.div_ceil(WORD_BITS), word_of(value));
        self.len = len;
        self.clear_spare_bits();
    }

    /// Returns the number of set bits.
    #[must_use]
    pub fn count_ones(&self) -> usize {
        count_ones(&self.words)
    }

    /// Returns whether some bit is set.
    #[must_use]
    pub fn any(&self) -> bool {
        self.words.iter().any(|&word| word != 0)
    }

    /// Returns whether no bit is clear.
    #[must_use]
    pub fn all(&self) -> bool {
        self.count_ones() == self.len
    }

    /// Iterates over the indices of the set bits, in rising order.
    #[inline]
    pub fn iter_ones(&self) -> Ones<'_> {
        Ones::new(&self.words)
    }

    /// Iterates over every bit.
    #[inline]
    #[must_use]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = bool> + DoubleEndedIterator + Clone {
        (0..self.len).map(|index| bit(&self.words, index))
    }

    /// Returns the bits: entity `i` is bit `i % 64` of word `i / 64`. The bits past the end are zero.
    #[inline]
    #[must_use]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// The caller must leave the bits past the end at zero.
    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// Returns the bits of the last word that are past the end.
    fn spare_bits(&self) -> u64 {
        !(u64::MAX >> (self.len.wrapping_neg() % WORD_BITS))
    }

    fn clear_spare_bits(&mut self) {
        let spare = self.spare_bits();
        if let Some(last) = self.words.last_mut() {
            *last &= !spare;
        }
    }
}

fn word_of(value: bool) -> u64 {
    if value { u64::MAX } else { 0 }
}

pub(crate) fn count_ones(words: &[u64]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

#[inline]
pub(crate) fn bit(words: &[u64], index: usize) -> bool {
    words[index / WORD_BITS] >> (index % WORD_BITS) & 1 == 1
}

#[inline]
pub(crate) fn set_bit(words: &mut [u64], index: usize, value: bool) {
    let (word, shift) = (&mut words[index / WORD_BITS], index % WORD_BITS);
    *word = *word & !(1 << shift) | u64::from(value) << shift;
}

impl fmt::Debug for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Mask({} bits) ", self.len)?;
        f.debug_set().entries(self.iter_ones()).finish()
    }
}

impl Extend<bool> for Mask {
    fn extend<I: IntoIterator<Item = bool>>(&mut self, bits: I) {
        bits.into_iter().for_each(|value| self.push(value));
    }
}

impl FromIterator<bool> for Mask {
    fn from_iter<I: IntoIterator<Item = bool>>(bits: I) -> Self {
        let mut mask = Self::default();
        mask.extend(bits);
        mask
    }
}
