mod field;
mod fractal;
mod grid;
mod range;

use swathe_scalar::{Noise, Vec2, Vec3};

/// The noise in `N` dimensions.
fn sample<const N: usize>(noise: &Noise, point: [f32; N]) -> f32 {
    match point[..] {
        [x] => noise.sample(x),
        [x, y] => noise.sample(Vec2::new(x, y)),
        [x, y, z] => noise.sample(Vec3::new(x, y, z)),
        _ => unreachable!(),
    }
}

/// Perlin's blend across a cell. `value` gets a corner, as 0 or 1 on each axis, and the offset from it.
fn blend<const N: usize>(inside: [f64; N], value: impl Fn([f64; N], [f64; N]) -> f64) -> f64 {
    let fade = |t: f64| 6.0 * t.powi(5) - 15.0 * t.powi(4) + 10.0 * t.powi(3);
    let term = |number: usize| {
        let corner: [f64; N] = std::array::from_fn(|axis| (number >> axis & 1) as f64);
        let offset: [f64; N] = std::array::from_fn(|axis| inside[axis] - corner[axis]);
        offset.iter().map(|x| fade(1.0 - x.abs())).product::<f64>() * value(corner, offset)
    };
    (0..1 << N).map(term).sum()
}

fn correlation(pairs: impl Iterator<Item = (f32, f32)>) -> f64 {
    let (mut ab, mut aa, mut bb) = (0.0, 0.0, 0.0);
    for (a, b) in pairs.map(|(a, b)| (f64::from(a), f64::from(b))) {
        (ab, aa, bb) = (ab + a * b, aa + a * a, bb + b * b);
    }
    ab / (aa * bb).sqrt()
}
