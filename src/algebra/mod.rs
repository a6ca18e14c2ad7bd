//! Numbers, vectors, quaternions and matrices.

mod affine;
mod angles;
mod compare;
mod compose;
mod ease;
mod elementary;
mod interpolate;
mod matrices;
mod normals;
mod orient;
mod remap;
mod rotation;
mod transform;
mod transform2;
mod turn;
mod vector;

pub use interpolate::{Lerp, MoveTowards};
pub use matrices::Matrix;
pub use turn::Turn;
pub use vector::{Normalize, Vector};
