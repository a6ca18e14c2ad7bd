//! Noise, random numbers and bits.

pub(crate) mod bits;
pub(crate) mod noise;
pub(crate) mod random;
