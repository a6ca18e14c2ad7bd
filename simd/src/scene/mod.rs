//! Hierarchies, world bounds and large worlds.

pub(crate) mod padded_affine3;
pub(crate) mod world_bounds;
