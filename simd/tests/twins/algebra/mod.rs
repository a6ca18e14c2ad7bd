//! Numbers, vectors, quaternions and matrices.

mod elementary;
mod matrices;
mod numbers;
mod point_transforms;
mod quat;
mod vectors;
