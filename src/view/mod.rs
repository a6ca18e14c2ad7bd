//! What a pass sees of the caller's data, whatever its layout.

mod bits;
mod limit;
mod read;
mod slots;
mod sources;
mod staging;
mod write;

pub use bits::{MaskMut, MaskOutput};
pub(crate) use limit::Limit;
pub use read::View;
pub(crate) use slots::{AllColumns, AllRows, Mixed, Slots};
pub use sources::{Input, Output, Row};
pub use staging::{Fields, FieldsMut, Rows};
pub use write::ViewMut;
