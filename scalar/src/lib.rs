//! Game maths, one value at a time.
//!
//! This crate is the single-value API of `swathe`, its fallback where there is no vector unit, and
//! the reference that every vector backend matches bit for bit. Depend on `swathe`, which
//! re-exports it.

#![no_std]
#![deny(unsafe_code)]

#[cfg(all(target_arch = "x86", not(target_feature = "sse2")))]
compile_error!("swathe needs SSE2 on 32-bit x86: the x87 unit rounds twice, and gives other bits");

extern crate alloc;
#[cfg(all(target_arch = "x86_64", not(target_feature = "sse2")))]
extern crate self as wide;
#[cfg(feature = "std")]
extern crate std;

cfg_if::cfg_if! {
    if #[cfg(all(target_arch = "x86_64", not(target_feature = "sse2")))] {
        #[allow(unsafe_code)]
        mod plain_vectors;
        #[doc(hidden)]
        pub use plain_vectors::{f32x4, f32x8, u32x4, u32x8};
    }
}

mod algebra;
mod animation;
mod conventions;
mod draw;
mod geometry;
mod interop;
mod motion;
#[allow(unsafe_code)]
mod pod;
mod procedural;
mod scene;
mod visibility;

pub use algebra::affine3::Affine3;
pub use algebra::mat2::Mat2;
pub use algebra::mat3::Mat3;
pub use algebra::mat4::Mat4;
pub use algebra::math;
pub use algebra::quat::Quat;
pub use algebra::transform::Transform;
pub use algebra::vec2::Vec2;
pub use algebra::vec3::Vec3;
pub use algebra::vec4::Vec4;
pub use animation::limb::Reach;
pub use conventions::{DepthRange, EulerRot, Handedness, Space, YAxis};
pub use draw::keys::DrawKeys;
pub use geometry::curve::{
    AnimationCurve, BakedCurve, CubicBezier, CurveError, CurvePoint, CurveValue, Ends, Keyframe,
    QuadraticBezier, Spline, VectorCurve, Wrap,
};
pub use geometry::shape::*;
pub use motion::ballistics;
pub use procedural::bits::{BitFields, BitFieldsError, Flags};
pub use procedural::noise::{Noise, NoiseError, NoiseGrid, NoisePoint, Octaves};
pub use procedural::random::Random;
pub use procedural::random::color::HsvRanges;
pub use scene::dvec3::DVec3;
pub use visibility::camera::{Camera, CameraError, Cascade, Sun, Viewport};
pub use visibility::cone::{Cone, ConeError, FlatCone};
pub use visibility::frustum::{Frustum, FrustumError};
pub use visibility::lod::{LodBands, LodError};

/// Constants and prepared values that the lane formulas share with this crate. Not public API.
#[doc(hidden)]
pub mod shared {
    pub use crate::algebra::linear::Linear;
    pub use crate::algebra::matrix::coefficients::*;
    pub use crate::algebra::matrix::precise::{cofactor, thin_inverse};
    pub use crate::algebra::quat::coefficients::*;
    pub use crate::algebra::vector::thresholds::*;
    pub use crate::animation::blend::{
        CLUSTERED, Mix, SHORT_ARC, TIE_BREAK, add_difference, between_keys,
    };
    pub use crate::animation::limb::STRAIGHT_SINE_SQUARED;
    pub use crate::animation::skin::{skinned_normal, skinned_tangent};
    pub use crate::conventions::euler_axes;
    pub use crate::draw::keys::{KeyRecipe, MIDDLE_RANK, key_recipe, rank};
    pub use crate::geometry::curve::baked::{Table, baked_table};
    pub use crate::geometry::curve::cubic::Cubic;
    pub use crate::geometry::curve::keyframes::track_by_time;
    pub use crate::geometry::curve::spline::{track_by_distance, track_by_parameter};
    pub use crate::geometry::curve::track::{Domain, Span, Track, find_span};
    pub use crate::geometry::curve::vector::vector_track;
    pub use crate::geometry::shape::overlap::are_precisely_within;
    pub use crate::geometry::shape::precise::Precise;
    pub use crate::geometry::shape::thresholds::*;
    #[cfg(feature = "serde")]
    pub use crate::interop::serde::Number;
    pub use crate::math::coefficients::*;
    pub use crate::math::ease::{Curve, Phase, ease_parts};
    pub use crate::math::trig::Reduced;
    pub use crate::motion::cycle::split_time;
    pub use crate::motion::damp::{Damping, Rate};
    pub use crate::motion::spin::SHORT_SPIN;
    pub use crate::motion::spring::Spring;
    pub use crate::motion::steer::{Approach, COASTING_MASS, Steering};
    pub use crate::procedural::bits::fields::field_place;
    pub use crate::procedural::noise::Octave;
    pub use crate::procedural::noise::coefficients::*;
    pub use crate::procedural::noise::grid::grid_point;
    pub use crate::procedural::random::color::Palette;
    pub use crate::procedural::random::philox::*;
    pub use crate::procedural::random::ranges::*;
    pub use crate::procedural::random::{shapes as random_shapes, take_draws};
    pub use crate::scene::world_bounds::{BOUNDS_FLOOR, BOUNDS_SLACK, SQUARED_SCALE_FLOOR};
    pub use crate::visibility::camera::viewport::pixel_map;
    pub use crate::visibility::cone::flat::flat_cone_across;
    pub use crate::visibility::cone::sphere::{SAFE_SQUARE, TOUCH_SLACK};
    pub use crate::visibility::cone::{
        ANGLE_SLACK, ConeTest, FLAT_COSINE, Opening, RANGE_SLACK, cone_test,
    };
    pub use crate::visibility::frustum::culling::{
        CULLING_SLACK, FrustumTest, PlacedBox, frustum_test,
    };
    pub use crate::visibility::screen::depths_on_screen;
}
