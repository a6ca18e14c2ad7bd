//! Handles, and the description of a node.

use core::borrow::Borrow;
use core::fmt;
use core::num::NonZeroU32;

use crate::{Aabb, DVec3, Flags, Transform, Vec3};

/// The handle of a node in a [`Scene`](crate::Scene).
///
/// A despawned node's index is handed out again, but with another generation, so the old handle
/// stays stale. Generations repeat only after 2<sup>32</sup> spawns. Handles sort by their indices.
///
/// A handle belongs to one scene and its copies. A rollback takes back the handles of later spawns,
/// and gives them out again, so that a replay gets the same ones.
#[doc(alias = "handle", alias = "Entity")]
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct NodeId {
    pub(super) index: u32,
    pub(super) generation: NonZeroU32,
}

impl NodeId {
    /// Returns a handle that has yet to get its generation.
    #[inline(always)]
    pub(super) fn unnamed(index: u32) -> Self {
        Self { index, generation: NonZeroU32::MIN }
    }

    /// Returns a number that no other living node has, for arrays of your own. A new node gets the
    /// lowest that is free.
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        self.index as usize
    }

    /// Returns the handle as one number, which is not zero, such as for a script or a packet.
    #[inline]
    #[must_use]
    pub const fn to_bits(self) -> u64 {
        (self.generation.get() as u64) << 32 | self.index as u64
    }

    /// Undoes [`to_bits`](Self::to_bits), or returns `None` for a number that it never gives.
    #[inline]
    #[must_use]
    pub fn from_bits(bits: u64) -> Option<Self> {
        Some(Self { index: bits as u32, generation: NonZeroU32::new((bits >> 32) as u32)? })
    }
}

impl fmt::Debug for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.index, self.generation)
    }
}

/// The nodes of an edit in bulk: a slice of handles, or any iterator of them that can be cloned.
pub trait NodeIds: IntoIterator<Item: Borrow<NodeId>, IntoIter: Clone> {}

impl<I: IntoIterator<Item: Borrow<NodeId>, IntoIter: Clone>> NodeIds for I {}

/// What a node is made of, for [`Scene::spawn`](crate::Scene::spawn) and from
/// [`Scene::get`](crate::Scene::get).
#[doc(alias = "GameObject")]
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// It is `None` for a root.
    pub parent: Option<NodeId>,
    /// The transform from the node's space to its parent's, or for a root to the world.
    pub local: Transform,
    /// A root's position in `f64`, which stands in for the translation of `local`. If you edit that
    /// translation in what [`Scene::get`](crate::Scene::get) returned, the axes that you change follow your edit.
    pub position: Option<DVec3>,
    /// The box in the node's own space. No view or query finds a node whose box is empty. Every view
    /// draws one whose box is infinite, such as the sky's.
    pub bounds: Aabb,
    /// What to draw: any number that tells draws apart, such as one for each mesh and material. A
    /// node with none, such as a trigger, is found only by queries.
    #[doc(alias = "material")]
    pub mesh: Option<u32>,
    /// The layers that views and queries can choose it by.
    pub layers: Flags,
    /// A number of your own, such as the bits of an entity.
    pub user: u64,
    /// Whether it hides itself and its descendants from views and queries.
    pub is_hidden: bool,
    pub(super) as_read: AsRead,
}

/// The translation that a node had when a scene described it. It is no part of what nodes are compared by.
#[derive(Clone, Copy, Debug)]
pub(super) struct AsRead(pub(super) Option<Vec3>);

impl PartialEq for AsRead {
    #[inline]
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Node {
    /// Describes a root with no box and no mesh, in all layers.
    #[inline]
    #[must_use]
    pub const fn new(local: Transform) -> Self {
        Self {
            parent: None,
            local,
            position: None,
            bounds: Aabb::EMPTY,
            mesh: None,
            layers: Flags::ALL,
            user: 0,
            is_hidden: false,
            as_read: AsRead(None),
        }
    }

    /// Returns it with a parent, or with none.
    #[inline]
    #[must_use]
    pub fn with_parent(self, parent: impl Into<Option<NodeId>>) -> Self {
        Self { parent: parent.into(), ..self }
    }

    /// Returns it with a position in `f64`, which only a root can have.
    #[inline]
    #[must_use]
    pub const fn with_position(self, position: DVec3) -> Self {
        Self { position: Some(position), as_read: AsRead(None), ..self }
    }

    /// Returns it with a box in its own space.
    #[inline]
    #[must_use]
    pub const fn with_bounds(self, bounds: Aabb) -> Self {
        Self { bounds, ..self }
    }

    /// Returns it with a mesh to draw, and the box around that.
    #[inline]
    #[must_use]
    pub const fn with_mesh(self, mesh: u32, bounds: Aabb) -> Self {
        Self { mesh: Some(mesh), bounds, ..self }
    }

    /// Returns it in just these layers.
    #[inline]
    #[must_use]
    pub fn with_layers(self, layers: impl Into<Flags>) -> Self {
        Self { layers: layers.into(), ..self }
    }

    /// Returns it with a number of your own.
    #[inline]
    #[must_use]
    pub const fn with_user(self, user: u64) -> Self {
        Self { user, ..self }
    }

    /// Returns it hidden, or not.
    #[inline]
    #[must_use]
    pub const fn with_hidden(self, is_hidden: bool) -> Self {
        Self { is_hidden, ..self }
    }
}

impl Default for Node {
    #[inline]
    fn default() -> Self {
        Self::new(Transform::IDENTITY)
    }
}
