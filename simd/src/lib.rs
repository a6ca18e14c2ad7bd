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
// There `wide` does not compile, and the scalar crate has plain vectors of the same names.
#[cfg(all(target_arch = "x86_64", not(target_feature = "sse2")))]
extern crate swathe_scalar as wide;

mod algebra;
mod animation;
#[allow(unsafe_code)]
mod backend;
mod draw;
mod gather;
mod geometry;
mod integers;
mod lanes;
#[doc(hidden)]
pub mod layout;
mod motion;
mod packet;
#[allow(unsafe_code)]
mod pod;
mod procedural;
mod scene;
mod spatial;
#[allow(unsafe_code)]
mod strided;
mod visibility;

pub use algebra::affine3::{Affine3x8, Affine3xN};
pub use algebra::mat3::{Mat3x8, Mat3xN};
pub use algebra::mat4::{Mat4x8, Mat4xN};
pub use algebra::math;
pub use algebra::quat::{Quatx8, QuatxN};
pub use algebra::transform::{Transformx8, TransformxN};
pub use algebra::vec2::{Vec2x8, Vec2xN};
pub use algebra::vec3::{Vec3x8, Vec3xN};
pub use algebra::vec4::{Vec4x8, Vec4xN};
pub use animation::limb::ReachxN;
pub use backend::{Backend, Maskx8, ParseBackendError, UnsupportedBackend};
pub use geometry::curve::{CubicBezierx8, CubicBezierxN, LaneCurve, PackedCurvePoint};
pub use geometry::shape::*;
pub use lanes::{IntLanes, LaneMask, Lanes};
pub use motion::ballistics;
pub use wide::{f32x8, u32x8};

/// What the passes of `swathe` need beyond the public API.
#[doc(hidden)]
pub mod shared {
    pub use wide::f32x4;

    pub use crate::animation::blend::{add_difference, average, between_keys, sum_of_two};
    pub use crate::animation::skin::{skinned_normal, skinned_tangent};
    pub use crate::backend::{Dispatcher, Extension, Task, Width, prefetch, prefetch_after};
    pub use crate::draw::keys::{draw_key, rank};
    pub use crate::draw::widen::{widen_columns, widen_rows};
    pub use crate::gather::{gather, scatter};
    pub use crate::geometry::curve::track::{advance_within, track_point, track_pose};
    pub use crate::geometry::shape::sweep::{SweepxN, least_distance};
    pub use crate::integers::{truncate, wide_product};
    pub use crate::motion::damp::DampingxN;
    pub use crate::motion::spring::SpringxN;
    pub use crate::motion::steer::SteeringxN;
    pub use crate::packet::{components, components_mut, from_fn, lane, select, set_lane, splat};
    pub use crate::pod::Line;
    pub use crate::procedural::bits::place_in_lane;
    pub use crate::procedural::noise::grid::GridxN;
    pub use crate::procedural::noise::sample_noise;
    pub use crate::procedural::random::color::pick_color;
    pub use crate::procedural::random::philox::*;
    pub use crate::procedural::random::ranges::*;
    pub use crate::procedural::random::shapes as random_shapes;
    pub use crate::scene::padded_affine3::{FourAffines, PaddedAffine3};
    pub use crate::spatial::enclosing;
    pub use crate::strided::{Lender, Offsets, Part, Strided, StridedMut};
    pub use crate::visibility::frustum::PlacedBoxxN;
}
