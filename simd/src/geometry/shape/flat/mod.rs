//! The packets of shapes in 2D. Each is its 3D namesake in the plane `z = 0`.

mod aabb;
mod circle;
mod crossing;
mod ray;
mod segment;

pub use aabb::{Aabb2x8, Aabb2xN};
pub use circle::{Circlex8, CirclexN};
pub use ray::{Ray2x8, Ray2xN};
pub use segment::{Segment2x8, Segment2xN};
