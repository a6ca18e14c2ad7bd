//! A level from its files, and places in it to query from.

use swathe::{Capsule, Ray, TriMesh, Vec3};

use crate::harness::arguments;

/// So many different queries leave the branch predictor nothing to learn.
pub const QUERIES: usize = 1 << 14;

pub struct Level {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    pub mesh: TriMesh,
}

/// A place on open ground, and ways to go from there.
pub struct Spot {
    pub feet: Vec3,
    /// From 1.7 above the feet, in any direction.
    pub sight: Ray,
    /// A level unit vector.
    pub heading: Vec3,
    /// From 0 to 1.
    pub fraction: f32,
}

impl Spot {
    /// Returns a capsule with a radius of 0.4 that stands just clear of the ground.
    pub fn body(&self, height: f32) -> Capsule {
        Capsule::new(self.feet + Vec3::Y * 0.45, self.feet + Vec3::Y * (height - 0.35), 0.4)
    }
}

fn words(path: &str) -> Vec<[u32; 3]> {
    let bytes = std::fs::read(path).unwrap_or_else(|error| panic!("cannot read {path}: {error}"));
    let words: Vec<_> = bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)).collect();
    words.as_chunks().0.to_vec()
}

impl Level {
    pub fn new(vertices: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Self {
        let mesh = TriMesh::new(arguments::kernels(), &vertices, &triangles);
        Self { mesh: mesh.unwrap_or_else(|error| panic!("{error}")), vertices, triangles }
    }

    pub fn read(vertices: &str, indices: &str) -> Self {
        let point = |bits: [u32; 3]| Vec3::from_array(bits.map(f32::from_bits));
        Self::new(words(vertices).into_iter().map(point).collect(), words(indices))
    }

    /// Returns ten copies, side by side.
    pub fn tiled(&self) -> Self {
        let (size, count) = (self.mesh.bounds().size(), self.vertices.len() as u32);
        let offset = |tile: u32| size * Vec3::new((tile % 5) as f32, 0.0, (tile / 5) as f32);
        let vertices =
            (0..10).flat_map(|tile| self.vertices.iter().map(move |&it| it + offset(tile)));
        let triangles = (0..10).flat_map(|tile| {
            self.triangles.iter().map(move |it| it.map(|index| index + tile * count))
        });
        Self::new(vertices.collect(), triangles.collect())
    }

    pub fn spots(&self) -> Vec<Spot> {
        let (mut random, bounds) = (fastrand::Rng::with_seed(1), self.mesh.bounds());
        let draw = |_| {
            let above = bounds.min + bounds.size() * Vec3::new(random.f32(), 1.1, random.f32());
            let ground =
                self.mesh.cast_ray(&Ray { origin: above, direction: -Vec3::Y }, f32::INFINITY)?;
            let (sin, cos) = (random.f32() * std::f32::consts::TAU).sin_cos();
            let (heading, climb) = (Vec3::new(cos, 0.0, sin), random.f32() * 2.0 - 1.0);
            let direction = heading * (1.0 - climb * climb).sqrt() + Vec3::Y * climb;
            let sight = Ray::new(ground.point + Vec3::Y * 1.7, direction).ok()?;
            let spot = Spot { feet: ground.point, sight, heading, fraction: random.f32() };
            (!self.mesh.overlaps(spot.body(1.8))).then_some(spot)
        };
        let spots: Vec<_> = (0..100 * QUERIES).filter_map(draw).take(QUERIES).collect();
        assert!(spots.len() == QUERIES, "the level has too little open ground");
        spots
    }
}
