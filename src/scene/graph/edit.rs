//! Spawning and despawning nodes, and changing all but their transforms.

use alloc::vec::Vec;
use core::num::NonZeroU32;

use swathe_simd::shared::prefetch;

use super::moves::in_blocks;
use super::page::{NO_MESH, Record, Slot, groups_of};
use super::table::Entry;
use super::{Node, NodeId, NodeIds, Scene, SceneError};
use crate::{Aabb, Affine3, DVec3, Flags, Hierarchy, Input, Transform};

/// A pose is kept if no axis is out by more than this much of its length.
const SHEAR: f32 = 1e-3;
/// After so many in one frame, despawns leave the boxes around their neighbours a little too large.
const FEW_DESPAWNS: usize = 1024;

/// # Editing
///
/// # Errors
///
/// Each fails for a stale handle, and some for more reasons, which they name. The scene is then as it was.
#[allow(clippy::missing_errors_doc, reason = "they share one section")]
impl Scene {
    /// Adds a node, and returns its handle.
    ///
    /// It fails if a child has a position in `f64`, the mesh number is too high, or the scene is full.
    #[doc(alias = "Instantiate", alias = "insert")]
    #[cfg_attr(not(precompiled), inline)]
    pub fn spawn(&mut self, node: Node) -> Result<NodeId, SceneError> {
        self.check_node(&node, false)?;
        self.check_room(1)?;
        let id = NodeId { index: self.table.lowest_free(), generation: self.generation };
        self.generation = id.generation.checked_add(1).unwrap_or(NonZeroU32::MIN);
        self.insert(id, &node);
        Ok(id)
    }

    /// Spawns a node for each of `hierarchy`'s, such as for a model or a prefab, and returns their
    /// handles by their indices there. `node` describes each. The hierarchy gives the parents, and
    /// its roots keep those that `node` names.
    ///
    /// It fails as [`spawn`](Self::spawn) does, and then adds none.
    #[doc(alias = "prefab")]
    pub fn spawn_hierarchy(
        &mut self,
        hierarchy: &Hierarchy,
        node: impl FnMut(usize) -> Node,
    ) -> Result<Vec<NodeId>, SceneError> {
        self.check_room(hierarchy.len())?;
        let nodes = Vec::from_iter((0..hierarchy.len()).map(node));
        for (index, node) in nodes.iter().enumerate() {
            self.check_node(node, hierarchy.parent(index).is_some())?;
        }
        let mut ids = alloc::vec![None; nodes.len()];
        for index in hierarchy.depth_first().iter().map(|&index| index as usize) {
            let parent = hierarchy.parent(index).map_or(nodes[index].parent, |parent| ids[parent]);
            ids[index] = Some(self.spawn(nodes[index].with_parent(parent))?);
        }
        Ok(ids.into_iter().flatten().collect())
    }

    /// Removes a node and its descendants, and returns how many they were.
    #[doc(alias = "Destroy", alias = "remove")]
    #[cfg_attr(not(precompiled), inline)]
    pub fn despawn(&mut self, node: NodeId) -> Result<usize, SceneError> {
        self.table.find(node)?;
        self.table.detach(node.index);
        let (mut next, before) = (Some(node.index), self.len());
        while let Some(node) = next {
            let entry = self.table[node];
            next = entry.first_child();
            if next.is_none() {
                next = entry.parent();
                self.table.detach(node);
                self.table.remove(node);
                self.pages.unseat(entry.slot(), self.upkeep.ledger.despawned < FEW_DESPAWNS);
            }
        }
        self.upkeep.ledger.is_edited = true;
        self.upkeep.ledger.despawned += before - self.len();
        Ok(before - self.len())
    }

    /// [`despawn`](Self::despawn) for many nodes, which may repeat or descend from each other.
    pub fn despawn_all(&mut self, nodes: impl NodeIds) -> Result<usize, SceneError> {
        let nodes = nodes.into_iter();
        self.check_each(nodes.clone())?;
        let before = self.len();
        in_blocks(nodes, |block| {
            for entry in block.iter().filter_map(|&node| self.table.find(node).ok()) {
                let page = &self.pages[entry.slot().page()];
                prefetch(&page.groups);
                prefetch(&page.seats);
                prefetch(&page.wear);
                entry.first_child().inspect(|&child| prefetch(&self.table[child]));
            }
            block.iter().for_each(|&node| _ = self.despawn(node));
            Ok(())
        })?;
        Ok(before - self.len())
    }

