//! Fields of the caller's own structs as arguments of a pass.
//!
//! A struct may have padding and any field order, so it is reached only through the caller's
//! closures. They are compiled into loops of their own, which the driver calls once for each block.

mod lock;
mod packets;
mod picked;
mod read;
mod structs;
mod value;
mod write;

pub(crate) use packets::GATHERS;
pub use picked::{Picked, PickedMut};
pub use read::Field;
pub use structs::Structs;
pub use value::FieldValue;
pub use write::FieldMut;
