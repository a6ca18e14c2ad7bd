//! Checked access to a document. The `gltf` crate's own readers index without checks, so a broken file
//! can make them panic.

use gltf::json::Index;
use gltf::json::validation::{Checked, USize64};

use crate::Error;
use crate::error::{Context, Result, fail};

pub(crate) trait Of {
    /// Returns the item at this index. `kind` is what an error calls it.
    fn of<'a, T>(self, kind: &str, items: &'a [T]) -> Result<&'a T>;
}

impl<I> Of for Index<I> {
    fn of<'a, T>(self, kind: &str, items: &'a [T]) -> Result<&'a T> {
        let (index, count) = (self.value(), items.len());
        items
            .get(index)
            .ok_or_else(|| Error::new(format!("there is no {kind} {index}: there are {count}")))
    }
}

/// Reads every item, and says in which one an error lies.
pub(crate) fn each<T, R>(
    kind: &str,
    items: &[T],
    mut read: impl FnMut(&T) -> Result<R>,
) -> Result<Vec<R>> {
    items
        .iter()
        .enumerate()
        .map(|(index, item)| read(item).context(format_args!("{kind} {index}")))
        .collect()
}

/// Returns a value that the specification lists.
pub(crate) fn known<T: Copy>(kind: &str, value: Checked<T>) -> Result<T> {
    match value {
        Checked::Valid(value) => Ok(value),
        Checked::Invalid => fail!("its {kind} is not one of glTF's"),
    }
}

/// A size too large for this CPU is past the end of any buffer.
pub(crate) fn size(size: impl Into<Option<USize64>>) -> usize {
    size.into().map_or(0, |size| size.0.try_into().unwrap_or(usize::MAX))
}
