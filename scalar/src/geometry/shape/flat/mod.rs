//! Shapes in 2D. Each is its 3D namesake in the plane `z = 0`, and shares its formulas.

mod aabb;
mod circle;
mod crossing;
mod line;
mod ray;
mod segment;

pub use aabb::Aabb2;
pub use circle::Circle;
pub use crossing::Straight2;
pub use line::Line2;
pub use ray::Ray2;
pub use segment::Segment2;
