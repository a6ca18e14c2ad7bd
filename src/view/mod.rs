//! What a pass sees of the caller's data, whatever its layout.

mod read;
mod sources;
mod write;

pub use read::View;
pub use sources::{Input, Output, Row};
pub use write::ViewMut;
