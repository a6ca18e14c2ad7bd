//! The packets of shapes.

mod aabb;
mod cast;
mod flat;
mod overlap;
mod plane;
mod precise;
mod ray;
mod segment;
mod sphere;
mod triangle;

pub use aabb::{Aabbx8, AabbxN};
pub use flat::{Aabb2x8, Aabb2xN, Circlex8, CirclexN, Ray2x8, Ray2xN, Segment2x8, Segment2xN};
pub use plane::{Planex8, PlanexN};
pub use ray::{Rayx8, RayxN};
pub use segment::{Segmentx8, SegmentxN};
pub use sphere::{Spherex8, SpherexN};
pub use triangle::{Trianglex8, TrianglexN};
