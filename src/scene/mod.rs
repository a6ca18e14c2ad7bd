//! Hierarchies, world bounds and large worlds.

mod hierarchy;
mod origin;
mod world_bounds;

pub use hierarchy::{Hierarchy, HierarchyError, Locals};
pub use origin::Placed;
