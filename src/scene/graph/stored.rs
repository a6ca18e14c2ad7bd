//! A scene's serialised form, which `docs/storage.md` lists. It may not change.

use alloc::vec::Vec;
use core::num::NonZeroU32;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Node, NodeId, Scene, SceneError};
use crate::{Aabb, DVec3, Flags, Hierarchy, Mask, Quat, Transform, Vec3};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Scene", expecting = "Scene")]
struct StoredScene<Nodes> {
    origin: DVec3,
    generation: NonZeroU32,
    nodes: Nodes,
}

/// It has no `Transform`, since loading one of those may change its rotation.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Node", expecting = "Node")]
struct StoredNode {
    generation: NonZeroU32,
    parent: Option<u32>,
    translation: DVec3,
    rotation: Quat,
    scale: Vec3,
    bounds: Aabb,
    mesh: Option<u32>,
    layers: Flags,
    user: u64,
    hidden: bool,
    moved: bool,
}

/// Saves the node at each index, one at a time.
struct ByIndex<'a>(&'a Scene);

impl Serialize for ByIndex<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (scene, moved) = (self.0, self.0.moved_once_updated());
        let stored = |index| {
            let id = scene.node_at(index)?;
            let Node { parent, local, position, bounds, mesh, layers, user, is_hidden, .. } =
                scene.get(id).ok()?;
            Some(StoredNode {
                generation: id.generation,
                parent: parent.map(|parent| parent.index),
                translation: position.unwrap_or(local.translation.into()),
                rotation: local.rotation,
                scale: local.scale,
                bounds,
                mesh,
                layers,
                user,
                hidden: is_hidden,
                moved: moved.contains(index),
            })
        };
        serializer.collect_seq((0..moved.len()).map(stored))
    }
}

impl Serialize for Scene {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        StoredScene { origin: self.origin, generation: self.generation, nodes: ByIndex(self) }
            .serialize(serializer)
    }
}

/// The scene gets [`Kernels::detect`](crate::Kernels::detect), and is up to date.
impl<'de> Deserialize<'de> for Scene {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredScene::<Vec<Option<StoredNode>>> { origin, generation, nodes } =
            StoredScene::deserialize(deserializer)?;
        if nodes.len() > Self::MAX_NODES {
            return Err(Error::custom(SceneError::TooManyNodes));
        }
        let parents = nodes.iter().map(|node| Some(node.as_ref()?.parent? as usize));
        let hierarchy = Hierarchy::new(parents).map_err(Error::custom)?;
        let mut scene = Self { generation, ..Self::default() };
        scene.set_origin(origin).map_err(Error::custom)?;
        for &index in hierarchy.depth_first() {
            let Some(stored) = &nodes[index as usize] else { continue };
            let parent = stored.parent.map(|parent| {
                let problem = || {
                    Error::custom(format_args!(
                        "node {index} has the parent {parent}, which is free"
                    ))
                };
                scene.node_at(parent as usize).ok_or_else(problem)
            });
            let StoredNode { translation, rotation, scale, bounds, mesh, layers, user, .. } =
                *stored;
            let node = Node {
                parent: parent.transpose()?,
                local: Transform { translation: translation.as_vec3(), rotation, scale },
                position: stored.parent.is_none().then_some(translation),
                bounds,
                mesh,
                layers,
                user,
                is_hidden: stored.hidden,
                ..Node::default()
            };
            scene.check_node(&node, false).map_err(Error::custom)?;
            scene.insert(NodeId { index, generation: stored.generation }, &node);
        }
        scene.update();
        for (index, _) in
            (0..).zip(&nodes).filter(|(_, node)| node.as_ref().is_some_and(|it| !it.moved))
        {
            let slot = scene.table[index].slot();
            scene.pages[slot.page()].seats.moved &= !slot.bit();
        }
        Ok(scene)
    }
}

impl Scene {
    /// Returns what `take_moved` would list, with a bit for each index up to the last in use.
    #[inline]
    fn moved_once_updated(&self) -> Mask {
        let mut moved = Mask::new(self.table.indices().last().map_or(0, |last| last as usize + 1));
        let roots = self.table.indices().filter(|&node| self.table[node].parent().is_none());
        for node in roots.flat_map(|root| self.table.subtree(root)) {
            let entry = &self.table[node];
            let seats = &self.pages[entry.slot().page()].seats;
            let is_carried = entry.parent().is_some_and(|parent| moved.contains(parent as usize));
            moved.set(
                node as usize,
                is_carried || (seats.moved | seats.dirty) & entry.slot().bit() != 0,
            );
        }
        moved
    }
}
