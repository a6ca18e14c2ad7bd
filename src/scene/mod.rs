//! Scenes, transform hierarchies, world bounds and large worlds.
//!
//! A [`Scene`] keeps nodes with their transforms and boxes, answers queries, and makes draw lists.
//!
//! The rest is for those who keep their own arrays. A [`Forest`] knows which node is whose parent, and works out world transforms in your own arrays. A
//! [`Hierarchy`] is its fixed form, for a tree that never changes.
//!
//! | to | passes |
//! |---|---|
//! | place the nodes of a [`Hierarchy`] | [`propagate`](crate::Kernels::propagate), [`propagate_changed`](crate::Kernels::propagate_changed) |
//! | get world bounds | [`transform_aabbs`](crate::Kernels::transform_aabbs), [`transform_spheres`](crate::Kernels::transform_spheres) |
//! | move `f64` positions | [`advance_positions`](crate::Kernels::advance_positions), [`advance_positions_among`](crate::Kernels::advance_positions_among), [`relative_positions`](crate::Kernels::relative_positions) |
//! | move the origin of an `f32` world | [`shift_origin`](crate::Kernels::shift_origin) |

mod error;
mod forest;
mod graph;
mod hierarchy;
mod links;
mod origin;
mod positions;
mod propagation;
mod world_bounds;

pub use error::HierarchyError;
pub use forest::Forest;
pub use graph::{
    Draw, DrawLists, DrawView, Drawn, InstanceBuffer, MeshScene, Node, NodeFilter, NodeHit, NodeId,
    NodeIds, NodeRef, Scene, SceneError, SceneQuery,
};
pub use hierarchy::Hierarchy;
pub use origin::Placed;
pub use positions::Position;
pub use propagation::Locals;
pub use swathe_scalar::DVec3;
