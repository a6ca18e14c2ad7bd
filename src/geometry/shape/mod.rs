//! One shape against many.

mod distance;
mod faces;
mod mesh;
mod nearest;
mod overlap;
mod ray;

pub use distance::Point;
pub use faces::VertexIndex;
pub use mesh::VertexIndexError;
pub use nearest::Nearest;
pub use overlap::Solid;
pub use ray::RayTarget;
