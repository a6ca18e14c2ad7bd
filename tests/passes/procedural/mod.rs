//! Noise, random numbers and bits.

mod bits;
mod random;
