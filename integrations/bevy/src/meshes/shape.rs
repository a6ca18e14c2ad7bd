//! Reading a mesh asset's triangles.

use bevy_math::Vec3A;
use bevy_mesh::{Indices, Mesh, PrimitiveTopology, VertexAttributeValues};
use bevy_shape::BoundingVolume;
use swathe::{Kernels, TriMesh, Vec3};

use crate::convert::vector;

/// The triangles of a mesh that can be drawn.
pub(crate) struct Shape {
    pub(crate) mesh: TriMesh,
    /// Each one's place among all of the asset's, if any were left out.
    numbers: Option<Vec<u32>>,
}

/// A copy of a mesh's triangles, from which any thread can build a [`Shape`] or an occluder.
pub(crate) struct Outline {
    pub(crate) vertices: Vec<Vec3>,
    pub(crate) triangles: Vec<[u32; 3]>,
}

impl Outline {
    /// Returns `None` if the data has gone to the GPU, or the positions have an unknown format.
    pub(crate) fn read(mesh: &Mesh) -> Option<Self> {
        let vertices = positions(mesh)?;
        let indices = mesh.try_indices_option().ok()?;
        let corners = match indices {
            Some(Indices::U16(indices)) => Vec::from_iter(indices.iter().map(|&it| it.into())),
            Some(Indices::U32(indices)) => indices.clone(),
            None => Vec::from_iter(0..vertices.len() as u32),
        };
        let triangles = match mesh.primitive_topology() {
            PrimitiveTopology::TriangleList => corners.as_chunks().0.to_vec(),
            PrimitiveTopology::TriangleStrip => {
                let is_short = matches!(indices, Some(Indices::U16(_)));
                let restart = if is_short { u16::MAX.into() } else { u32::MAX };
                let strips = corners.split(|&corner| corner == restart);
                strips.flat_map(|strip| strip.array_windows().copied()).collect()
            }
            _ => Vec::new(),
        };
        Some(Self { vertices, triangles })
    }

    pub(super) fn build(self) -> Option<Shape> {
        let Self { mut vertices, triangles } = self;
        let is_sound = |corner: u32| vertices.get(corner as usize).is_some_and(|it| it.is_finite());
        let is_drawn = |&([a, b, c], _): &([u32; 3], u32)| {
            a != b && b != c && c != a && [a, b, c].into_iter().all(is_sound)
        };
        let count = triangles.len();
        let (triangles, numbers): (Vec<_>, _) =
            triangles.into_iter().zip(0..).filter(is_drawn).unzip();
        let numbers = (triangles.len() < count).then_some(numbers);
        vertices.iter_mut().filter(|it| !it.is_finite()).for_each(|it| *it = Vec3::ZERO);
        // One thread builds it. A thread that waits in Bevy's pool runs other systems meanwhile,
        // and one of those could ask for this very mesh.
        let mesh = TriMesh::new(Kernels::detect(), &vertices, &triangles).ok()?;
        Some(Shape { mesh, numbers })
    }
}

impl Shape {
    pub(crate) fn new(mesh: &Mesh) -> Option<Self> {
        Outline::read(mesh)?.build()
    }

    /// Returns the asset's number for a triangle of the `TriMesh`.
    pub(crate) fn number(&self, index: usize) -> usize {
        self.numbers.as_ref().map_or(index, |numbers| numbers[index] as usize)
    }
}

fn positions(mesh: &Mesh) -> Option<Vec<Vec3>> {
    match mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).ok()? {
        VertexAttributeValues::Float32x3(values) => {
            Some(values.iter().copied().map(vector).collect())
        }
        // `Mesh::compress_positions` leaves them as shares of the mesh's box.
        VertexAttributeValues::Snorm16x4(values) => {
            let aabb = mesh.final_aabb?;
            let expand = |&[x, y, z, _]: &[i16; 4]| {
                let share = Vec3A::new(x.into(), y.into(), z.into()) / f32::from(i16::MAX);
                vector(aabb.center() + aabb.half_size() * share.max(Vec3A::NEG_ONE))
            };
            Some(values.iter().map(expand).collect())
        }
        _ => None,
    }
}
