//! Shapes, and the questions that games ask of them.
//!
//! Spheres and boxes are solid and include their surfaces, so touching counts as overlap. A shape
//! that is empty or not finite overlaps nothing and is never hit. The error bounds hold for
//! coordinates from `1e-37` to `1e37`.

mod aabb;
mod capsule;
mod cast;
mod convex;
mod error;
mod flat;
mod line;
mod obb;
pub(crate) mod overlap;
mod plane;
pub(crate) mod precise;
mod ray;
mod segment;
mod sphere;
pub(crate) mod thresholds;
mod triangle;

pub use aabb::Aabb;
pub use capsule::Capsule;
pub use convex::{Contact, Convex};
pub use error::ShapeError;
pub use flat::{Aabb2, Circle, Line2, Ray2, Segment2, Straight2};
pub use line::Line;
pub use obb::Obb;
pub use plane::Plane;
pub use ray::Ray;
pub use segment::Segment;
pub use sphere::Sphere;
pub use triangle::Triangle;
