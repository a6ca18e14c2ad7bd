#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

#[cfg(feature = "animation")]
mod animation;
mod batches;
#[cfg(feature = "camera")]
mod convert;
#[cfg(feature = "camera")]
mod culling;
#[cfg(feature = "camera")]
mod meshes;
#[cfg(feature = "picking")]
mod picking;
mod plugin;
#[cfg(feature = "camera")]
mod spatial;
mod switch;
mod tables;
mod takeover;
mod threads;
mod transforms;

pub use batches::QueryBatches;
#[cfg(feature = "camera")]
pub use culling::{Occluder, TwoSidedOccluder};
pub use plugin::SwathePlugin;
#[cfg(feature = "camera")]
pub use spatial::{Boxes, Detail, Hit, SpatialQuery, SurfaceHit, Triangles};
pub use swathe;
pub use switch::SwatheEnabled;
