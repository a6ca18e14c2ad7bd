//! Keeping long arrays from holding twice the memory that they need.

/// Lists of a frame's changes keep room for this many, whatever a level's loading needed.
const USUAL_CHANGES: usize = 4096;

/// Lengthens an array that goes by index. It leaves an eighth to spare, where a `Vec` would double.
pub(crate) fn lengthen<T: Clone>(array: &mut Vec<T>, len: usize, value: T) {
    make_room(array, len);
    array.resize(len, value);
}

pub(super) fn make_room<T>(array: &mut Vec<T>, len: usize) {
    if len > array.capacity() {
        array.reserve_exact(len + len / 8 - array.len());
    }
}

/// Empties a list of changes, and gives back room that this frame did not nearly need.
pub(crate) fn recycle<T>(list: &mut Vec<T>) {
    list.shrink_to(USUAL_CHANGES.max(4 * list.len()));
    list.clear();
}
