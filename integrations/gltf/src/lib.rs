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
//! Materials, textures, cameras and scenes are not read, so no flaw in them stops a file from loading.

#![forbid(unsafe_code)]

mod accessor;
mod checked;
mod clips;
mod document;
mod error;
mod file;
mod meshes;
mod model;
mod nodes;

pub use error::Error;
pub use model::{Animation, Model, Primitive};
