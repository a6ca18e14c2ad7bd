//! The tree of boxes. `nodes.rs` says what it is made of, and `upkeep.rs` how it stays quick.

mod box_tree;
mod build;
mod cluster;
mod divide;
mod edit;
mod nodes;
mod paged;
mod pairs;
mod place;
mod queries;
mod rays;
mod refit;
mod scope;
mod shape;
mod upkeep;
mod visitors;

pub use box_tree::{Aabb2Tree, AabbTree, BoxTree};
pub use scope::{Candidate, Narrowed, TreeScope};
pub use shape::TreeBox;
