//! Where a query puts the entities that it finds.

use alloc::vec::Vec;

use super::sort::sort_indices;
use crate::data::mask::set_bit;
use crate::geometry::Nearest;
use crate::threads::MaybeSync;
use crate::{Kernels, Mask, math};

/// Where a query can put the entities that it finds: a `Vec<u32>`, or a [`Mask`].
///
/// Either is overwritten. A list gets the indices in rising order. A mask gets a bit for each entity
/// of the index, whatever its length was.
pub trait IndexOutput: Send {
    #[doc(hidden)]
    fn sink(&mut self) -> Sink<'_>;
}

/// No other crate can name it, which seals [`IndexOutput`].
#[derive(Debug)]
pub enum Sink<'a> {
    List(&'a mut Vec<u32>),
    Bits(&'a mut Mask),
}

impl IndexOutput for Vec<u32> {
    #[inline]
    fn sink(&mut self) -> Sink<'_> {
        Sink::List(self)
    }
}

impl IndexOutput for Mask {
    #[inline]
    fn sink(&mut self) -> Sink<'_> {
        Sink::Bits(self)
    }
}

impl Sink<'_> {
    /// Replaces what it holds by what `query` finds in an index of `len` entities.
    #[inline]
    pub(super) fn fill(mut self, len: usize, is_ordered: bool, query: impl FnOnce(&mut Self)) {
        match &mut self {
            Self::List(list) => list.clear(),
            Self::Bits(mask) => {
                mask.truncate(0);
                mask.resize(len, false);
            }
        }
        query(&mut self);
        if let (Self::List(list), true) = (self, is_ordered) {
            sort_indices(list, len);
        }
    }

    #[inline]
    pub(super) fn extend(&mut self, entities: impl Iterator<Item = u32>) {
        match self {
            Self::List(list) => list.extend(entities),
            Self::Bits(mask) => {
                let words = mask.words_mut();
                entities.for_each(|entity| set_bit(words, entity as usize, true));
            }
        }
    }
}

/// Which results a search by distance is for.
pub(crate) enum Wanted<'a> {
    Nearest,
    Any,
    /// As many of the nearest as this, which is not zero.
    Several(usize, &'a mut Vec<Nearest>),
}

/// The best results of a search so far.
pub(crate) struct Best<'a> {
    wanted: Wanted<'a>,
    one: Option<Nearest>,
    /// Nothing further than this is of interest.
    pub(crate) limit: f32,
}

impl<'a> Best<'a> {
    #[inline(always)]
    pub(crate) fn new(wanted: Wanted<'a>, max_distance: f32) -> Self {
        let mut best = Self { wanted, one: None, limit: 0.0 };
        best.restart(math::min(f32::MAX, max_distance));
        best
    }

    #[inline(always)]
    pub(crate) fn restart(&mut self, limit: f32) {
        self.limit = limit;
        if let Wanted::Several(_, list) = &mut self.wanted {
            list.clear();
        }
    }

    /// Takes a result that is within the limit.
    #[inline(always)]
    pub(crate) fn offer(&mut self, found: Nearest) {
        match &mut self.wanted {
            Wanted::Nearest if self.one.is_some_and(|one| by_distance(&one, &found).is_lt()) => {}
            Wanted::Nearest => (self.one, self.limit) = (Some(found), found.distance),
            Wanted::Any => (self.one, self.limit) = (Some(found), f32::NEG_INFINITY),
            Wanted::Several(count, list) => {
                list.push(found);
                if list.len() / 2 == *count {
                    self.limit = list.select_nth_unstable_by(*count - 1, by_distance).1.distance;
                    list.truncate(*count);
                }
            }
        }
    }

    #[inline(always)]
    pub(crate) fn has_enough(&self) -> bool {
        self.one.is_some() || matches!(&self.wanted, Wanted::Several(k, list) if list.len() >= *k)
    }

    /// Puts several results in order, or returns the one.
    #[inline(always)]
    pub(crate) fn finish(self) -> Option<Nearest> {
        if let Wanted::Several(count, list) = self.wanted {
            list.sort_unstable_by(by_distance);
            list.truncate(count);
        }
        self.one
    }
}

/// The order of results: the nearer first, and of equals the lower index. No distance is NaN.
#[inline]
fn by_distance(a: &Nearest, b: &Nearest) -> core::cmp::Ordering {
    (a.distance, a.index).partial_cmp(&(b.distance, b.index)).unwrap_or(core::cmp::Ordering::Equal)
}

/// Calls `answer` with each position in `results` and the result there. Threads take `part` at a time.
#[inline]
pub(crate) fn answer_each<T: Send>(
    kernels: Kernels,
    part: usize,
    results: &mut [T],
    answer: impl Fn(usize, &mut T) + MaybeSync,
) {
    kernels.share(results.chunks_mut(part).enumerate(), |(number, results)| {
        (number * part..).zip(results).for_each(|(index, result)| answer(index, result));
    });
}
