//! Why a scene refuses a call.

use core::fmt;

use super::{NodeId, Scene};

/// Why a [`Scene`] refuses a call, which then changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SceneError {
    /// The handle's node is not in the scene.
    Stale(NodeId),
    /// The node would become its own ancestor.
    Cycle(NodeId),
    /// A node with a parent was given a position in `f64`.
    NotARoot,
    /// No pose can be kept under this parent, since it is flat or not finite.
    NoInverse(NodeId),
    /// To keep its pose, this node would need shear, which a [`Transform`](crate::Transform) cannot hold.
    Shear(NodeId),
    /// A mesh number is past [`Scene::MAX_MESH`].
    MeshOutOfRange(u32),
    /// The scene would have more than [`Scene::MAX_NODES`] nodes.
    TooManyNodes,
    /// An origin is infinite or NaN.
    OriginNotFinite,
    /// A view has this many levels of detail, which is more than 256.
    TooManyLevels(usize),
    /// The instances do not fit in the buffer. Both numbers are in bytes.
    BufferTooSmall {
        /// What the instances take.
        needed: usize,
        /// What the buffer has.
        len: usize,
    },
}

impl fmt::Display for SceneError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stale(node) => write!(f, "the scene has no node {node:?}: the handle is stale"),
            Self::Cycle(node) => write!(f, "node {node:?} would become its own ancestor"),
            Self::NotARoot => f.write_str("only a root can have a position in f64"),
            Self::NoInverse(node) => {
                write!(f, "the world transform of node {node:?} has no inverse")
            }
            Self::Shear(node) => {
                write!(f, "node {node:?} cannot keep its pose: an uneven scale would shear it")
            }
            Self::MeshOutOfRange(mesh) => {
                write!(f, "the mesh number {mesh} is past the highest, {}", Scene::MAX_MESH)
            }
            Self::TooManyNodes => write!(f, "a scene holds at most {} nodes", Scene::MAX_NODES),
            Self::OriginNotFinite => f.write_str("the origin is not finite"),
            Self::TooManyLevels(levels) => {
                write!(f, "a view has {levels} levels of detail, but can have at most 256")
            }
            Self::BufferTooSmall { needed, len } => {
                write!(f, "the instances take {needed} bytes, but the buffer has {len}")
            }
        }
    }
}

impl core::error::Error for SceneError {}
