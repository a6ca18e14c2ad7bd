//! Why parent indices do not make trees.

use core::fmt;

/// Why parent indices do not make a [`Hierarchy`](crate::Hierarchy), or a
/// [`Forest`](crate::Forest) refuses an edit.
///
/// ```
/// let error = swathe::Hierarchy::new([None, Some(2), Some(1)]).unwrap_err();
/// assert_eq!(error.to_string(), "node 1 is its own ancestor");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HierarchyError {
    /// A node's parent is not one of the nodes.
    #[non_exhaustive]
    ParentOutOfRange {
        /// The first such node.
        node: usize,
        /// The parent that it names.
        parent: usize,
        /// The number of nodes.
        len: usize,
    },
    /// A node is its own ancestor, or an edit would make it so.
    #[non_exhaustive]
    Cycle {
        /// A node on the cycle itself, not one that merely descends from it.
        node: usize,
    },
    /// The nodes cannot be counted in 32 bits.
    TooManyNodes,
    /// An edit names an index that is free, or was never handed out.
    #[non_exhaustive]
    NoSuchNode {
        /// The index.
        node: usize,
    },
    /// No local transform can keep a node's pose, since its new parent is flat or not finite.
    #[non_exhaustive]
    NoInverse {
        /// The new parent.
        node: usize,
    },
}

impl fmt::Display for HierarchyError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ParentOutOfRange { node, parent, len } => {
                write!(f, "node {node} has the parent {parent}, but the last node is {}", len - 1)
            }
            Self::Cycle { node } => write!(f, "node {node} is its own ancestor"),
            Self::TooManyNodes => write!(f, "a hierarchy holds at most {} nodes", u32::MAX),
            Self::NoSuchNode { node } => write!(f, "there is no node {node}"),
            Self::NoInverse { node } => {
                write!(f, "the world transform of node {node} has no inverse")
            }
        }
    }
}

impl core::error::Error for HierarchyError {}
