//! What a pass sees of the caller's data, whatever its layout.

mod read;
mod slots;
mod sources;
mod write;

pub use read::View;
pub(crate) use slots::{AllColumns, AllRows, Mixed, Slots};
pub use sources::{Input, Output, Row};
pub use write::ViewMut;
