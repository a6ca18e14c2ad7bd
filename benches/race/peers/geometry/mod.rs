//! Shapes, rays, overlaps and curves.

pub(super) mod bezier;
pub(super) mod shape;
