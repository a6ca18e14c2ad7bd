use swathe_scalar::{Noise, NoiseGrid, Octaves, Vec2, Vec3};
use swathe_simd::shared::GridxN;

use crate::support::Random;

/// Often on or beside a cell's wall, or the end of the lattice.
fn coordinate(random: &mut Random) -> f32 {
    if !random.rarely(3) {
        return random.around(-300.0, 300.0);
    }
    let wall = [0.0_f32, 1.0, 77.0, 8_388_608.0, 2_147_483_648.0][random.bits() as usize % 5];
    let size = [wall, wall.next_down(), wall.next_up()][random.bits() as usize % 3];
    if random.rarely(2) { -size } else { size }
}

#[test]
fn noise_in_each_dimension() {
    let octaves = Octaves { count: 5, frequency: 0.3, lacunarity: 2.1, gain: 0.6 };
    let points = |r: &mut Random| (Vec3::new(coordinate(r), coordinate(r), coordinate(r)),);
    for noise in [Noise::new(1), Noise::fractal(u64::MAX, octaves).unwrap()] {
        twins!(points, with noise: Noise, |point: Vec3| -> (f32, f32, f32) {
            (noise.sample(point.x), noise.sample(point.truncate()), noise.sample(point))
        } lanes {
            (math::noise(point.x, &noise), point.truncate().noise(&noise), point.noise(&noise))
        });
    }
}

#[test]
fn points_of_grids_up_to_the_largest() {
    /// Often the first or the last of a row.
    fn index(random: &mut Random, len: usize, width: u32) -> (u32,) {
        let any = random.bits() % len as u32;
        ([any, any - any % width, any - any % width + (width - 1)][random.bits() as usize % 3],)
    }

    let sizes = [
        [1, 1, 1],
        [3, 5, 7],
        [65_535, 65_537, 1],
        [1 << 24, 1, 255],
        [1, 255, 1 << 24],
        [641, 1531, 4373],
    ];
    for size @ [width, height, _] in sizes {
        let grid =
            NoiseGrid::volume(Vec3::new(0.1, -2.0, 0.0), Vec3::new(0.3, 1.0, -1.0), size).unwrap();
        twins!(|r| index(r, grid.len(), width), with grid: NoiseGrid<Vec3>, |index: u32| -> Vec3 {
            grid.point(index as usize).unwrap()
        } lanes { GridxN::new(&grid).point::<L, _>(index) });

        let grid = NoiseGrid::plane(Vec2::ONE, Vec2::new(1.0, 0.7), [width, height]).unwrap();
        twins!(|r| index(r, grid.len(), width), with grid: NoiseGrid<Vec2>, |index: u32| -> Vec2 {
            grid.point(index as usize).unwrap()
        } lanes { GridxN::new(&grid).point::<L, _>(index) });
    }
}
