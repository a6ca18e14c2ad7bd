//! From local transforms to world transforms, for a [`Hierarchy`](crate::Hierarchy) and a
//! [`Forest`](crate::Forest) alike.
//!
//! A pass marks the nodes to work out, and a [`sweep`] puts them in an order that has parents first.
//! [`steps`] gathers them into blocks of up to 64. It [`stage`]s a block's local transforms as matrices,
//! a node in each lane, and then has [`multiply`] take the product of each with its parent's result.

mod block;
mod locals;
mod multiply;
mod parts;
mod passes;
mod stage;
mod steps;
mod sweep;

pub(super) use locals::LocalViews;
pub use locals::Locals;
pub(super) use parts::Parts;
