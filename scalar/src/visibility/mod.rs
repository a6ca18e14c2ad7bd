//! Cameras, frusta, cones, levels of detail and draw lists.

pub(crate) mod camera;
pub(crate) mod cone;
pub(crate) mod draw_keys;
pub(crate) mod frustum;
pub(crate) mod lod;
pub(crate) mod screen;
