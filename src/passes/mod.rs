//! The passes, by subject. Each is a kernel, a `compile!` line and a method of `Kernels`.

// Kernels are `pub` only because `Compiled` names them. None is exported.
#![allow(missing_debug_implementations)]

mod bezier;
mod bounds;
mod compact;
mod compose;
mod cone;
mod cycle;
mod damp;
mod elementary;
mod frustum;
mod integrate;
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
mod shape;
mod spline;
mod spring;
mod steer;
mod transform;
mod transform2;
mod vector;
mod world_bounds;

pub use bezier::BezierPoint;
pub(crate) use compact::compact;
pub use cycle::Bob;
pub use damp::Damp;
pub use integrate::Integrate;
pub use lod::InRange;
pub use matrices::Matrix;
pub use motion::{Lerp, MoveTowards};
pub use noise::NoiseElement;
pub use origin::Placed;
pub use pack::MatrixLayout;
pub use shape::{Nearest, Point, RayTarget, Solid, VertexIndex, VertexIndexError};
pub use spline::SplinePoint;
pub use spring::SmoothDamp;
pub use steer::Steer;
pub use vector::{Normalize, Vector};
