//! Numbers, vectors, quaternions and matrices.

mod known_numbers;
mod matrices;
mod vectors;
