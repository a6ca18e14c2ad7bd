//! Values that the caller's closures read and write, for what no stride can reach.
//!
//! The closures are compiled into loops of their own, which the engine calls once for each block.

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
