//! Game maths, one value at a time.
//!
//! This crate is the single-value API of `swathe`, its fallback where there is no vector unit, and
//! the reference that every vector backend matches bit for bit. Depend on `swathe`, which
//! re-exports it.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod affine3;
mod bits;
mod camera;
mod cone;
mod conventions;
mod curve;
mod frustum;
mod interop;
mod linear;
mod lod;
mod mat2;
mod mat3;
mod mat4;
pub mod math;
mod matrix;
mod motion;
mod noise;
mod operators;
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
mod world_bounds;

pub use affine3::Affine3;
pub use bits::{BitFields, BitFieldsError, Flags};
pub use camera::{Camera, CameraError, Viewport};
pub use cone::{Cone, ConeError, FlatCone};
pub use conventions::{DepthRange, EulerRot, Handedness, Space, YAxis};
pub use curve::{
    AnimationCurve, CubicBezier, CurveError, CurvePoint, Ends, Keyframe, QuadraticBezier, Spline,
    Wrap,
};
pub use frustum::{Frustum, FrustumError};
pub use lod::{LodBands, LodError};
pub use mat2::Mat2;
pub use mat3::Mat3;
pub use mat4::Mat4;
pub use motion::ballistics;
pub use noise::{Noise, NoiseError, NoiseGrid, NoisePoint, Octaves};
pub use quat::Quat;
pub use random::Random;
pub use random::color::HsvRanges;
pub use shape::*;
pub use transform::Transform;
pub use vec2::Vec2;
pub use vec3::Vec3;
pub use vec4::Vec4;

/// Constants and prepared values that the lane formulas share with this crate. Not public API.
#[doc(hidden)]
pub mod shared {
    pub use crate::camera::viewport::pixel_map;
    pub use crate::cone::flat::flat_cone_across;
    pub use crate::cone::sphere::{SAFE_SQUARE, TOUCH_SLACK};
    pub use crate::cone::{ConeTest, Opening, cone_test};
    pub use crate::conventions::euler_axes;
    pub use crate::curve::cubic::Cubic;
    pub use crate::curve::keyframes::track_by_time;
    pub use crate::curve::spline::{track_by_distance, track_by_parameter};
    pub use crate::curve::track::{Domain, Span, Track, find_span};
    pub use crate::frustum::culling::{CULLING_SLACK, FrustumTest, PlacedBox, frustum_test};
    pub use crate::linear::Linear;
    pub use crate::math::coefficients::*;
    pub use crate::math::damp::{Damping, Rate};
    pub use crate::math::ease::{Curve, Phase, ease_parts};
    pub use crate::math::spring::Spring;
    pub use crate::math::trig::Reduced;
    pub use crate::matrix::coefficients::*;
    pub use crate::motion::cycle::split_time;
    pub use crate::motion::spin::SHORT_SPIN;
    pub use crate::motion::steer::{Approach, COASTING_MASS, Steering};
    pub use crate::noise::{Octave, coefficients::*, grid::grid_point};
    pub use crate::quat::coefficients::*;
    pub use crate::random::{
        color::Palette, philox::*, ranges::*, shapes as random_shapes, take_draws,
    };
    pub use crate::screen::depths_on_screen;
    pub use crate::shape::overlap::are_precisely_within;
    pub use crate::shape::thresholds::*;
    pub use crate::vector::thresholds::*;
    pub use crate::world_bounds::{BOUNDS_FLOOR, BOUNDS_SLACK, SQUARED_SCALE_FLOOR};
}
