//! Shapes, rays, overlaps and curves.

mod bezier;
mod bounds;
mod curves;
mod shape;
mod spline;

pub use bezier::BezierPoint;
pub use curves::Keyed;
pub use shape::{
    Nearest, Point, RayTarget, RayTarget2, Solid, Solid2, VertexIndex, VertexIndexError,
};
pub use spline::SplinePoint;
