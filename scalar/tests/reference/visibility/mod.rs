//! Cameras, frusta, cones, levels of detail and draw lists.

mod cascade;
mod cone;
mod cone_shapes;
mod frustum;
mod lod;
mod lopsided;
mod picking;
mod screen;
mod unity;
