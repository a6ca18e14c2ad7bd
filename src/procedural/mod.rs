//! Noise, random numbers and bits.

mod bits;
mod noise;
mod random;

pub use noise::NoiseElement;
