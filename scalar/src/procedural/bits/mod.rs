//! Flags, and fields packed into a word.

pub(crate) mod fields;
mod flags;

pub use fields::{BitFields, BitFieldsError};
pub use flags::Flags;
