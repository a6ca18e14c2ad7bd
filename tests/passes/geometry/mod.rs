//! Shapes, rays, overlaps and curves.

mod shapes;
