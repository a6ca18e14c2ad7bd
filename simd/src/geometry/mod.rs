//! Shapes, rays, overlaps and curves.

pub(crate) mod curve;
pub(crate) mod shape;