    /// Gives a node a new parent, or none. It keeps its local transform, so it moves to the same
    /// place beside the new parent as it had beside the old. For a root, that is its position in `f64`,
    /// so the origin makes no difference. It fails for a cycle.
    #[doc(alias = "SetParent", alias = "reparent")]
    #[cfg_attr(not(precompiled), inline)]
    pub fn set_parent(&mut self, node: NodeId, parent: Option<NodeId>) -> Result<(), SceneError> {
        if self.is_new_parent(node, parent)? {
            let local = self.local(node)?;
            let position = self.table[node.index].position().unwrap_or(local.translation.into());
            self.relink(node, parent, local, position);
        }
        Ok(())
    }

    /// Gives a node a new parent, or none, and the local transform that leaves it where it is.
    ///
    /// It fails for a cycle, and if no [`Transform`] keeps the pose: the new parent is flat, or an
    /// uneven scale above the node, old or new, lies across its axes.
    #[doc(alias = "worldPositionStays")]
    #[cfg_attr(not(precompiled), inline)]
    pub fn set_parent_keeping_pose(
        &mut self,
        node: NodeId,
        parent: Option<NodeId>,
    ) -> Result<(), SceneError> {
        if !self.is_new_parent(node, parent)? {
            return Ok(());
        }
        let (mut position, mut exact) = self.exact_pose(node.index);
        if let Some(parent) = parent {
            let (start, frame) = self.exact_pose(parent.index);
            frame
                .try_inverse()
                .filter(|_| start.is_finite())
                .ok_or(SceneError::NoInverse(parent))?;
            exact.translation = position.relative_to(start);
            exact = Affine3::change_of_basis(&exact, &frame);
            position = exact.translation.into();
        }
        let local = Transform::from_affine3(exact);
        let axes = |map: Affine3| [map.matrix3.x_axis, map.matrix3.y_axis, map.matrix3.z_axis];
        let mut pairs = axes(exact).into_iter().zip(axes(local.to_affine3()));
        if pairs.any(|(exact, kept)| exact.distance(kept) > SHEAR * exact.length()) {
            return Err(SceneError::Shear(node));
        }
        self.relink(node, parent, local, position);
        Ok(())
    }

    /// Hides a node and its descendants from views and queries, or stops hiding them. Those that are
    /// hidden themselves stay so.
    #[doc(alias = "SetActive", alias = "visibility")]
    #[cfg_attr(not(precompiled), inline)]
    pub fn set_hidden(&mut self, node: NodeId, is_hidden: bool) -> Result<(), SceneError> {
        self.table.find(node)?;
        self.table[node.index].set_hidden(is_hidden);
        self.spread_hiding(node.index);
        Ok(())
    }

    /// Gives a node a box in its own space.
    #[inline]
    pub fn set_bounds(&mut self, node: NodeId, bounds: Aabb) -> Result<(), SceneError> {
        let slot = self.find_to_edit(node)?;
        self.put_bounds(slot, bounds);
        Ok(())
    }

    /// [`set_bounds`](Self::set_bounds) for many nodes, such as for posed characters.
    ///
    /// # Panics
    ///
    /// Before it changes anything, if the lengths differ.
    #[track_caller]
    pub fn set_bounds_of_each(
        &mut self,
        nodes: impl NodeIds,
        bounds: impl Input<Aabb>,
    ) -> Result<(), SceneError> {
        self.edit_each(
            "Scene::set_bounds_of_each",
            nodes,
            bounds.view(),
            |scene, _, slot, bounds| {
                scene.put_bounds(slot, bounds);
            },
        )
    }

    /// Gives a node a mesh to draw, or none. It fails if the number is too high.
    #[inline]
    pub fn set_mesh(&mut self, node: NodeId, mesh: Option<u32>) -> Result<(), SceneError> {
        let slot = self.table.find(node)?.slot();
        check_mesh(mesh)?;
        self.pages.group_mut(slot).meshes[slot.lane()] = mesh.unwrap_or(NO_MESH);
        Ok(())
    }

    /// Puts a node in just these layers.
    #[inline]
    pub fn set_layers(&mut self, node: NodeId, layers: impl Into<Flags>) -> Result<(), SceneError> {
        let (slot, layers) = (self.table.find(node)?.slot(), layers.into().to_bits());
        self.pages.group_mut(slot).layers[slot.lane()] = layers;
        self.pages.edit(slot.page()).add_layers(layers);
        self.upkeep.ledger.is_edited = true;
        Ok(())
    }

    /// Gives a node a number of your own.
    #[inline]
    pub fn set_user(&mut self, node: NodeId, user: u64) -> Result<(), SceneError> {
        let slot = self.table.find(node)?.slot();
        self.pages.group_mut(slot).users[slot.lane()] = user;
        Ok(())
    }

