//! Game maths on several entities at once.
//!
//! [`Lanes`] is a vector of floats on whichever instructions the CPU has. The packet types and
//! [`math`] are written once over it, and each lane of a result has the bits that `swathe-scalar`
//! gives for that lane's inputs. Depend on `swathe`, which re-exports this crate.
//!
//! Only code that is inlined into the dispatched function may use that function's instructions. So
//! every formula here is `#[inline(always)]`, and none does lane arithmetic inside a closure,
//! `array::map` or an iterator adapter, which the compiler is free to leave out of line.

#![no_std]
#![deny(unsafe_code)]

#[cfg(feature = "std")]
extern crate std;

mod affine3;
#[allow(unsafe_code)]
mod backend;
mod camera;
mod cone;
mod curve;
mod frustum;
mod integers;
mod lanes;
#[doc(hidden)]
pub mod layout;
mod linear;
mod lod;
mod mat3;
mod mat4;
pub mod math;
mod matrix;
mod motion;
mod noise;
mod operators;
mod packet;
mod padded_affine3;
mod quat;
mod random;
mod screen;
mod shape;
mod smoothing;
mod transform;
mod vec2;
mod vec3;
mod vec4;
mod vector;
mod widen;
mod world_bounds;

pub use affine3::{Affine3x8, Affine3xN};
pub use backend::{Backend, Maskx8, ParseBackendError, UnsupportedBackend};
pub use curve::{CubicBezierx8, CubicBezierxN, PackedCurvePoint};
pub use lanes::{IntLanes, LaneMask, Lanes};
pub use mat3::{Mat3x8, Mat3xN};
pub use mat4::{Mat4x8, Mat4xN};
pub use quat::{Quatx8, QuatxN};
pub use shape::*;
pub use transform::{Transformx8, TransformxN};
pub use vec2::{Vec2x8, Vec2xN};
pub use vec3::{Vec3x8, Vec3xN};
pub use vec4::{Vec4x8, Vec4xN};
pub use wide::{f32x8, u32x8};

/// What the passes of `swathe` need beyond the public API.
#[doc(hidden)]
pub mod shared {
    pub use crate::backend::{Dispatcher, Task, Width};
    pub use crate::curve::track::{advance_within, track_point, track_pose};
    pub use crate::frustum::PlacedBoxxN;
    pub use crate::integers::{is_less, truncate, wide_product};
    pub use crate::math::damp::DampingxN;
    pub use crate::math::spring::SpringxN;
    pub use crate::motion::steer::SteeringxN;
    pub use crate::noise::{grid::GridxN, sample_noise};
    pub use crate::packet::{components, components_mut, lane, set_lane, splat};
    pub use crate::padded_affine3::{FourAffines, PaddedAffine3};
    pub use crate::random::{color::pick_color, philox::*, ranges::*, shapes as random_shapes};
    pub use crate::widen::{widen_columns, widen_rows};
}
