//! Collision queries on triangle meshes.
//!
//! A mesh is a tree whose leaves hold eight triangles each (`nodes.rs`, `build.rs`). Every query goes
//! the same way (`search.rs`): the lanes rule out boxes and then triangles (`probes.rs`), and what is
//! left gets the single-value test (`touches.rs`). So the tree's shape changes no result.

mod batches;
mod build;
mod error;
mod escape;
mod hit;
mod level;
mod nodes;
mod placement;
mod planes;
mod probes;
mod queries;
mod search;
mod touches;
mod tri_mesh;
mod view;

pub use batches::LevelBatches;
pub use error::MeshError;
pub(crate) use error::{check_triangles, check_vertices};
pub(super) use escape::escape;
pub(super) use hit::Touch;
pub use hit::{Hit, Side};
pub use level::{Level, Vicinity, Visit};
pub(super) use planes::Planes;
pub(crate) use probes::{Around, Beam, BoxProbe};
pub(super) use touches::{contacts, first_on_ray, first_touch};
pub use tri_mesh::TriMesh;
pub use view::{MeshScope, MeshView, Viewed};
