//! Hierarchies, world bounds and large worlds.

pub(super) mod graph;
pub(super) mod hierarchy;
pub(super) mod origin;
pub(super) mod positions;
pub(super) mod world_bounds;
