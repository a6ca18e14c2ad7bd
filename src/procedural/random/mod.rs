//! Filling with random values: entity `i` gets the `i`th draw from where the generator stands.

mod numbers;
mod shapes;

use swathe_scalar::shared::{Draw, take_draws};

use crate::Random;

/// Moves `random` past a draw for each of `len` entities, and returns the first.
#[inline]
#[track_caller]
fn draws_for(pass: &str, random: &mut Random, len: usize) -> Draw {
    // The engine counts entities in 32 bits, so more would repeat the values.
    assert!(
        u32::try_from(len).is_ok(),
        "{pass}: one call fills fewer than 2^32 entities, not {len}"
    );
    take_draws(random, len as u64)
}
