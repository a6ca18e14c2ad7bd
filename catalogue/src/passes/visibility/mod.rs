//! Cameras, frusta, cones, levels of detail and draw lists.

pub(super) mod compact;
pub(super) mod cone;
pub(super) mod draw_list;
pub(super) mod frustum;
pub(super) mod instances;
pub(super) mod layers;
pub(super) mod lod;
pub(super) mod pack;
pub(super) mod remove;
pub(super) mod screen;
