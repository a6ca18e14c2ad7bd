//! Cameras, frusta, cones and levels of detail.

pub(crate) mod camera;
pub(crate) mod cone;
pub(crate) mod frustum;
pub(crate) mod lod;
pub(crate) mod screen;
