//! One shape against many.

mod convex;
mod distance;
mod faces;
mod mesh;
mod nearest;
mod overlap;
mod ray;

pub use convex::CastTarget;
pub(super) use distance::{closest_point_on_segment, distance_to_segment, search_points};
pub use faces::VertexIndex;
pub use mesh::VertexIndexError;
pub use nearest::Nearest;
pub use overlap::Solid;
pub(super) use overlap::points_in_aabb;
pub use ray::RayTarget;
