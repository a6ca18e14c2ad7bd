//! Cameras, frusta, cones, levels of detail and draw lists.

pub(super) mod cone;
pub(super) mod frustum;
pub(super) mod lists;
