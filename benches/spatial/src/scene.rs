//! The worlds, and what is asked of them.

use fastrand::Rng;
use swathe::{Aabb, Frustum, Handedness, Quat, Ray, Vec3};

pub struct Scene {
    pub boxes: Vec<Aabb>,
    /// Where eyes and rays start.
    pub space: Aabb,
}

/// Returns a point of the unit cube.
pub fn in_cube(random: &mut Rng) -> Vec3 {
    Vec3::new(random.f32(), random.f32(), random.f32())
}

/// Returns a step of up to `most` each way along each axis.
pub fn step(random: &mut Rng, most: f32) -> Vec3 {
    (in_cube(random) * 2.0 - 1.0) * most
}

pub fn shifted(aabb: Aabb, step: Vec3) -> Aabb {
    Aabb::new(aabb.min + step, aabb.max + step)
}

impl Scene {
    /// Boxes 2 to 4 m wide in a layer 40 m deep. A million of them cover 4 km by 4 km.
    pub fn even(len: usize) -> Self {
        let side = 4000.0 * (len as f32 / (1 << 20) as f32).sqrt();
        Self::filling(len, Vec3::new(side, 40.0, side))
    }

    /// The same boxes, so close that there is one overlapping pair for each.
    pub fn crowded(len: usize) -> Self {
        let side = (len as f32 * 103.0 / 40.0).sqrt();
        Self::filling(len, Vec3::new(side, 40.0, side))
    }

    fn filling(len: usize, size: Vec3) -> Self {
        let random = &mut Rng::with_seed(1);
        let boxes = (0..len)
            .map(|_| Aabb::from_center_half_size(in_cube(random) * size, in_cube(random) + 1.0));
        Self { boxes: boxes.collect(), space: Aabb::new(Vec3::ZERO, size) }
    }

    /// 22 by 22 copies of a level, in random order.
    pub fn tiled(path: &str) -> Self {
        const TILES: usize = 22;
        let bytes = std::fs::read(path).unwrap_or_else(|error| panic!("{path}: {error}"));
        let floats: Vec<_> = bytes.as_chunks().0.iter().map(|&it| f32::from_le_bytes(it)).collect();
        let halves = floats.as_chunks::<3>().0.as_chunks::<2>().0.iter();
        let level: Vec<_> =
            halves.map(|&[at, half]| Aabb::from_center_half_size(at.into(), half.into())).collect();
        let tile = Aabb::from_points(level.iter().map(|aabb| aabb.center())).expect("it has boxes");
        let offset =
            |index| Vec3::new((index % TILES) as f32, 0.0, (index / TILES) as f32) * tile.size();
        let mut boxes: Vec<_> = (0..TILES * TILES)
            .flat_map(|it| level.iter().map(move |&aabb| shifted(aabb, offset(it))))
            .collect();
        Rng::with_seed(1).shuffle(&mut boxes);
        Self { boxes, space: Aabb::new(tile.min, tile.max + offset(TILES * TILES - 1)) }
    }

    /// A camera's five ranges, from near the middle. It turns with each round.
    pub fn views(&self, round: usize) -> Vec<Frustum> {
        let (eye, rotation) = (self.space.center(), Quat::from_rotation_y(0.02 * round as f32));
        let view =
            |far| Frustum::perspective(eye, rotation, 1.0, 16.0 / 9.0, 0.1, far, Handedness::Right);
        [30.0, 80.0, 200.0, 500.0, 1000.0].map(|far| view(far).expect("it is a lens")).into()
    }

    /// Rays from anywhere, within about 15 degrees of level.
    pub fn rays(&self, count: usize) -> Vec<Ray> {
        let random = &mut Rng::with_seed(2);
        let mut ray = || {
            let origin = self.space.min + in_cube(random) * self.space.size();
            Ray::new(origin, step(random, 1.0) * Vec3::new(1.0, 0.2, 1.0))
                .expect("it has a direction")
        };
        (0..count).map(|_| ray()).collect()
    }
}
