//! Shapes, rays, overlaps and curves.

pub(super) mod bezier;
pub(super) mod bounds;
pub(super) mod convex;
pub(super) mod curves;
mod scene;
pub(super) mod shape;
pub(super) mod shape2;
pub(super) mod spline;
