//! Scenes
//!
//! A scene is a graph of nodes that keeps its own world matrices, boxes and spatial index. A node is a
//! `uint64_t`, and 0 is no node. Its low 32 bits are an index that no other living node has, for arrays of
//! your own. Once it is despawned it stays stale. An edit of many nodes changes none if one is stale.
//!
//! World coordinates in floats are measured from the scene's origin, which starts at zero.

use std::ops::{Deref, DerefMut};

use swathe::{Aabb, Affine3, DVec3, Node, NodeId, Quat, SceneError, Transform, Vec3};

use crate::basics::{NONE, Status};
use crate::boundary::{Error, In, Result};

pub struct State {
    scene: swathe::Scene,
    kernels: swathe::Kernels,
    /// The moved nodes that the caller had no room for.
    untaken: Vec<NodeId>,
}

impl Deref for State {
    type Target = swathe::Scene;

    fn deref(&self) -> &swathe::Scene {
        &self.scene
    }
}

impl DerefMut for State {
    fn deref_mut(&mut self) -> &mut swathe::Scene {
        &mut self.scene
    }
}

handle! {
    /// A scene graph.
    struct Scene(State), swathe_scene_free
}

choice! {
    /// What a node keeps when it gets a new parent.
    enum Keep: bool {
        /// Its local transform, so it moves along.
        Local = 0 => false,
        /// Its place in the world. The call fails if that would need shear.
        World = 1 => true,
    }
}

/// What a node is made of, besides its transform.
#[repr(C)]
pub struct NodeInfo {
    /// It is 0 for a root.
    pub parent: u64,
    /// A number of your own, such as an entity.
    pub user: u64,
    /// Its box in its own space.
    pub bounds: Aabb,
    /// What to draw, or `SWATHE_NONE`.
    pub mesh: u32,
    /// A bit for each layer that it is in.
    pub layers: u32,
    /// It is 1 if the node hides itself, and otherwise 0.
    pub is_hidden: u32,
    /// It is 1 if neither it nor an ancestor is hidden, and otherwise 0.
    pub is_shown: u32,
}

fn id(bits: u64) -> Result<NodeId> {
    NodeId::from_bits(bits)
        .ok_or_else(|| Error::new(Status::StaleNode, format!("{bits} is no node")))
}

fn id_or_none(bits: u64) -> Result<Option<NodeId>> {
    (bits != 0).then(|| id(bits)).transpose()
}

/// Checks that each number can be a node. The scene checks that it is one.
fn ids(nodes: &In<u64>) -> Result<impl Iterator<Item = NodeId> + Clone> {
    nodes.limited()?.iter().try_for_each(|bits| id(bits).map(drop))?;
    Ok(nodes.iter().filter_map(NodeId::from_bits))
}

/// Reads something of each node, once it is known that none is stale.
fn read<T>(
    scene: &Scene,
    nodes: &In<u64>,
    get: impl Fn(&swathe::Scene, NodeId) -> std::result::Result<T, SceneError>,
) -> Result<impl Iterator<Item = T>> {
    let nodes = ids(nodes)?;
    match nodes.clone().find(|&node| !scene.contains(node)) {
        Some(stale) => Err(SceneError::Stale(stale).into()),
        None => Ok(nodes.flat_map(move |node| get(scene, node))),
    }
}

