//! Random views of awkward meshes.

use fastrand::Rng;
use swathe::*;

use crate::support::{Cases, cases};

pub const RANGES: [DepthRange; 4] = [
    DepthRange::ZeroToOne,
    DepthRange::OneToZero,
    DepthRange::NegOneToOne,
    DepthRange::OneToNegOne,
];

/// Returns the seeds of a property test that usually has `count`.
pub fn seeds(count: u64) -> std::ops::Range<u64> {
    match cases() {
        Cases::Few => 0..count / 4,
        Cases::Usual => 0..count,
        Cases::All => 0..count * 100,
    }
}

pub fn camera(eye: Vec3, turn: Quat, lens: Mat4, hand: Handedness, range: DepthRange) -> Camera {
    let window = Viewport::new(Vec2::ZERO, Vec2::ONE, YAxis::Down).unwrap();
    Camera::new(eye, turn, lens, hand, range, window).unwrap()
}

#[derive(Clone, Default)]
pub struct Mesh {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
    pub is_two_sided: bool,
}

impl Mesh {
    /// Adds a quad that shares no vertex.
    pub fn quad(mut self, corners: [Vec3; 4]) -> Self {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        self.triangles.extend([[0, 1, 2], [0, 2, 3]].map(|it| it.map(|corner| first + corner)));
        self
    }

    /// Adds a rectangle that faces +Z.
    pub fn wall(self, [left, right]: [f32; 2], [bottom, top]: [f32; 2], z: f32) -> Self {
        let corners = [(left, bottom), (right, bottom), (right, top), (left, top)];
        self.quad(corners.map(|(x, y)| Vec3::new(x, y, z)))
    }

    pub fn block(self, Aabb { min, max }: Aabb) -> Self {
        let corner = |bits: usize| {
            Vec3::from_array([0, 1, 2].map(|axis| [min, max][bits >> axis & 1][axis]))
        };
        let sides =
            [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];
        sides.into_iter().fold(self, |mesh, side| mesh.quad(side.map(corner)))
    }

    /// Makes a grid of quads, from a point for each pair of numbers in `-1..=1`.
    pub fn sheet(size: u32, mut point: impl FnMut(f32, f32) -> Vec3) -> Self {
        let along = |step: u32| 2.0 * step as f32 / size as f32 - 1.0;
        let side = size + 1;
        let vertices =
            (0..side * side).map(|it| point(along(it % side), along(it / side))).collect();
        let corners = (0..size * size).map(|it| it / size * side + it % size);
        let quads = corners.map(|it| [[it, it + 1, it + side + 1], [it, it + side + 1, it + side]]);
        Self { vertices, triangles: quads.flatten().collect(), is_two_sided: false }
    }

    pub fn occluder(&self) -> Occluder {
        let new = if self.is_two_sided { Occluder::two_sided } else { Occluder::new };
        new(&self.vertices, &self.triangles).unwrap()
    }
}

pub struct Scene {
    pub camera: Camera,
    pub size: [u32; 2],
    pub meshes: Vec<(Mesh, Affine3)>,
    pub occluders: Vec<Occluder>,
    pub boxes: Vec<Aabb>,
}

impl Scene {
    pub fn new(seed: u64) -> Self {
        let dice = &mut Dice(Rng::with_seed(seed));
        let unit = dice.pick([1.0, 1.0, 1.0, 1e-3, 1e4]);
        let camera = dice.camera(unit);
        let size = dice.pick([
            [64, 36],
            [200, 113],
            [131, 67],
            [7, 90],
            [700, 5],
            [8192, 1],
            [1, 1],
            [33, 33],
        ]);
        let meshes: Vec<_> =
            (0..dice.0.u32(1..5)).map(|_| (dice.mesh(), dice.placement(&camera, unit))).collect();
        let mut boxes: Vec<_> = meshes
            .iter()
            .map(|(mesh, placement)| {
                Aabb::from_points(mesh.vertices.iter().map(|&it| placement.transform_point3(it)))
                    .unwrap()
            })
            .collect();
        boxes.extend((0..45).map(|_| {
            let half = dice.vector().abs() * dice.pick([0.0, 0.01, 0.3, 1.0, 5.0]) * unit;
            Aabb::from_center_half_size(dice.place(&camera, unit * 3.0), half)
        }));
        let occluders = meshes.iter().map(|(mesh, _)| mesh.occluder()).collect();
        Self { camera, size, meshes, occluders, boxes }
    }

    pub fn placed(&self) -> impl DoubleEndedIterator<Item = (&Occluder, Affine3)> {
        self.occluders.iter().zip(self.meshes.iter().map(|&(_, placement)| placement))
    }

    pub fn drawn(&self, kernels: Kernels) -> OcclusionBuffer {
        let mut buffer = OcclusionBuffer::new(kernels, self.size[0], self.size[1]).unwrap();
        buffer.draw(&self.camera, self.placed());
        buffer
    }

    pub fn spheres(&self) -> Vec<Sphere> {
        self.boxes.iter().map(|it| Sphere::new(it.center(), it.half_size().x)).collect()
    }
}

