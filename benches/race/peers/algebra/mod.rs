//! Numbers, vectors, quaternions and matrices.

pub(super) mod affine;
pub(super) mod compose;
pub(super) mod elementary;
pub(super) mod interpolate;
pub(super) mod matrices;
pub(super) mod rotation;
pub(super) mod transform;
pub(super) mod turn;
pub(super) mod vector;
