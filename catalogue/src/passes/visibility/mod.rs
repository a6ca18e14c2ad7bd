//! Cameras, frusta, cones and levels of detail.

pub(super) mod cone;
pub(super) mod frustum;
pub(super) mod layers;
pub(super) mod lod;
pub(super) mod occlusion;
pub(super) mod screen;