pub struct Dice(pub Rng);

impl Dice {
    pub fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.0.usize(..N)]
    }

    pub fn signed(&mut self) -> f32 {
        self.0.f32() * 2.0 - 1.0
    }

    pub fn vector(&mut self) -> Vec3 {
        Vec3::new(self.signed(), self.signed(), self.signed())
    }

    fn rotation(&mut self) -> Quat {
        let angle = self.pick([0.0, 0.3, 3.2]) * self.signed();
        Quat::from_axis_angle(self.vector().normalize(), angle)
    }

    fn camera(&mut self, unit: f32) -> Camera {
        let (hand, range) = (self.pick([Handedness::Left, Handedness::Right]), self.pick(RANGES));
        let (near, far) =
            (self.pick([0.01, 0.1, 3.0]) * unit, self.pick([25.0 * unit, f32::INFINITY]));
        let (half, flip) = (self.pick([1.0, 8.0]) * unit, self.pick([1.0, 1.0, -1.0]));
        let mut lens = match self.0.u32(..5) {
            0 => Mat4::frustum(
                0.3 * near,
                near,
                -near * flip,
                0.2 * near * flip,
                near,
                far,
                hand,
                range,
            ),
            1 => {
                let near = self.pick([near, -5.0 * unit]);
                Mat4::orthographic(
                    -half,
                    2.0 * half,
                    -half * flip,
                    half * flip,
                    near,
                    25.0 * unit,
                    hand,
                    range,
                )
            }
            _ => Mat4::perspective(self.pick([0.01, 1.0, 1.0, 2.8]), 1.5, near, far, hand, range),
        }
        .unwrap();
        // An oblique near plane, as for a mirror.
        lens.x_axis.z = self.pick([0.0, 0.0, 0.0, 0.01]) * lens.x_axis.x;
        let eye = self.vector() * self.pick([0.0, 10.0, 1e3, 3e5]) * unit;
        camera(eye, self.rotation(), lens, hand, range)
    }

    /// Returns a point that is mostly in view.
    fn place(&mut self, camera: &Camera, unit: f32) -> Vec3 {
        let pixel = self.vector().truncate() * 0.6 + Vec2::splat(0.5);
        camera.pixel_to_world(pixel, (self.0.f32() * 11.0 - 1.0) * unit)
    }

    fn placement(&mut self, camera: &Camera, unit: f32) -> Affine3 {
        let scale = Vec3::from_array([(); 3].map(|()| self.pick([1.0, 1.0, 3.0, -1.0, 0.05])));
        let size = self.pick([0.1, 1.0, 3.0, 3.0, 10.0, 1e3, 1e7]) * unit;
        let turn = camera.rotation() * self.rotation();
        Affine3::from_scale_rotation_translation(scale * size, turn, self.place(camera, unit))
    }

    fn mesh(&mut self) -> Mesh {
        let (size, bumps) = (self.pick([1, 3, 6, 6, 18]), self.pick([0.0, 0.02, 0.5]));
        let mut mesh = match self.0.u32(..7) {
            0 => Mesh::sheet(size, |x, y| Vec3::new(x, y, 0.0) + self.vector() * bumps),
            // A ball, and a ramp that winds over itself.
            1 => Mesh::sheet(size + 2, |x, y| {
                let ((sin, cos), (up, out)) = (math::sin_cos(x * 3.2), math::sin_cos(y * 1.57));
                Vec3::new(sin * out, up, cos * out)
            }),
            2 => Mesh::sheet(size + 6, |x, y| {
                let (sin, cos) = math::sin_cos(x * 7.0);
                Vec3::new(sin * (1.1 + y), cos * (1.1 + y), x * bumps)
            }),
            // Slats with slits between them.
            3 => (0..4).fold(Mesh::default(), |mesh, slat| {
                let (left, slit) = (slat as f32 * 0.5 - 1.0, self.pick([0.0, 1e-6, 1e-4, 1e-2]));
                mesh.wall([left + slit, left + 0.5], [-1.0, 1.0], 0.0)
            }),
            // Blocks that touch.
            4 => (0..10).fold(Mesh::default(), |mesh, _| {
                let corner = (self.vector() * 1.5).floor();
                mesh.block(Aabb::new(corner * 0.5, (corner + Vec3::ONE) * 0.5))
            }),
            // A tangle, and a sheet whose triangles are of every size.
            5 => Mesh {
                vertices: (0..7).map(|_| self.vector()).collect(),
                triangles: (0..25).map(|_| [(); 3].map(|()| self.0.u32(..7))).collect(),
                is_two_sided: false,
            },
            _ => Mesh::sheet(8, |x, y| Vec3::new(x.powi(9), y.powi(9), x * y * bumps)),
        };
        for _ in 0..self.pick([0, 0, 1, 4]) {
            let index = self.0.usize(..mesh.triangles.len());
            let [a, b, c] = mesh.triangles[index];
            mesh.triangles[index] = self.pick([[a, c, b], [a, a, b], mesh.triangles[0]]);
        }
        Mesh { is_two_sided: self.0.bool(), ..mesh }
    }
}
