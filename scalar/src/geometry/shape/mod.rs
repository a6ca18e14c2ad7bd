//! Shapes, and the questions that games ask of them.
//!
//! Spheres and boxes are solid and include their surfaces, so touching counts as overlap. A shape
//! that is empty or not finite overlaps nothing and is never hit. The error bounds hold for
//! coordinates from `1e-37` to `1e37`.

mod aabb;
mod cast;
mod error;
mod flat;
mod line;
pub(crate) mod overlap;
mod plane;
mod precise;
mod ray;
mod segment;
mod sphere;
pub(crate) mod thresholds;
mod triangle;

pub use aabb::Aabb;
pub use error::ShapeError;
pub use flat::{Aabb2, Circle, Line2, Ray2, Segment2, Straight2};
pub use line::Line;
pub use plane::Plane;
pub use ray::Ray;
pub use segment::Segment;
pub use sphere::Sphere;
pub use triangle::Triangle;
