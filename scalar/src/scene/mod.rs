//! Hierarchies, world bounds and large worlds.

pub(crate) mod world_bounds;
