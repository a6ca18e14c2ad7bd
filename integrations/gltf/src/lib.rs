//! Loads what moves in a glTF file as [swathe]'s types: the skeleton, the clips and the skinned meshes.
//!
//! ```no_run
//! use swathe::{Affine3, Animator, Kernels, PoseLayer, PoseOutput, Skinned, Vec3};
//!
//! let fox = swathe_gltf::Model::open("fox.glb")?;
//! let (walk, body) = (fox.clip("Walk").expect("the fox can walk"), &fox.primitives[0]);
//!
//! let kernels = Kernels::detect();
//! let mut palette = vec![Affine3::IDENTITY; body.skin.len()];
//! let outputs = [PoseOutput::palettes(&body.skin, &mut palette)];
//! Animator::new(kernels).pose(&fox.skeleton, &[PoseLayer::new(walk, 0.25)], outputs);
//!
//! let mut positions = vec![Vec3::ZERO; body.mesh.len()];
//! kernels.skin(&body.mesh, &palette, &body.morph_weights, Skinned::new(&mut positions));
//! # Ok::<(), swathe_gltf::Error>(())
//! ```
//!
//! A [`Loader`] chooses another scene, another limit on memory, or another source of buffers.
//! Materials, textures and cameras are not read, so no flaw in them stops a file from loading.

#![forbid(unsafe_code)]
// Some of a document is read only by a decoder.
#![cfg_attr(not(all(feature = "draco", feature = "meshopt")), allow(dead_code))]

mod accessor;
mod bounds;
mod budget;
mod clips;
mod collision;
mod container;
mod curve;
mod document;
mod draco;
mod error;
mod extensions;
mod file;
mod json;
mod loader;
mod meshes;
mod meshopt;
mod model;
mod nodes;
mod scenes;
mod vertices;

pub use error::Error;
pub use loader::Loader;
pub use model::{Animation, Model, Primitive};
pub use scenes::Scene;
