//! The tree of boxes. `nodes.rs` says what it is made of, and `upkeep.rs` how it stays quick.
//!
//! Edits go down through `edit`, `upkeep`, `refit` and `place`, `build`, `cluster` and `nodes`, and
//! queries through `queries` and `rays`, `scope` and `visitors`. No file uses one that uses it.

mod box_tree;
mod build;
mod cluster;
mod divide;
mod edit;
mod home;
mod level;
mod meshes;
mod nodes;
mod paged;
mod pairs;
mod place;
mod queries;
mod rays;
mod refit;
mod scope;
mod shape;
mod sweep;
mod tidy;
mod upkeep;
mod visitors;

pub use box_tree::{Aabb2Tree, AabbTree, BoxTree};
pub use meshes::MeshTree;
pub use scope::{Candidate, Narrowed, TreeScope};
pub use shape::TreeBox;
pub(super) use visitors::Filter;
