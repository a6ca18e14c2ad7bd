//! Bits to write.

use core::{iter, mem};

use super::limit::Limit;
use crate::Mask;
use crate::checks::check_split;

/// Where a pass that tests entities can write its bits: a [`Mask`], or a part of one.
///
/// ```
/// # use swathe::{Cone, Kernels, Mask, MaskOutput, Vec3};
/// let view = Cone::new(Vec3::ZERO, Vec3::Z, 0.5, 10.0)?;
/// let moved: Mask = [false, true].into_iter().collect();
/// let mut seen = Mask::new(2);
/// Kernels::detect().points_in_cone(&view, &[Vec3::Z; 2], &mut seen.view_mut().only(&moved));
/// assert!(seen.iter_ones().eq([1]));
/// # Ok::<(), swathe::ConeError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "a test cannot write its results to `{Self}`",
    note = "give `&mut` a `Mask`, which has a bit for each entity; `Mask::iter` gives `bool`s"
)]
pub trait MaskOutput {
    /// Borrows the bits, to change them.
    fn view_mut(&mut self) -> MaskMut<'_>;
}

/// All or part of a [`Mask`], borrowed for a pass to write.
///
/// ```
/// # use swathe::{Cone, Kernels, Mask, MaskOutput, Vec3};
/// let (view, points) = (Cone::new(Vec3::ZERO, Vec3::Z, 0.5, 10.0)?, vec![Vec3::Z; 1000]);
/// let mut seen = Mask::new(points.len());
/// std::thread::scope(|scope| {
///     for (points, mut seen) in points.chunks(512).zip(seen.view_mut().chunks(512)) {
///         scope.spawn(move || Kernels::detect().points_in_cone(&view, points, &mut seen));
///     }
/// });
/// assert!(seen.all());
/// # Ok::<(), swathe::ConeError>(())
/// ```
#[derive(Debug)]
pub struct MaskMut<'a> {
    /// The bits past `len` stay zero.
    pub(crate) words: &'a mut [u64],
    pub(crate) len: usize,
    pub(crate) limit: Limit<'a>,
}

impl<'a> MaskMut<'a> {
    /// Views `len` bits in words that another language owns, and clears the rest of the last word.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn from_words(words: &'a mut [u64], len: usize) -> Self {
        let words = &mut words[..len.div_ceil(Mask::WORD_BITS)];
        if let Some(partial) = words.get_mut(len / Mask::WORD_BITS) {
            *partial &= (1 << (len % Mask::WORD_BITS)) - 1;
        }
        Self { words, len, limit: Limit::NONE }
    }

    /// Returns the number of bits.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Returns whether the length is zero.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Limits a pass to the entities whose bit is set in `chosen`: see [`ViewMut::only`](crate::data::ViewMut::only).
    ///
    /// # Panics
    ///
    /// If the lengths differ, or if there is a limit already.
    #[must_use]
    #[track_caller]
    pub fn only(self, chosen: &'a Mask) -> Self {
        Self { limit: self.limit.set(self.len, chosen), ..self }
    }

    /// Divides the bits into those before `index` and the rest.
    ///
    /// # Panics
    ///
    /// If `index` is past the end or not a multiple of 64.
    #[must_use]
    #[track_caller]
    pub fn split_at(self, index: usize) -> (Self, Self) {
        check_split(index, self.len);
        let (front, back) = self.words.split_at_mut(index / Mask::WORD_BITS);
        (
            Self { words: front, len: index, limit: self.limit },
            Self { words: back, len: self.len - index, limit: self.limit.skip(index) },
        )
    }

    /// Cuts off the first `count` bits: a multiple of 64, or all of them.
    pub(crate) fn take_front(&mut self, count: usize) -> Self {
        let mut front = mem::replace(self, Self { words: &mut [], len: 0, limit: Limit::NONE });
        if count < front.len {
            (front, *self) = front.split_at(count);
        }
        front
    }

    /// Divides the bits into parts of `size`. The last may be shorter.
    ///
    /// # Panics
    ///
    /// If `size` is zero or not a multiple of 64.
    #[track_caller]
    pub fn chunks(mut self, size: usize) -> impl Iterator<Item = Self> {
        assert!(
            size > 0 && size.is_multiple_of(Mask::WORD_BITS),
            "a chunk of a mask must be a multiple of 64 bits, not {size}"
        );
        iter::from_fn(move || (!self.is_empty()).then(|| self.take_front(size)))
    }
}

impl MaskOutput for Mask {
    #[inline]
    fn view_mut(&mut self) -> MaskMut<'_> {
        MaskMut { len: self.len(), words: self.words_mut(), limit: Limit::NONE }
    }
}

impl MaskOutput for MaskMut<'_> {
    #[inline]
    fn view_mut(&mut self) -> MaskMut<'_> {
        MaskMut { words: self.words, len: self.len, limit: self.limit }
    }
}

impl<O: MaskOutput + ?Sized> MaskOutput for &mut O {
    #[inline]
    fn view_mut(&mut self) -> MaskMut<'_> {
        O::view_mut(self)
    }
}
