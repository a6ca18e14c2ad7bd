//! What a scene says of one node, whether or not it has been updated.

use alloc::vec;
use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::node::AsRead;
use super::page::NO_MESH;
use super::{Node, NodeId, Scene, SceneError};
use crate::{Aabb, Affine3, DVec3, Flags, Transform, Vec3};

/// # Reading
///
/// These see every edit at once, with no update.
///
/// # Errors
///
/// Each that returns a `Result` fails only for a stale handle.
#[allow(clippy::missing_errors_doc, reason = "they share one section")]
impl Scene {
    /// Returns the number of nodes.
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.table.len
    }

    /// Returns whether there are no nodes.
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Returns whether the handle's node is in the scene.
    #[inline]
    #[must_use]
    pub fn contains(&self, node: NodeId) -> bool {
        self.table.find(node).is_ok()
    }

    /// Returns the handle of the node that has this [`index`](NodeId::index), if one has.
    #[inline]
    #[must_use]
    pub fn node_at(&self, index: usize) -> Option<NodeId> {
        self.table.get(index).map(|_| self.table.id(index as u32))
    }

    /// Iterates over all the nodes, in rising order.
    #[inline]
    pub fn nodes(&self) -> impl Iterator<Item = NodeId> + Clone {
        self.table.indices().map(|index| self.table.id(index))
    }

    /// Returns what a node is made of. Spawning that makes a copy, without its children.
    #[inline]
    pub fn get(&self, node: NodeId) -> Result<Node, SceneError> {
        let entry = self.table.find(node)?;
        let record = self.pages[entry.slot().page()].get(entry.slot().seat());
        Ok(Node {
            parent: entry.parent().map(|parent| self.table.id(parent)),
            local: record.local,
            position: entry.position(),
            bounds: record.local_box,
            mesh: (record.mesh != NO_MESH).then_some(record.mesh),
            layers: Flags::from_bits(record.layers),
            user: record.user,
            is_hidden: entry.is_hidden(),
            as_read: AsRead(Some(record.local.translation)),
        })
    }

    /// Returns a node's local transform.
    #[inline]
    pub fn local(&self, node: NodeId) -> Result<Transform, SceneError> {
        self.table.find(node).map(|_| *self.local_of(node.index))
    }

    /// Returns a node's world transform. Between an edit and the next update, that takes time for
    /// the node's depth.
    #[doc(alias = "localToWorldMatrix", alias = "GlobalTransform")]
    #[cfg_attr(not(precompiled), inline)]
    pub fn world(&self, node: NodeId) -> Result<Affine3, SceneError> {
        let slot = self.table.find(node)?.slot();
        Ok(match self.upkeep.ledger.is_edited {
            false => self.pages.group(slot).world[slot.lane()],
            true => self.carry(None, node.index, self.table.lineage(node.index).count()),
        })
    }

    /// Returns a node's box in the world, as [`world`](Self::world) places it.
    #[inline]
    pub fn world_bounds(&self, node: NodeId) -> Result<Aabb, SceneError> {
        let slot = self.table.find(node)?.slot();
        Ok(self.world(node)?.transform_aabb(self.pages.group(slot).local_boxes.lane(slot.lane())))
    }

    /// Returns where a node is in `f64`: exactly for a root, and for a child the origin plus the
    /// translation of its world transform.
    #[inline]
    pub fn position(&self, node: NodeId) -> Result<DVec3, SceneError> {
        match self.table.find(node)?.position() {
            Some(position) => Ok(position),
            None => Ok(self.origin + self.world(node)?.translation),
        }
    }

    /// Returns whether neither the node nor any of its ancestors is hidden.
    #[doc(alias = "activeInHierarchy")]
    #[inline]
    pub fn is_shown(&self, node: NodeId) -> Result<bool, SceneError> {
        self.table.find(node).map(|entry| self.pages.is_shown(entry.slot()))
    }

    /// Returns a node's parent, or `None` for a root.
    #[inline]
    pub fn parent(&self, node: NodeId) -> Result<Option<NodeId>, SceneError> {
        Ok(self.table.find(node)?.parent().map(|parent| self.table.id(parent)))
    }

    /// Lists a node's children, in rising order.
    #[inline]
    pub fn children(&self, node: NodeId) -> Result<Vec<NodeId>, SceneError> {
        self.table.find(node)?;
        let mut children =
            Vec::from_iter(self.table.children(node.index).map(|it| self.table.id(it)));
        children.sort_unstable();
        Ok(children)
    }

    /// Lists a node and then its descendants, depth first, with siblings in rising order.
    #[doc(alias = "descendants", alias = "GetComponentsInChildren")]
    #[inline]
    pub fn subtree(&self, node: NodeId) -> Result<Vec<NodeId>, SceneError> {
        self.table.find(node)?;
        let (mut found, mut waiting) = (Vec::new(), vec![node.index]);
        while let Some(node) = waiting.pop() {
            found.push(self.table.id(node));
            let older = waiting.len();
            waiting.extend(self.table.children(node));
            waiting[older..].sort_unstable_by(|a, b| b.cmp(a));
        }
        Ok(found)
    }

    /// Returns a node's position, and the rest of its world transform. Unlike [`world`](Self::world), it
    /// is as precise wherever the origin is.
    #[inline]
    pub(super) fn exact_pose(&self, node: u32) -> (DVec3, Affine3) {
        let (depth, root) = self.table.lineage(node).enumerate().last().expect("it has the node");
        let mut map = self.local_of(root).with_translation(Vec3::ZERO).to_affine3();
        if depth > 0 {
            map = self.carry(Some(map), node, depth);
        }
        let position = self.table[root].position().expect("a root has one") + map.translation;
        (position, Affine3::from_mat3(map.matrix3))
    }

    #[inline]
    fn local_of(&self, node: u32) -> &Transform {
        let slot = self.table[node].slot();
        &self.pages.group(slot).locals[slot.lane()]
    }

    /// Multiplies `above` by the local transforms of a line of `count` nodes that ends with `node`.
    /// The links lead up and the products go down, so a long line is taken in halves.
    #[inline]
    fn carry(&self, above: Option<Affine3>, node: u32, count: usize) -> Affine3 {
        const SHORT: usize = 128;
        let mut line = self.table.lineage(node);
        if count > SHORT {
            let middle = line.nth(count / 2).expect("the line is that long");
            return self.carry(Some(self.carry(above, middle, count - count / 2)), node, count / 2);
        }
        let line: ArrayVec<u32, SHORT> = line.take(count).collect();
        let locals = line.iter().rev().map(|&node| self.local_of(node).to_affine3());
        above
            .into_iter()
            .chain(locals)
            .reduce(|parent, local| parent * local)
            .expect("it has a node")
    }
}