    #[inline]
    fn put_bounds(&mut self, slot: Slot, bounds: Aabb) {
        self.pages.group_mut(slot).local_boxes.set_lane(slot.lane(), bounds);
        self.pages.edit(slot.page()).stale |= groups_of(slot.bit()) as u8;
    }

    /// Checks a new node. If it `is_adopted`, another parent will take the place of its own.
    #[inline]
    pub(super) fn check_node(&self, node: &Node, is_adopted: bool) -> Result<(), SceneError> {
        node.parent.filter(|_| !is_adopted).map(|parent| self.table.find(parent)).transpose()?;
        if node.position.is_some() && (is_adopted || node.parent.is_some()) {
            return Err(SceneError::NotARoot);
        }
        check_mesh(node.mesh)
    }

    #[inline]
    fn check_room(&self, count: usize) -> Result<(), SceneError> {
        if count > Self::MAX_NODES - self.len() { Err(SceneError::TooManyNodes) } else { Ok(()) }
    }

    /// Adds a node that has been checked, at an index that is free.
    #[inline]
    pub(super) fn insert(&mut self, id: NodeId, node: &Node) {
        let (mut entry, mut local) = (Entry::new(id.generation), node.local);
        if node.parent.is_none() {
            let position = match (node.position, node.as_read.0) {
                (Some(position), Some(read)) => self.edited(position, read, local.translation),
                (Some(position), None) => position,
                (None, _) => self.absolute(local.translation),
            };
            entry.set_position(position);
            local.translation = position.relative_to(self.origin);
        }
        let parent = node.parent.map(|parent| self.table[parent.index].slot());
        let record = Record {
            local,
            world: Affine3::IDENTITY,
            local_box: node.bounds,
            mesh: node.mesh.unwrap_or(NO_MESH),
            index: id.index,
            layers: node.layers.to_bits(),
            user: node.user,
            is_shown: !node.is_hidden && self.shows_under(parent),
            has_moved: true,
        };
        entry.set_slot(self.pages.admit(&record, parent));
        entry.set_hidden(node.is_hidden);
        self.table.insert(id.index, entry);
        if let Some(parent) = node.parent {
            self.table.attach(id.index, parent.index);
        }
        self.upkeep.ledger.is_edited = true;
        self.upkeep.ledger.spawned += 1;
    }

    #[inline]
    fn is_new_parent(&self, node: NodeId, parent: Option<NodeId>) -> Result<bool, SceneError> {
        let is_new = self.parent(node)? != parent;
        if let (Some(parent), true) = (parent, is_new) {
            self.table.find(parent)?;
            // A climb that is to meet `node` takes no more steps than its subtree has nodes.
            let mut climb = self.table.lineage(parent.index).zip(self.table.subtree(node.index));
            if climb.any(|(ancestor, _)| ancestor == node.index) {
                return Err(SceneError::Cycle(node));
            }
        }
        Ok(is_new)
    }

    /// `position` stands for the translation of `local`.
    #[inline]
    fn relink(
        &mut self,
        NodeId { index, .. }: NodeId,
        parent: Option<NodeId>,
        local: Transform,
        position: DVec3,
    ) {
        let slot = self.table[index].slot();
        self.table.detach(index);
        *self.local_mut(slot) = local.with_translation(position.as_vec3());
        match parent {
            Some(parent) => self.table.attach(index, parent.index),
            None => self.put_root(index, slot, position),
        }
        self.pages.tie(slot, self.table.parent_slot(index));
        self.spread_hiding(index);
        self.upkeep.ledger.moves += 1;
        self.upkeep.ledger.is_edited = true;
    }

    #[inline]
    fn shows_under(&self, parent: Option<Slot>) -> bool {
        parent.is_none_or(|parent| self.pages.is_shown(parent))
    }

    /// Works out whether `top` is shown, and its descendants as far as that changes them.
    #[inline]
    fn spread_hiding(&mut self, top: u32) {
        let mut next = Some(top);
        while let Some(node) = next {
            let entry = self.table[node];
            let is_shown = !entry.is_hidden() && self.shows_under(self.table.parent_slot(node));
            let changes = is_shown != self.pages.is_shown(entry.slot());
            if changes {
                self.pages[entry.slot().page()].seats.shown ^= entry.slot().bit();
            }
            next = entry.first_child().filter(|_| changes).or_else(|| self.table.after(node, top));
        }
    }
}

#[inline]
fn check_mesh(mesh: Option<u32>) -> Result<(), SceneError> {
    mesh.filter(|&mesh| mesh > Scene::MAX_MESH)
        .map_or(Ok(()), |it| Err(SceneError::MeshOutOfRange(it)))
}
