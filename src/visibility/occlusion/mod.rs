//! Occlusion culling: finding what is hidden behind walls, without ever hiding what is visible.
//!
//! An [`Occluder`] is a mesh that is prepared once. In each frame an [`OcclusionBuffer`] draws some for
//! a camera, and then tests boxes and spheres. The result is the same on every backend, and with any
//! number of threads.
//!
//! # Why nothing visible is hidden
//!
//! A rasteriser that samples the middle of each pixel closes every slit that is thinner than one. This
//! one writes a pixel only if occluders cover all of its square, and writes a distance that they do not
//! exceed anywhere in it. A shape is hidden only if it is farther than that in every pixel that it may
//! touch. Nothing is sampled, so the answer holds at any resolution of the screen.
//!
//! **Coverage.** Few pixels lie wholly inside one triangle, so a mesh is drawn in *chunks* of a few
//! hundred. Take the triangles of a chunk that face the eye, and drop the edges that two of them share.
//! What remains is their *outline*. The number of times that it winds round a point is the number of
//! those triangles over the point. Each edge is given the least share of that number that it can have
//! anywhere in a pixel, so a pixel whose shares add up to one or more is wholly covered. A triangle
//! that rounding wrongly takes to face the eye counts as minus one, and one that is wrongly left out
//! counts as nothing, so neither can cover a pixel.
//!
//! **Depth.** In each tile of 8 by 4 pixels, a chunk has the farthest distance of any of those triangles
//! that may touch the tile. Whichever of them covers a point is no farther than that.
//!
//! **Clipping.** What the near plane cuts off is not rendered, so it hides nothing, and the cut joins
//! the outline. A box that reaches the plane of the eye is kept if it is in view at all.
//!
//! **What is left out.** Leaving out a triangle can only hide less. So a chunk is skipped if its
//! triangles are so small on the screen that it would cost much and hide little.
//!
//! # The margins for rounding
//!
//! | what | is moved by | which covers |
//! |---|---|---|
//! | an edge of an outline | 1/32 of a pixel, inwards | up to 1/64 from projecting, and the rest from painting |
//! | an occluder's distance | `1e-4` of itself, away | dividing by a rounded distance, which is out by at most `6.2e-5` |
//! | the plane of a triangle | 1/32 of a pixel, down its slope | the same movement of its corners |
//! | each projected coordinate of a shape | `2e-6` of its terms, outwards | twelve roundings, or `7.2e-7` |
//! | the same, far from the origin | two units in the last place of the shape's coordinates | a box that was rounded into its own mesh |
//! | the near and the far plane | `5e-7` in depth, so that more is visible | the renderer's rounding of depth |
//!
//! The first margin is not assumed. An occluder's matrix is combined with the view's in `f64`, relative
//! to the eye, and each chunk works out a bound on the rounding of its vertices. Where that exceeds 1/64
//! of a pixel, as for a huge triangle that passes close by, the triangle is projected in `f64`. Where
//! even that would not do, it is left out. An object never hides itself, since its box is moved towards
//! the eye and its surface away.

mod buffer;
mod depths;
mod draw;
mod error;
mod lens;
mod mesh;
mod projection;
mod queries;

pub use buffer::OcclusionBuffer;
pub use error::BufferSizeError;
pub use mesh::Occluder;
pub use projection::Viewpoint;
