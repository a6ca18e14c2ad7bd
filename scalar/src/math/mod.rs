//! Functions of plain numbers, with the same bits on every target.

mod basic;
pub(crate) mod coefficients;
pub(crate) mod damp;
mod exp;
mod trig;

pub use basic::{max, min, sqrt};
pub use damp::{damp, damp_half_life};
pub use trig::sin_cos;
