//! What a pass sees of the caller's data, whatever its layout.

mod bits;
mod cursor;
mod fields;
mod gather;
mod layouts;
mod limit;
mod read;
mod sources;
mod write;

pub use bits::{MaskMut, MaskOutput};
pub(crate) use cursor::{Reader, Writer};
pub(crate) use fields::{Entities, Fields, FieldsMut, Padded};
pub(crate) use gather::CACHED;
pub(crate) use layouts::{AllColumns, AllNumbers, AllRows, Layouts, Mixed, Tail, Whole};
pub(crate) use limit::Limit;
pub use read::View;
pub use sources::{Input, Output, Row};
pub use write::ViewMut;
