//! What the driver needs to know about values that a loop cannot reach directly.

use core::ops::Range;

/// Some of a pass's entities.
#[derive(Clone, Debug)]
pub enum Rows<'a> {
    /// Neighbours, from a multiple of 64.
    Run(Range<usize>),
    /// Any, in rising order.
    Picked(&'a [usize]),
}

impl Rows<'_> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Run(range) => range.len(),
            Self::Picked(indices) => indices.len(),
        }
    }
}

cfg_if::cfg_if! {
    if #[cfg(feature = "std")] {
        pub use core::marker::Sync as MaybeSync;
    } else {
        /// Without `std` there is no lock to share [`Structs`](crate::Structs) between threads with.
        pub trait MaybeSync {}
        impl<T> MaybeSync for T {}
    }
}

/// One field of each of the caller's structs. A call covers many, so its cost is shared out.
pub trait Fields<T>: MaybeSync {
    /// Returns whether they are reached under a lock, which threads would only queue for.
    fn is_locked(&self) -> bool;
    /// Copies out the values of `rows`, counted from struct number `first`.
    fn read(&self, first: usize, rows: &Rows<'_>, values: &mut [T]);
}

/// [`Fields`] that can be written.
pub trait FieldsMut<T>: Fields<T> {
    /// The inverse of [`Fields::read`].
    fn write(&self, first: usize, rows: &Rows<'_>, values: &[T]);
}

/// Views, and the masks that limit them, divide at whole words of a mask.
#[track_caller]
pub(crate) fn check_split(index: usize, len: usize) {
    assert!(
        index <= len && index.is_multiple_of(crate::Mask::WORD_BITS),
        "cannot split {len} entities at {index}: the index must be a multiple of 64, and not past the end"
    );
}
