//! Numbers, vectors, quaternions and matrices.

pub(crate) mod affine3;
pub(crate) mod linear;
pub(crate) mod mat2;
pub(crate) mod mat3;
pub(crate) mod mat4;
pub mod math;
pub(crate) mod matrix;
pub(crate) mod operators;
pub(crate) mod quad;
pub(crate) mod quat;
pub(crate) mod transform;
pub(crate) mod vec2;
pub(crate) mod vec3;
pub(crate) mod vec4;
pub(crate) mod vector;
