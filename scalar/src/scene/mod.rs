//! Hierarchies, world bounds and large worlds.

pub(crate) mod dvec3;
pub(crate) mod world_bounds;
