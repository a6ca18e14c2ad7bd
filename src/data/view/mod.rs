//! What a pass sees of the caller's data, whatever its layout.

mod bits;
mod fields;
mod gather;
mod limit;
mod read;
mod sources;
mod write;

pub use bits::{MaskMut, MaskOutput};
pub(crate) use fields::{Entities, Fields, FieldsMut};
pub(crate) use gather::CACHED;
pub(crate) use limit::Limit;
pub use read::View;
pub use sources::{Input, Output, Row};
pub use write::ViewMut;
