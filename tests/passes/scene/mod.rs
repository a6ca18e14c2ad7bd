//! Hierarchies, world bounds and large worlds.

mod forest;
mod graph;
mod hierarchy;
mod positions;
mod replays;
mod threads;
