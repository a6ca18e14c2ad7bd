//! Cameras, frusta, cones, levels of detail and draw lists.

mod compact;
mod cone;
mod draw_keys;
mod formats;
mod frustum;
mod instances;
mod layers;
mod lod;
mod pack;
mod screen;
mod selection;
mod slots;
mod sort;

pub(crate) use compact::Compact;
pub(crate) use formats::{Columns4x4, Format, Rows3x4, Rows4x4};
pub use lod::InRange;
pub use pack::MatrixLayout;
pub use slots::Slots;
pub use sort::{SortKey, SortOrder, Sorter};
