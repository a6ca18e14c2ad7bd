//! The panics of misuse, worded alike everywhere.

use core::ops::{Bound, Range, RangeBounds};

#[inline]
#[track_caller]
pub(crate) fn check_index(index: usize, len: usize) {
    assert!(index < len, "index out of bounds: the len is {len} but the index is {index}");
}

/// Checks a list against the length of what it indexes, unless that is one shared value.
#[track_caller]
pub(crate) fn check_indices(operation: &str, list: &[u32], len: Option<usize>) {
    let Some(len) = len.and_then(|len| u32::try_from(len).ok()) else { return };
    // With no early exit, the compiler vectorises the test.
    if list.iter().fold(false, |any, &index| any | (index >= len)) {
        let (slot, index) = (0_usize..).zip(list).find(|entry| *entry.1 >= len).expect("one is");
        panic!("{operation}: entry {slot} of the list is {index}, but there are {len} entities");
    }
}

#[inline(always)]
#[track_caller]
pub(crate) fn check_range(range: impl RangeBounds<usize>, len: usize) -> Range<usize> {
    let start = match range.start_bound() {
        Bound::Included(&start) => start,
        Bound::Excluded(&before) => before.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(&last) => last.saturating_add(1),
        Bound::Excluded(&end) => end,
        Bound::Unbounded => len,
    };
    if start > end || end > len {
        bad_range(start, end, len);
    }
    start..end
}

#[cold]
#[track_caller]
fn bad_range(start: usize, end: usize, len: usize) -> ! {
    panic!("range {start}..{end} is reversed or out of range for a len of {len}")
}

#[inline]
#[track_caller]
pub(crate) fn check_lengths(operation: &str, written: usize, other: usize) {
    if written != other {
        lengths_differ(operation, written, other);
    }
}

#[cold]
#[track_caller]
pub(crate) fn lengths_differ(operation: &str, written: usize, other: usize) -> ! {
    panic!("{operation}: lengths differ: it writes {written} entities, but an argument has {other}")
}

/// Views, and the masks that limit them, divide at whole words of a mask.
#[inline]
#[track_caller]
pub(crate) fn check_split(index: usize, len: usize) {
    assert!(
        index <= len && index.is_multiple_of(crate::Mask::WORD_BITS),
        "cannot split {len} entities at {index}: the index must be a multiple of 64, and not past the end"
    );
}
