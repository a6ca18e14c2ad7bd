//! Cameras, frusta, cones, levels of detail and draw lists.

mod culling;
mod draw_lists;
mod pack;
