//! From local transforms to world transforms, for a [`Hierarchy`](crate::Hierarchy) and a
//! [`Forest`](crate::Forest) alike.
//!
//! Each of those knows which nodes are to be worked out, and an order that has parents first. It
//! feeds them to [`Steps`], which works on a block of up to 64 at a time: it stages the block's
//! local transforms as matrices, a node in each lane, and then multiplies each by its parent's result.

mod block;
mod locals;
mod multiply;
mod stage;
mod steps;

pub(super) use locals::LocalViews;
pub use locals::Locals;
pub(super) use steps::Steps;

/// The parent of a root, and the end of any list of nodes.
pub(super) const NONE: u32 = u32::MAX;
