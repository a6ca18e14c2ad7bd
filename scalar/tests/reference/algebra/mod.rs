//! Numbers, vectors, quaternions and matrices.

mod angles;
mod ease;
mod elementary;
mod matrices;
mod numbers;
mod point_transforms;
mod quat;
mod vector;
