//! Game maths for thousands of entities at a time.
//!
//! A *pass* is a method of [`Kernels`] that does one thing to every entity, with the widest vector
//! instructions that the CPU has. Every backend gives the bits of the single-value function.
//!
//! ```
//! use swathe::{Cone, Kernels, Mask, Mat4, Quat, Vec3, Vec3Batch};
//!
//! let kernels = Kernels::detect();
//! let local: Vec3Batch = (0..1000).map(|i| Vec3::new(i as f32, 0.0, 0.0)).collect();
//!
//! let model = Mat4::from_quat(Quat::from_rotation_y(0.5));
//! let mut world = Vec3Batch::zeros(local.len());
//! kernels.transform_points(&model, &local, &mut world);
//!
//! let view = Cone::new(Vec3::ZERO, Vec3::X, 0.6, 99.5)?;
//! let mut seen = Mask::new(world.len());
//! kernels.points_in_cone(&view, &world, &mut seen);
//! assert_eq!(seen.count_ones(), 100);
//! # Ok::<(), swathe::ConeError>(())
//! ```
//!
//! A pass reads any [`Input`] and writes any [`Output`]: a [`Batch`], which is fastest, borrowed
//! [`Columns`], a plain slice, or a slice of packets such as [`Vec3x8`].

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod batch;
mod build_info;
mod checks;
mod driver;
mod element;
mod kernels;
mod mask;
mod passes;
mod view;

pub use batch::*;
pub use build_info::BuildInfo;
pub use element::Element;
pub use kernels::Kernels;
pub use mask::{Mask, Ones};
pub use passes::*;
pub use swathe_scalar::math;
pub use swathe_scalar::*;
/// The functions of [`math`] on every lane of a vector at once.
#[doc(inline)]
pub use swathe_simd::math as lane_math;
pub use swathe_simd::*;
pub use view::{Input, Output, Row, View, ViewMut};

// These stop the globs above from exporting the hidden modules of the same names.
#[expect(hidden_glob_reexports)]
mod layout {}
#[expect(hidden_glob_reexports)]
mod shared {}
