//! Noise, random numbers and bits.

mod noise;
mod random;
