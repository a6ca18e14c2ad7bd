//! Shapes, rays, overlaps and curves.

pub(super) mod bezier;
pub(super) mod bounds;
pub(super) mod shape;
pub(super) mod spline;
