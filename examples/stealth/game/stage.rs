//! What stands still: the level's triangles, and its props.

use anyhow::Result;
use swathe::{Aabb, Flags, Kernels, Node, Occluder, Scene, Transform, TriMesh};

use super::Site;

/// The scene's layers.
pub const PROPS: Flags = Flags::bit(0);
pub const PEOPLE: Flags = Flags::bit(1);

/// The numbers by which a renderer would know the meshes.
pub const GUARD_MESH: u32 = 0;
pub const THIEF_MESH: u32 = 1;
pub fn prop_mesh(prop: u32) -> u32 {
    2 + prop % 8
}

/// The same triangles twice: to collide with, and to hide things behind.
pub struct Stage {
    pub mesh: TriMesh,
    pub occluder: Occluder,
}

impl Stage {
    pub fn new(kernels: Kernels, Site { vertices, triangles, .. }: &Site) -> Result<Self> {
        let mesh = TriMesh::new(kernels, vertices, triangles)?;
        Ok(Self { mesh, occluder: Occluder::new(vertices, triangles)? })
    }
}

pub fn scene_of_props(kernels: Kernels, site: &Site) -> Result<Scene> {
    let mut scene = Scene::new(kernels);
    for (prop, aabb) in (0..).zip(&site.boxes) {
        let node = Node::new(Transform::from_translation(aabb.center())).with_layers(PROPS);
        scene.spawn(
            node.with_mesh(prop_mesh(prop), Aabb::new(-aabb.half_size(), aabb.half_size())),
        )?;
    }
    Ok(scene)
}
