//! The packets of shapes.

mod aabb;
mod capsule;
mod cast;
mod convex;
mod flat;
mod overlap;
mod plane;
pub(crate) mod precise;
mod ray;
mod segment;
mod sphere;
pub(crate) mod sweep;
mod triangle;

pub use aabb::{Aabbx8, AabbxN};
pub use capsule::{Capsulex8, CapsulexN, Obbx8, ObbxN};
pub use convex::ConvexxN;
pub use flat::{Aabb2x8, Aabb2xN, Circlex8, CirclexN, Ray2x8, Ray2xN, Segment2x8, Segment2xN};
pub use plane::{Planex8, PlanexN};
pub use ray::{Rayx8, RayxN};
pub use segment::{Segmentx8, SegmentxN};
pub use sphere::{Spherex8, SpherexN};
pub use triangle::{Trianglex8, TrianglexN};
