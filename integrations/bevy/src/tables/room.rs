//! Keeping long arrays from holding much more memory than they need.

/// Lists of a frame's changes keep room for this many, whatever a level's loading needed.
const USUAL_CHANGES: usize = 4096;

/// Resizes an array. It leaves an eighth to spare where a `Vec` would double, and gives back the
/// rest once half is unused.
pub(crate) fn set_len<T: Clone>(array: &mut Vec<T>, len: usize, value: T) {
    let room = len + len / 8;
    if len > array.capacity() {
        array.reserve_exact(room - array.len());
    }
    array.resize(len, value);
    if len < array.capacity() / 2 {
        array.shrink_to(room);
    }
}

/// Empties a list of changes, and gives back room that this frame did not nearly need.
pub(super) fn recycle<T>(list: &mut Vec<T>) {
    list.shrink_to(USUAL_CHANGES.max(4 * list.len()));
    list.clear();
}
