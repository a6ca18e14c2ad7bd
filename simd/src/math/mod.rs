//! Functions of plain numbers, on every lane at once.
//!
//! Each gives the bits of its namesake in [`swathe_scalar::math`]. The methods that
//! [`f32x8`](crate::f32x8) has of its own, such as `sin` and `min`, make no such promise.

mod basic;
pub(crate) mod damp;
mod exp;

pub use basic::{max, min};
pub use damp::{damp, damp_half_life};
