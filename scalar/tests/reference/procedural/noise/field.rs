//! One octave: that it is Perlin's noise, and that its gradients look random.

use std::array::from_fn;
use std::collections::{BTreeMap, HashSet};

use swathe_scalar::{Noise, Random};

use super::{blend, correlation, sample};
use crate::procedural::random::assert_even;

/// Measures the gradient at a lattice point. A step along an axis leaves two corners in the blend,
/// and two such steps tell their slopes apart.
fn gradient<const N: usize>(noise: &Noise, corner: [f32; N]) -> [f64; N] {
    from_fn(|axis| {
        let at = |t: f32| from_fn(|i| if i == axis { corner[i] + t } else { corner[i] });
        let [near, middle] = [0.25, 0.5].map(|t| f64::from(sample::<N>(noise, at(t))));
        let fade = 0.103_515_625;
        (near - 3.0 * fade * middle) / (0.25 - fade)
    })
}

/// The sizes that the components of a gradient have, where there are only a few.
fn snap<const N: usize>(component: f64) -> f64 {
    let (sin, cos) = 22.5_f64.to_radians().sin_cos();
    let sizes = match N {
        1 => return component,
        2 => [sin, cos].map(|size| size * 2_f64.sqrt()),
        _ => [0.0, 0.96],
    };
    let size = sizes.into_iter().find(|size| (size - component.abs()).abs() < 1e-5);
    size.expect("the gradient is one of the documented ones").copysign(component) + 0.0
}

fn worst_error<const N: usize>() -> f64 {
    let (noise, mut random) = (Noise::new(1), Random::new(1));
    let errors = (0..3000).map(|count| {
        let reach = [1.0, 8.0, 1e5][count % 3];
        let point: [f32; N] = from_fn(|_| random.range_f32(-reach..reach));
        let exact = blend(point.map(|x| f64::from(x) - f64::from(x.floor())), |corner, offset| {
            let gradient = gradient::<N>(&noise, from_fn(|i| point[i].floor() + corner[i] as f32));
            (0..N).map(|axis| snap::<N>(gradient[axis]) * offset[axis]).sum()
        });
        (f64::from(sample(&noise, point)) - exact).abs()
    });
    errors.fold(0.0, f64::max)
}

#[test]
fn the_noise_is_the_blend_of_its_gradients() {
    let errors = [worst_error::<1>(), worst_error::<2>(), worst_error::<3>()];
    assert!(errors.iter().all(|&error| error < 4e-6), "{errors:?}");
}

/// Checks that there are `count` gradients, and that neighbours along each axis are independent.
fn check_gradients<const N: usize>(count: usize) {
    let noise = Noise::new(2);
    let mut numbers = BTreeMap::new();
    let mut number = |corner: [f32; N]| {
        let key = gradient(&noise, corner).map(|component| match N {
            1 => ((component + 2.0) * count as f64 / 4.0) as i32,
            _ => (snap::<N>(component) * 10.0) as i32,
        });
        let next = numbers.len();
        *numbers.entry(key).or_insert(next)
    };
    let side = [8000, 90, 20][N - 1];
    for axis in 0..N {
        let pairs = (0..8000_i32).map(|index| {
            let mut corner =
                from_fn(|i| (index / i32::pow(side, i as u32) % side * 2 - side) as f32);
            let first = number(corner);
            corner[axis] += 1.0;
            first * count + number(corner)
        });
        assert_even(count * count, pairs);
    }
}

#[test]
fn gradients_are_evenly_spread() {
    check_gradients::<1>(16);
    check_gradients::<2>(8);
    check_gradients::<3>(12);
}

fn check_no_echo<const N: usize>() {
    let (noise, mut random) = (Noise::new(0), Random::new(3));
    let points: Vec<[f32; N]> =
        (0..3000).map(|_| from_fn(|_| random.range_f32(-9e3..9e3))).collect();
    let check = |name: &str, other: &dyn Fn([f32; N]) -> f32| {
        let likeness = correlation(points.iter().map(|&p| (sample(&noise, p), other(p))));
        // Four standard deviations, with some points sharing a cell in one dimension.
        assert!(likeness.abs() < 0.08, "{name} in {N} dimensions: {likeness}");
    };
    for lag in [2.0, 3.0, 5.0, 16.0, 256.0, 289.0, 4096.0, 65536.0] {
        for axis in 0..N {
            check("a shift", &|p| {
                sample::<N>(&noise, from_fn(|i| if i == axis { p[i] + lag } else { p[i] }))
            });
        }
    }
    check("a mirror", &|p| sample(&noise, p.map(|x| -x)));
    for other in [1, 2, 1 << 32, 1 << 63].map(Noise::new) {
        check("another seed", &|p| sample(&other, p));
    }
    if N > 1 {
        check("a swap", &|p| sample::<N>(&noise, from_fn(|i| p[(i + 1) % N])));
    }
}

#[test]
fn the_field_resembles_no_copy_of_itself() {
    check_no_echo::<1>();
    check_no_echo::<2>();
    check_no_echo::<3>();
}

fn count_fields<const N: usize>() -> usize {
    let field = |noise: Noise| -> [u32; 8] {
        from_fn(|k| sample::<N>(&noise, from_fn(|i| 0.3 + 2.1 * (k + i) as f32)).to_bits())
    };
    (0..10_000).map(Noise::new).map(field).collect::<HashSet<_>>().len()
}

#[test]
fn ten_thousand_seeds_give_ten_thousand_fields() {
    assert_eq!([count_fields::<1>(), count_fields::<2>(), count_fields::<3>()], [10_000; 3]);
}

fn check_walls<const N: usize>() {
    let noise = Noise::new(4);
    for wall in (-300..300).map(|wall| wall as f32) {
        assert_eq!(sample(&noise, [wall; N]), 0.0);
        for axis in 0..N {
            let at = |x: f32| sample::<N>(&noise, from_fn(|i| if i == axis { x } else { -0.4 }));
            for beside in [wall.next_down(), wall.next_up(), wall - 1e-3] {
                assert!((at(beside) - at(wall)).abs() <= 2.01 * (beside - wall).abs() + 1e-6);
            }
        }
    }
}

#[test]
fn the_noise_is_continuous_across_cells_on_both_sides_of_zero() {
    check_walls::<1>();
    check_walls::<2>();
    check_walls::<3>();
}
