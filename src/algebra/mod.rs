//! Numbers, vectors, quaternions and matrices.

mod compose;
mod elementary;
mod interpolate;
mod matrices;
mod normals;
mod remap;
mod rotation;
mod transform;
mod transform2;
mod vector;

pub use interpolate::{Lerp, MoveTowards};
pub use matrices::Matrix;
pub use vector::{Normalize, Vector};
