//! The panics of misuse, worded alike everywhere.

#[inline]
#[track_caller]
pub(crate) fn check_index(index: usize, len: usize) {
    assert!(index < len, "index out of bounds: the len is {len} but the index is {index}");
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