export! {
    /// Makes a scene with no nodes.
    fn swathe_scene_new(kernels: kernels, out: new Scene) {
        out.set_with(kernels, State { scene: swathe::Scene::new(**kernels), kernels: **kernels, untaken: Vec::new() })
    }

    /// Makes a scene a copy of another, with the same nodes: a snapshot, or a rollback to one.
    fn swathe_scene_copy(scene: &mut Scene, source: &Scene) {
        let State { scene, kernels, .. } = &mut **scene;
        scene.clone_from(source);
        scene.set_kernels(*kernels)
    }

    /// Adds a node under `parent`, or a root if that is 0.
    ///
    /// `mesh` is any number below 2^24 that tells draws apart, or `SWATHE_NONE`. `bounds` is its box in its own
    /// space, which may be null if it has no mesh. `user` is a number of your own.
    fn swathe_scene_spawn(
        scene: &mut Scene, parent: u64, local: one Transform, bounds: optional Aabb, mesh: u32, layers: u32, user: u64, node: set u64,
    ) {
        require!(bounds.is_some() || mesh == NONE, "`bounds` is null, but a node with a mesh needs a box");
        let mut new = Node::new(local).with_parent(id_or_none(parent)?).with_layers(layers).with_user(user);
        new.bounds = bounds.copied().unwrap_or(new.bounds);
        new.mesh = (mesh != NONE).then_some(mesh);
        *node = scene.spawn(new)?.to_bits()
    }

    /// Removes nodes and their descendants.
    fn swathe_scene_despawn(scene: &mut Scene, count: count, nodes: in u64) {
        scene.despawn_all(ids(nodes)?)?
    }

    /// Gives a node a new parent, or none for 0. It fails for a cycle.
    fn swathe_scene_set_parent(scene: &mut Scene, node: u64, parent: u64, keep: choice Keep) {
        let set = if keep { swathe::Scene::set_parent_keeping_pose } else { swathe::Scene::set_parent };
        set(scene, id(node)?, id_or_none(parent)?)?
    }

    /// Hides a node and its descendants from views and queries, or for 0 stops hiding them.
    fn swathe_scene_set_hidden(scene: &mut Scene, node: u64, is_hidden: u32) {
        scene.set_hidden(id(node)?, is_hidden != 0)?
    }

    /// Gives a node a mesh to draw, or `SWATHE_NONE`.
    fn swathe_scene_set_mesh(scene: &mut Scene, node: u64, mesh: u32) {
        scene.set_mesh(id(node)?, (mesh != NONE).then_some(mesh))?
    }

    /// Puts a node in just these layers.
    fn swathe_scene_set_layers(scene: &mut Scene, node: u64, layers: u32) {
        scene.set_layers(id(node)?, layers)?
    }

    /// Gives each node a box in its own space.
    fn swathe_scene_set_bounds(scene: &mut Scene, count: count, nodes: in u64, bounds: in Aabb) {
        scene.set_bounds_of_each(ids(nodes)?, bounds)?
    }

    /// Gives each node a transform in its parent's space.
    fn swathe_scene_set_locals(scene: &mut Scene, count: count, nodes: in u64, locals: in Transform) {
        scene.set_locals(ids(nodes)?, locals)?
    }

    /// Gives each node a translation in its parent's space.
    fn swathe_scene_set_translations(scene: &mut Scene, count: count, nodes: in u64, translations: in Vec3) {
        scene.set_translations(ids(nodes)?, translations)?
    }

    /// Gives each node a rotation in its parent's space.
    fn swathe_scene_set_rotations(scene: &mut Scene, count: count, nodes: in u64, rotations: in Quat) {
        scene.set_rotations(ids(nodes)?, rotations)?
    }

    /// Gives each root a position of three doubles, for a large world.
    fn swathe_scene_set_positions(scene: &mut Scene, count: count, roots: in u64, positions: in DVec3) {
        let (roots, mut packed) = (ids(roots)?, scratch!(Vec<DVec3>));
        packed.clear();
        packed.extend(positions.iter());
        scene.set_positions(roots, &packed)?
    }

    /// Moves each node for `dt` seconds at a velocity in its parent's space. A root keeps the result in doubles.
    fn swathe_scene_advance(scene: &mut Scene, count: count, nodes: in u64, velocities: in Vec3, dt: f32) {
        scene.advance(ids(nodes)?, velocities, dt)?
    }

    /// Moves the origin to `eye` if that is more than `reach` away, and gets the eye as measured from the origin.
    fn swathe_scene_follow(scene: &mut Scene, eye: one DVec3, reach: f32, relative_eye: set Vec3) {
        *relative_eye = scene.follow(eye, reach)?
    }

    /// Brings the scene up to date, in time for what was edited. Queries and draws fail until it is.
    ///
    /// The calls that get a node's transform, position or box need no update.
    fn swathe_scene_update(scene: &mut Scene) {
        scene.update()
    }

    /// Updates the scene, and lists the nodes that have moved since this last succeeded, in rising order.
    fn swathe_scene_take_moved(scene: &mut Scene, moved: list u64) {
        let (State { scene, untaken, .. }, mut newly) = (&mut **scene, scratch!(Vec<NodeId>));
        scene.take_moved(&mut newly);
        untaken.retain(|&node| scene.contains(node));
        untaken.append(&mut newly);
        untaken.sort_unstable();
        untaken.dedup();
        moved.fill(untaken.iter().map(|node| node.to_bits()))?;
        untaken.clear()
    }

    /// Gets the number of nodes.
    fn swathe_scene_len(scene: &Scene, nodes: set usize) {
        *nodes = scene.len()
    }

    /// Gets what a node is made of.
    fn swathe_scene_get(scene: &Scene, node: u64, info: set NodeInfo) {
        let (node, is_shown) = (scene.get(id(node)?)?, scene.is_shown(id(node)?)?);
        *info = NodeInfo {
            parent: node.parent.map_or(0, NodeId::to_bits),
            user: node.user,
            bounds: node.bounds,
            mesh: node.mesh.unwrap_or(NONE),
            layers: node.layers.to_bits(),
            is_hidden: node.is_hidden.into(),
            is_shown: is_shown.into(),
        }
    }

    /// Lists a node's children, in rising order.
    fn swathe_scene_children(scene: &Scene, node: u64, children: list u64) {
        children.fill(scene.children(id(node)?)?.into_iter().map(NodeId::to_bits))?
    }

    /// Gets each node's transform in its parent's space.
    fn swathe_scene_locals(scene: &Scene, count: count, nodes: in u64, out: out Transform) {
        out.fill(read(scene, nodes, swathe::Scene::local)?)
    }

    /// Gets each node's world matrix.
    fn swathe_scene_worlds(scene: &Scene, count: count, nodes: in u64, out: out Affine3) {
        out.fill(read(scene, nodes, swathe::Scene::world)?)
    }

    /// Gets each node's box in the world.
    fn swathe_scene_world_bounds(scene: &Scene, count: count, nodes: in u64, out: out Aabb) {
        out.fill(read(scene, nodes, swathe::Scene::world_bounds)?)
    }

    /// Gets each node's position in doubles, whatever the origin.
    fn swathe_scene_positions(scene: &Scene, count: count, nodes: in u64, out: out DVec3) {
        out.fill(read(scene, nodes, swathe::Scene::position)?)
    }
}
