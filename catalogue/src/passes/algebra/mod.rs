//! Numbers, vectors, quaternions and matrices.

pub(super) mod affine;
pub(super) mod angles;
pub(super) mod compare;
pub(super) mod compose;
pub(super) mod ease;
pub(super) mod elementary;
pub(super) mod interpolate;
pub(super) mod matrices;
pub(super) mod normals;
pub(super) mod orient;
pub(super) mod remap;
pub(super) mod rotation;
pub(super) mod transform;
pub(super) mod transform2;
pub(super) mod turn;
pub(super) mod vector;
