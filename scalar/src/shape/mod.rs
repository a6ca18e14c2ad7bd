//! Shapes, and the questions that games ask of them.

mod aabb;
mod plane;
mod sphere;

pub use aabb::Aabb;
pub use plane::Plane;
pub use sphere::Sphere;
