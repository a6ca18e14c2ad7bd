//! Noise, random numbers and bits.

mod random;
