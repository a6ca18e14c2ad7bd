//! The packets of shapes.

mod aabb;
mod plane;
mod sphere;

pub use aabb::{Aabbx8, AabbxN};
pub use plane::{Planex8, PlanexN};
pub use sphere::{Spherex8, SpherexN};
