//! Cameras, frusta, cones and levels of detail.

mod culling;
mod occlusion;
