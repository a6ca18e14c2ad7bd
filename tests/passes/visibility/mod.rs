//! Cameras, frusta, cones, levels of detail and draw lists.

mod culling;
mod pack;
