//! Checked access to the `gltf` crate's document.
//!
//! That crate's own readers index without checks, so a broken file can make them panic, and its
//! validation refuses a file over parts that play no role here, such as textures.

use gltf::json::Index;
use gltf::json::validation::{Checked, USize64};

use crate::Result;

/// Returns the item at `index`. `kind` is what an error calls it.
pub fn item<'a, T>(kind: &str, index: usize, items: &'a [T]) -> Result<&'a T> {
    items.get(index).ok_or_else(|| format!("there is no {kind} {index}: there are {}", items.len()))
}

/// [`item`] as a method of the document's indices.
pub trait Of {
    fn of<'a, T>(self, kind: &str, items: &'a [T]) -> Result<&'a T>;
}

impl<I> Of for Index<I> {
    fn of<'a, T>(self, kind: &str, items: &'a [T]) -> Result<&'a T> {
        item(kind, self.value(), items)
    }
}

/// Returns a value that the specification lists.
pub fn known<T: Copy>(kind: &str, value: Checked<T>) -> Result<T> {
    match value {
        Checked::Valid(value) => Ok(value),
        Checked::Invalid => Err(format!("its {kind} is not one of glTF's")),
    }
}

/// A size too large for this CPU is past the end of any buffer.
pub fn size(size: impl Into<Option<USize64>>) -> usize {
    size.into().map_or(0, |size| size.0.try_into().unwrap_or(usize::MAX))
}

/// Reads a number from a buffer as an index.
pub fn whole(number: f64) -> Result<usize> {
    if f64::from(number as u32) != number {
        return Err(format!("{number} is not a whole number from 0 to {}", u32::MAX));
    }
    Ok(number as usize)
}
