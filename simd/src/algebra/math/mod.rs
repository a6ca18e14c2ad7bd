//! Functions of plain numbers, on every lane at once.
//!
//! Each gives the bits of its namesake in [`swathe_scalar::math`]. The methods that
//! [`f32x8`](crate::f32x8) has of its own, such as `sin` and `min`, make no such promise.

mod angle;
pub(crate) mod basic;
mod ease;
pub(crate) mod exp;
mod interpolate;
mod inverse_trig;
mod log;
mod rounding;
mod trig;
mod wrap;

pub use crate::motion::damp::{damp, damp_half_life};
pub use crate::motion::spring::smooth_damp;
pub use crate::procedural::bits::{extract_field, insert_field};
pub use crate::procedural::noise::noise;
pub use angle::{
    damp_angle, damp_angle_half_life, delta_angle, lerp_angle, lerp_angle_clamped,
    move_towards_angle, smooth_damp_angle, wrap_angle,
};
pub use basic::{abs_diff_eq, approximately, clamp, max, min, saturate, sign, sqrt};
pub use ease::ease;
pub use exp::{exp, exp2};
pub use interpolate::{
    inverse_lerp, inverse_lerp_clamped, lerp, lerp_clamped, lerp_smooth, move_towards, remap,
    remap_clamped, smoothstep,
};
pub use inverse_trig::{acos, asin, atan, atan2};
pub use log::{ln, log2};
pub use rounding::{ceil, floor, round, round_ties_even, trunc};
pub use trig::{cos, sin, sin_cos, tan};
pub use wrap::{ping_pong, repeat};

pub use crate::motion::cycle::{bob, phase};
pub use crate::motion::integrate::{advance, integrate, integrate_force};
