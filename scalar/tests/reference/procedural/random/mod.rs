mod distributions;
mod ranges;
mod sequence;

/// Asserts that samples fall evenly into `bins` bins: Pearson's statistic must be within four
/// standard deviations of its mean, on the scale of its cube root, where it is nearly normal.
#[track_caller]
pub fn assert_even(bins: usize, samples: impl Iterator<Item = usize>) {
    let mut counts = vec![0.0; bins];
    samples.for_each(|bin| counts[bin] += 1.0);
    let expected = counts.iter().sum::<f64>() / bins as f64;
    let statistic: f64 = counts.iter().map(|count| (count - expected).powi(2) / expected).sum();
    let freedom = (bins - 1) as f64;
    let variance = 2.0 / (9.0 * freedom);
    let score = ((statistic / freedom).cbrt() - (1.0 - variance)) / variance.sqrt();
    assert!(score.abs() < 4.0, "chi-squared is {statistic} for {bins} bins");
}

/// Asserts that points fill the unit cube evenly, which also needs their coordinates independent.
#[track_caller]
fn assert_uniform<const N: usize>(mut point: impl FnMut() -> [f64; N]) {
    let side = [256_usize, 16, 8, 4][N - 1];
    let bin = |sum: usize, x: f64| sum * side + ((x * side as f64) as usize).min(side - 1);
    assert_even(side.pow(N as u32), (0..40_000).map(|_| point().into_iter().fold(0, bin)));
}

#[test]
#[should_panic = "chi-squared"]
fn a_slight_bias_is_noticed() {
    let mut random = swathe_scalar::Random::new(1);
    assert_uniform(|| [f64::from(random.next_f32()).powf(1.1)]);
}
