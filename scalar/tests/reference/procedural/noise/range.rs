//! That the noise stays in `-1..=1`, without help from its final clamp.

use std::array::from_fn;

use swathe_scalar::shared::{PLANE_GRADIENT, SLOPE_SCALE, SPACE_SCALE};
use swathe_scalar::{Noise, Octaves, Random};

use super::{blend, sample};

/// Proves that the noise is below 1 in a box within a cell, whatever the gradients.
///
/// `best` is the largest dot product of any gradient with an offset, and changes by at most `slope`
/// along an axis. So it differs by at most that between two corners, and with a fade whose slope
/// is at most 15 / 8, the blend changes by at most `23 / 8 * slope`.
fn prove<const N: usize>(centre: [f64; N], reach: f64, slope: f64, best: &dyn Fn([f64; N]) -> f64) {
    let highest = blend(centre, |_, offset| best(offset.map(f64::abs)));
    assert!(highest < 1.0, "{highest} at {centre:?}");
    if highest + N as f64 * reach * 23.0 / 8.0 * slope >= 1.0 {
        let reach = reach / 2.0;
        for part in 0..1 << N {
            let centre = from_fn(|i| centre[i] + if part >> i & 1 == 0 { -reach } else { reach });
            // Swapping axes changes nothing, so one order of them is enough.
            if centre.is_sorted() {
                prove(centre, reach, slope, best);
            }
        }
    }
}

/// By symmetry, the part of the cell nearest one corner stands for all of it.
#[test]
fn no_choice_of_gradients_leaves_the_range() {
    // On a line the bound is met, in the middle of a cell: 2 * (t + fade * (1 - 2 t)), with fade <= 1/2.
    assert_eq!(SLOPE_SCALE * i32::MIN as f32, -2.0);

    let [long, short] = PLANE_GRADIENT.map(f64::from);
    prove([0.25; 2], 0.25, long, &|[x, y]| long * x.max(y) + short * x.min(y));

    let scale = f64::from(SPACE_SCALE);
    prove([0.25; 3], 0.25, scale, &|[x, y, z]| scale * (x + y + z - x.min(y).min(z)));
}

fn check_spread<const N: usize>(deviation: f32) {
    let (noise, mut random) = (Noise::new(1), Random::new(1));
    let values: Vec<f32> = (0..50_000)
        .map(|_| sample::<N>(&noise, from_fn(|_| random.range_f32(-1e4..1e4))))
        .collect();
    let mean = |term: fn(&f32) -> f32| values.iter().map(term).sum::<f32>() / values.len() as f32;
    assert!(mean(|&x| x).abs() < 0.01);
    let actual = mean(|x| x * x).sqrt();
    assert!((actual - deviation).abs() < 0.01, "{actual} in {N} dimensions");
    assert!(values.iter().any(|&x| x > 0.8) && values.iter().any(|&x| x < -0.8));
    assert!(values.iter().all(|x| x.abs() < 1.0));
}

#[test]
fn the_range_is_well_used() {
    check_spread::<1>(0.28);
    check_spread::<2>(0.31);
    check_spread::<3>(0.26);
}

#[test]
fn only_nan_gives_nan() {
    let fine = Octaves { count: 32, frequency: 1e20, ..Octaves::default() };
    for noise in [Noise::new(2), Noise::fractal(2, fine).unwrap()] {
        for size in [0.0, 1e-45, 8_388_607.5, 2_147_483_648.0, 3e9, f32::MAX, f32::INFINITY] {
            for x in [size, -size] {
                let values =
                    [sample(&noise, [x]), sample(&noise, [0.3, x]), sample(&noise, [x, 0.3, -x])];
                assert!(values.iter().all(|value| value.abs() <= 1.0), "{values:?} at {x}");
            }
        }
        assert!(sample(&noise, [f32::NAN]).is_nan() && sample(&noise, [0.0, f32::NAN]).is_nan());
        for axis in 0..3 {
            assert!(
                sample::<3>(&noise, from_fn(|i| if i == axis { f32::NAN } else { 0.0 })).is_nan()
            );
        }
    }
}
