//! Seeded inputs and comparisons for the tests.

use glam::DVec3;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use swathe_scalar::Vec3;

/// Runs the same `count` cases every time.
pub fn cases(count: u32) -> Config {
    Config {
        cases: count,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Vectors with each component in `-limit..limit`.
pub fn vec3(limit: f32) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-limit..limit).prop_map(Vec3::from_array)
}

pub fn precise(vector: Vec3) -> DVec3 {
    DVec3::from_array(vector.to_array().map(f64::from))
}

pub fn rounded(vector: DVec3) -> Vec3 {
    Vec3::from_array(vector.as_vec3().to_array())
}

/// Asserts that each component of `actual` is within `tolerance` of its twin in `expected`.
#[track_caller]
pub fn assert_near<const N: usize>(
    actual: impl Into<[f32; N]>,
    expected: [f64; N],
    tolerance: f64,
) {
    let actual = actual.into();
    let near = actual.iter().zip(expected).all(|(&a, e)| (f64::from(a) - e).abs() <= tolerance);
    assert!(near, "{actual:?} is not within {tolerance:e} of {expected:?}");
}

/// The FNV-1a hash of some words, to pin values that may never change.
pub fn fingerprint(words: impl IntoIterator<Item = u32>) -> u64 {
    let bytes = words.into_iter().flat_map(u32::to_le_bytes);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
