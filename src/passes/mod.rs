//! The passes, by subject. Each is a kernel, a `compile!` line and a method of `Kernels`.

// Kernels are `pub` only because `Compiled` names them. None is exported.
#![allow(missing_debug_implementations)]

mod bounds;
mod compact;
mod compose;
mod cone;
mod damp;
mod elementary;
mod frustum;
mod layers;
mod lod;
mod matrices;
mod motion;
mod noise;
mod normals;
mod origin;
mod pack;
mod random;
mod remap;
mod rotation;
mod screen;
mod spring;
mod transform;
mod transform2;
mod vector;
mod world_bounds;

pub(crate) use compact::compact;
pub use damp::Damp;
pub use lod::InRange;
pub use matrices::Matrix;
pub use motion::{Lerp, MoveTowards};
pub use noise::NoiseElement;
pub use origin::Placed;
pub use pack::MatrixLayout;
pub use spring::SmoothDamp;
pub use vector::{Normalize, Vector};
