//! Noise, random numbers and bits.

pub(super) mod bits;
pub(super) mod noise;
pub(super) mod random;
