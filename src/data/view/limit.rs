//! The entities that a pass is limited to.

use crate::Mask;
use crate::checks::check_lengths;

/// The words of the mask that limits an output, if one does.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit<'a>(Option<&'a [u64]>);

impl<'a> Limit<'a> {
    pub(crate) const NONE: Self = Self(None);

    #[track_caller]
    pub(super) fn set(self, len: usize, chosen: &'a Mask) -> Self {
        assert!(self.0.is_none(), "only: the output is limited already; intersect the masks first");
        check_lengths("only", len, chosen.len());
        Self(Some(chosen.words()))
    }

    /// Drops the bits of the first `count` entities, a multiple of 64.
    pub(super) fn skip(self, count: usize) -> Self {
        Self(self.0.map(|words| &words[count / Mask::WORD_BITS..]))
    }

    #[inline]
    pub(crate) fn is_set(self) -> bool {
        self.0.is_some()
    }

    /// Clears the bits of the entities that are not to be visited.
    #[inline]
    pub(crate) fn restrict(self, mask: &mut Mask) {
        let words = mask.words_mut().iter_mut().zip(self.0.unwrap_or_default());
        words.for_each(|(word, chosen)| *word &= chosen);
    }

    /// Returns which of the `word`th 64 entities are to be visited.
    #[inline]
    pub(crate) fn chosen(self, word: usize) -> u64 {
        self.0.map_or(u64::MAX, |words| words[word])
    }
}
