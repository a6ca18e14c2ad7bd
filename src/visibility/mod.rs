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
pub use lod::InRange;
pub use pack::MatrixLayout;
pub use slots::Slots;
pub use sort::{SortKey, SortOrder, Sorter};
