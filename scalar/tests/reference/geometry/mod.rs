//! Shapes, rays, overlaps and curves.

mod curve;
mod shape;
