//! Hierarchies, world bounds and large worlds.

mod error;
mod forest;
mod hierarchy;
mod origin;
mod positions;
mod propagation;
mod world_bounds;

pub use error::HierarchyError;
pub use forest::Forest;
pub use hierarchy::Hierarchy;
pub use origin::Placed;
pub use positions::Position;
pub use propagation::Locals;
