//! One shape against many.

mod distance;
mod faces;
mod mesh;
mod nearest;
mod overlap;
mod overlap2;
mod ray;
mod ray2;

pub use distance::Point;
pub use faces::VertexIndex;
pub use mesh::VertexIndexError;
pub use nearest::Nearest;
pub use overlap::Solid;
pub use overlap2::Solid2;
pub use ray::RayTarget;
pub use ray2::RayTarget2;
