//! Functions of plain numbers, with the same bits on every target.

mod basic;
pub(crate) mod coefficients;
pub(crate) mod damp;
mod exp;
mod inverse_trig;
mod rounding;
mod trig;

pub use basic::{clamp, max, min, saturate, sqrt};
pub use damp::{damp, damp_half_life};
pub use exp::{exp, exp2};
pub use inverse_trig::{acos, asin, atan, atan2};
pub use rounding::{ceil, floor, round, round_ties_even, trunc};
pub use trig::{cos, sin, sin_cos, tan};
