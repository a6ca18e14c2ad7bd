use std::array::from_fn;

use swathe_scalar::{Noise, NoiseError, Octaves, Random};

use super::{correlation, sample};
use crate::support::fingerprint;

fn fractal(count: u32, frequency: f32, lacunarity: f32, gain: f32) -> Result<Noise, NoiseError> {
    Noise::fractal(7, Octaves { count, frequency, lacunarity, gain })
}

fn values<const N: usize>(noise: Noise) -> impl Iterator<Item = f32> {
    let mut random = Random::new(1);
    (0..4000).map(move |_| sample::<N>(&noise, from_fn(|_| random.range_f32(-5e3..5e3))))
}

/// Worlds are saved as seeds, so these may never change.
#[test]
fn a_seed_keeps_its_field() {
    let noises = [Noise::new(0), Noise::new(u64::MAX), fractal(6, 0.03, 2.1, 0.6).unwrap()];
    let pin = |values: &dyn Fn(Noise) -> Vec<f32>| {
        format!("{:016x}", fingerprint(noises.into_iter().flat_map(values).map(f32::to_bits)))
    };
    let line = pin(&|noise| values::<1>(noise).collect());
    let plane = pin(&|noise| values::<2>(noise).collect());
    let space = pin(&|noise| values::<3>(noise).collect());
    assert_eq!([line, plane, space], ["f90aafb017b347a3", "5477e18854289b87", "5d5f875580f06993"]);
}

#[test]
fn frequency_scales_the_point() {
    let (plain, fine) = (Noise::new(7), fractal(1, 8.0, 2.0, 0.5).unwrap());
    assert_eq!(sample(&fine, [0.3, -1.7]), sample(&plain, [2.4, -13.6]));
}

#[test]
fn octaves_have_their_weights_and_frequencies() {
    // With a huge gain, only the last octave counts.
    let octave = |index: u32| fractal(index + 1, 0.1 * 3_f32.powi(index as i32), 1.0, 1e9).unwrap();
    let sum = fractal(3, 0.1, 3.0, 0.5).unwrap();
    for point in (0..500).map(|step| [step as f32 * 0.013, -1.0, 2.0]) {
        let [a, b, c] = [0, 1, 2].map(|index| sample(&octave(index), point));
        assert!((sample(&sum, point) - (4.0 * a + 2.0 * b + c) / 7.0).abs() < 2e-6);
    }
}

#[test]
fn octaves_are_independent_and_not_all_zero_together() {
    let [first, second] = [1, 2].map(|count| fractal(count, 1.0, 1.0, 1e9).unwrap());
    assert!(correlation(values::<1>(first).zip(values::<1>(second))).abs() < 0.07);
    assert!(correlation(values::<3>(first).zip(values::<3>(second))).abs() < 0.07);
    assert_ne!(sample(&fractal(4, 1.0, 2.0, 0.5).unwrap(), [0.0; 2]), 0.0);
}

#[test]
fn octaves_that_make_no_sense_are_refused() {
    use NoiseError::{Frequency, Gain, Lacunarity, OctaveCount};
    assert_eq!(fractal(0, 1.0, 2.0, 0.5), Err(OctaveCount(0)));
    assert_eq!(fractal(33, 1.0, 2.0, 0.5), Err(OctaveCount(33)));
    for bad in [-1.0, f32::INFINITY, f32::NAN] {
        assert!(matches!(fractal(1, bad, 2.0, 0.5), Err(Frequency(_))));
        assert!(matches!(fractal(1, 1.0, bad, 0.5), Err(Lacunarity(_))));
        assert!(matches!(fractal(1, 1.0, 2.0, bad), Err(Gain(_))));
    }
    assert_eq!(fractal(3, 1.0, 1e30, 0.5), Err(Frequency(f32::INFINITY)));
    assert_eq!(fractal(3, 1.0, 1e-30, 0.5), Err(Frequency(0.0)));
    assert_eq!(fractal(3, 1.0, 2.0, 1e30), Err(Gain(1e30)));
    assert!(values::<2>(fractal(5, 1.0, 2.0, 0.0).unwrap()).eq(values::<2>(Noise::new(7))));
}
