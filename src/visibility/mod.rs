//! Cameras, frusta, cones and levels of detail: deciding what is seen.
//!
//! The tests write a [`Mask`](crate::Mask). Culling keeps whatever may be visible, and so keeps an
//! entity that has NaN. To cull without visiting every entity, see [`AabbTree`](crate::AabbTree).
//! To cull what is behind walls, see [`occlusion`].
//!
//! | to | passes |
//! |---|---|
//! | cull against one view | [`points_in_frustum`](crate::Kernels::points_in_frustum), [`spheres_in_frustum`](crate::Kernels::spheres_in_frustum), [`aabbs_in_frustum`](crate::Kernels::aabbs_in_frustum), [`local_aabbs_in_frustum`](crate::Kernels::local_aabbs_in_frustum) |
//! | cull against several views | [`points_in_frusta`](crate::Kernels::points_in_frusta), [`spheres_in_frusta`](crate::Kernels::spheres_in_frusta), [`aabbs_in_frusta`](crate::Kernels::aabbs_in_frusta), [`local_aabbs_in_frusta`](crate::Kernels::local_aabbs_in_frusta) |
//! | find what an observer or a spot light reaches | [`points_in_cone`](crate::Kernels::points_in_cone), [`spheres_in_cone`](crate::Kernels::spheres_in_cone), [`points_in_flat_cone`](crate::Kernels::points_in_flat_cone) |
//! | do so for several | [`points_in_cones`](crate::Kernels::points_in_cones), [`spheres_in_cones`](crate::Kernels::spheres_in_cones), [`points_in_flat_cones`](crate::Kernels::points_in_flat_cones) |
//! | find the observers that see one target | [`cones_containing`](crate::Kernels::cones_containing) |
//! | choose by distance | [`points_in_range`](crate::Kernels::points_in_range), [`levels_of_detail`](crate::Kernels::levels_of_detail), [`at_level`](crate::Kernels::at_level) |
//! | choose by layer | [`in_any_layer`](crate::Kernels::in_any_layer), [`in_all_layers`](crate::Kernels::in_all_layers) |
//! | find positions on the screen | [`world_to_screen`](crate::Kernels::world_to_screen) |

mod cone;
mod frustum;
mod layers;
mod lod;
pub mod occlusion;
mod regions;
mod screen;

pub use lod::InRange;
#[doc(no_inline)]
pub use occlusion::{Occluder, OcclusionBuffer};
pub use swathe_scalar::{
    Camera, CameraError, Cascade, Cone, ConeError, DepthRange, FlatCone, Frustum, FrustumError,
    LodBands, LodError, Sun, Viewport, YAxis,
};
