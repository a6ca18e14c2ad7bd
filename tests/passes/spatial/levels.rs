//! Levels that are made up for the tests of meshes and walking.

use swathe::{Affine3, Kernels, Quat, TriMesh, Triangle, Vec3};
use swathe_catalogue::Random;

pub fn v(x: f32, y: f32, z: f32) -> Vec3 {
    Vec3::new(x, y, z)
}

pub fn within(random: &mut Random, reach: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| random.between(-reach, reach)))
}

/// Triangles that share no vertices.
#[derive(Clone, Default)]
pub struct Soup(pub Vec<Triangle>);

impl Soup {
    /// Adds a parallelogram, cut into `cells` by `cells` pairs of triangles.
    pub fn sheet(mut self, corner: Vec3, along: Vec3, across: Vec3, cells: u8) -> Self {
        let part = |step: u8| f32::from(step) / f32::from(cells);
        let at = |i, j| corner + along * part(i) + across * part(j);
        for (i, j) in (0..cells).flat_map(|i| (0..cells).map(move |j| (i, j))) {
            self.0.push(Triangle::new(at(i, j), at(i + 1, j), at(i + 1, j + 1)));
            self.0.push(Triangle::new(at(i, j), at(i + 1, j + 1), at(i, j + 1)));
        }
        self
    }

    /// Returns a floor at a height of 0 that reaches 16 each way.
    pub fn floor() -> Self {
        Self::default().sheet(v(-16.0, 0.0, -16.0), Vec3::Z * 32.0, Vec3::X * 32.0, 8)
    }

    /// Adds the six faces of a box.
    pub fn block(mut self, min: Vec3, max: Vec3) -> Self {
        let corner = |bits: usize| {
            Vec3::from_array([0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis]))
        };
        for face in
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]]
        {
            let [a, b, c, d] = face.map(corner);
            self.0.extend([Triangle::new(a, b, c), Triangle::new(a, c, d)]);
        }
        self
    }

    pub fn and(mut self, other: Self) -> Self {
        self.0.extend(other.0);
        self
    }

    pub fn moved(&self, map: Affine3) -> Self {
        let corners: Vec<_> = self.vertices().iter().map(|&it| map.transform_point3(it)).collect();
        Self(bytemuck::cast_slice(&corners).to_vec())
    }

    /// Returns a closed room that reaches 8 each way, with its floor at 0, full of tumbled boxes.
    pub fn junkyard(random: &mut Random, boxes: usize) -> Self {
        (0..boxes).fold(
            Self::default().block(v(-8.0, 0.0, -8.0), Vec3::splat(8.0)),
            |soup, index| {
                let half = within(random, 1.2).abs() * v(1.0, random.pick(&[0.0, 0.3, 1.0]), 1.0);
                let turn = if index % 2 == 0 {
                    random.rotation()
                } else {
                    Quat::from_rotation_y(random.between(0.0, 7.0))
                };
                let place = within(random, 8.0) * v(1.0, random.pick(&[0.0, 0.0, 0.3]), 1.0);
                soup.and(
                    Self::default()
                        .block(-half, half)
                        .moved(Affine3::from_rotation_translation(turn, place)),
                )
            },
        )
    }

    pub fn vertices(&self) -> &[Vec3] {
        bytemuck::cast_slice(&self.0)
    }

    pub fn mesh_on(&self, kernels: Kernels) -> TriMesh {
        let triangles: Vec<_> =
            (0..self.0.len() as u32).map(|it| [0, 1, 2].map(|corner| 3 * it + corner)).collect();
        TriMesh::new(kernels, self.vertices(), &triangles).unwrap()
    }

    pub fn mesh(&self) -> TriMesh {
        self.mesh_on(Kernels::detect())
    }
}
