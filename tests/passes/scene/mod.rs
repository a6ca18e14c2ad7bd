//! Hierarchies, world bounds and large worlds.

mod hierarchy;
