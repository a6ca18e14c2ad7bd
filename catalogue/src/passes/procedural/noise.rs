use swathe::procedural::{NoiseElement, NoisePoint};
use swathe::{Noise, NoiseGrid, Octaves, Vec2, Vec3};

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("noise/f32", |setup| at_points::<f32>(setup, 1), 0xf4ab_0e0b_f4f1_db03),
    Pass::new("noise/vec2", |setup| at_points::<Vec2>(setup, 1), 0x0bd9_3a4b_d74e_42c0),
    Pass::new("noise/vec3", |setup| at_points::<Vec3>(setup, 1), 0xf07b_63c8_abbb_4c5f),
    Pass::new("noise/fractal_vec3", |setup| at_points::<Vec3>(setup, 4), 0xf354_a4f7_5708_9201),
    Pass::new("noise_grid/f32", |setup| over_grid(setup, line), 0xe14d_c8d4_b086_f835),
    Pass::new("noise_grid/vec2", |setup| over_grid(setup, plane), 0x0fa3_f913_7347_08ec),
    Pass::new("noise_grid/vec3", |setup| over_grid(setup, volume), 0x68ea_a1d4_9b88_13a7),
];

fn at_points<T: NoiseElement + NoisePoint>(setup: &mut Setup, octaves: u32) -> Trial {
    let noise = noise(&mut setup.random, octaves);
    let points = setup.input(Random::point::<T>);
    Trial::expect(setup.output(), |i, _| noise.sample(points[i]))
        .from(move |kernels, out| kernels.noise(&noise, &points, out))
}

fn over_grid<T: NoiseElement + NoisePoint>(
    setup: &mut Setup,
    grid: fn(&mut Random, u32) -> NoiseGrid<T>,
) -> Trial {
    let octaves = if setup.random.rarely(4) { 2 } else { 1 };
    let noise = noise(&mut setup.random, octaves);
    let out = setup.output();
    let grid = grid(&mut setup.random, out.len() as u32);
    Trial::expect(out, |i, _| noise.sample(grid.point(i).expect("the grid is as long")))
        .from(move |kernels, out| kernels.noise_grid(&noise, &grid, out))
}

fn noise(random: &mut Random, count: u32) -> Noise {
    let frequency = if random.rarely(3) { random.pick(&[1e-30, 1.0, 3e7, 1e30]) } else { 0.37 };
    let octaves = Octaves { count, frequency, ..Octaves::default() };
    Noise::fractal(random.seed(), octaves).expect("the octaves are well formed")
}

fn line(random: &mut Random, len: u32) -> NoiseGrid<f32> {
    NoiseGrid::line(random.point(), random.number(-1.0, 1.0), len).expect("the grid is small")
}

fn plane(random: &mut Random, len: u32) -> NoiseGrid<Vec2> {
    let width = divisor(random, len);
    let step = Vec2::new(random.number(-1.0, 1.0), 0.3);
    NoiseGrid::plane(random.point(), step, [width, len / width]).expect("the grid is small")
}

fn volume(random: &mut Random, len: u32) -> NoiseGrid<Vec3> {
    let width = divisor(random, len);
    let height = divisor(random, len / width);
    let step = Vec3::new(0.3, random.number(-1.0, 1.0), -0.7);
    NoiseGrid::volume(random.point(), step, [width, height, len / width / height])
        .expect("the grid is small")
}

fn divisor(random: &mut Random, len: u32) -> u32 {
    let divisors: Vec<u32> = (1..=256).filter(|&side| len.is_multiple_of(side)).collect();
    random.pick(&divisors)
}
