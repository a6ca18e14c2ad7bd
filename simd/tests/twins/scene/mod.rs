//! Hierarchies, world bounds and large worlds.

mod world_bounds;
