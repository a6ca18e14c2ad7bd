//! Shapes, rays, overlaps and curves.

mod curve;
mod queries;
mod shapes;
