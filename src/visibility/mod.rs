//! Cameras, frusta, cones, levels of detail and draw lists.

mod compact;
mod cone;
mod frustum;
mod layers;
mod lod;
mod pack;
mod screen;

pub(crate) use compact::Compact;
pub use lod::InRange;
pub use pack::MatrixLayout;
