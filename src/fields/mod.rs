//! Fields of the caller's own structs as arguments of a pass.
//!
//! A struct may have padding and any field order, so it is reached only through the caller's
//! closures. They are compiled into a copying loop, which the driver calls once for each block.

mod read;
mod value;
mod write;

pub use read::Field;
pub use value::FieldValue;
pub use write::{FieldMut, Structs};
