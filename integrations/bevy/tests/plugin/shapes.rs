//! Meshes of every kind that a game may have, and places for them.

use bevy_app::App;
use bevy_asset::RenderAssetUsages;
use bevy_math::{Quat, Vec3};
use bevy_mesh::{Indices, Mesh, MeshBuilder, Meshable, PrimitiveTopology};
use bevy_shape::{Cuboid, Sphere, Torus};
use bevy_transform::prelude::*;
use fastrand::Rng;
use swathe_bevy::{SpatialQuery, Triangles};

pub fn point(rng: &mut Rng) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| rng.f32() * 20.0 - 10.0))
}

/// Returns a transform that stretches, and may mirror.
pub fn placement(rng: &mut Rng) -> Transform {
    let mirror = Vec3::new(if rng.u8(..4) == 0 { -1.0 } else { 1.0 }, 1.0, 1.0);
    Transform {
        translation: point(rng),
        rotation: Quat::from_scaled_axis(point(rng)),
        scale: (point(rng) / 20.0 + 1.2) * mirror,
    }
}

pub fn mesh_of(topology: PrimitiveTopology, positions: Vec<[f32; 3]>) -> Mesh {
    Mesh::new(topology, RenderAssetUsages::all())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
}

pub fn ring() -> Mesh {
    Torus::new(0.5, 1.2).mesh().major_resolution(8).minor_resolution(5).build()
}

/// Returns the ring as the renderer leaves one that is for the GPU alone.
pub fn extracted() -> Mesh {
    let mut mesh = ring();
    mesh.take_gpu_data().unwrap();
    mesh
}

pub fn samples() -> [Mesh; 10] {
    let corners = Vec::from_iter(ring().indices().unwrap().iter().map(|index| index as u32));
    let with = |corners: &[u32]| ring().with_inserted_indices(Indices::U32(corners.to_vec()));
    let mut positions =
        ring().attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap().to_vec();
    let strip = mesh_of(PrimitiveTopology::TriangleStrip, positions.clone());
    positions[7] = [f32::NAN; 3];
    let (mut short, mut compressed) = (ring(), ring());
    short.compress_indices();
    compressed.compress_positions().unwrap();
    [
        Sphere::new(1.0).mesh().uv(10, 7),
        short,
        Cuboid::new(1.0, 2.0, 1.5).into(),
        ring().with_duplicated_vertices().with_removed_attribute(Mesh::ATTRIBUTE_NORMAL),
        with(&[&[0, 1, 9999, 4, 4, 5], &corners[..]].concat()),
        with(&corners[..corners.len() - 1]),
        ring().with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions),
        strip,
        compressed,
        extracted(),
    ]
}

pub fn built_meshes(app: &mut App) -> usize {
    let count = |exact: SpatialQuery<(), Triangles>| exact.built_meshes();
    app.world_mut().run_system_cached(count).unwrap()
}
