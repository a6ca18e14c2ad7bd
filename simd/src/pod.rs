//! `Pod` for the types that `packet!` does not cover. bytemuck's derive macro would add `syn`
//! to every user's cold build.

use bytemuck::{Pod, Zeroable};

use crate::scene::padded_affine3::PaddedAffine3;
use crate::{CubicBezierxN, Lanes, PackedCurvePoint};

// SAFETY: the struct is `repr(transparent)` over an array of packets, which are `Pod`.
unsafe impl<V: PackedCurvePoint, L: Lanes> Zeroable for CubicBezierxN<V, L> {}
// SAFETY: as above.
unsafe impl<V: PackedCurvePoint, L: Lanes> Pod for CubicBezierxN<V, L> {}

const _: () = assert!(size_of::<PaddedAffine3>() == size_of::<[f32; 16]>());

// SAFETY: the struct holds only sixteen floats, and the assertion rules out padding.
unsafe impl Zeroable for PaddedAffine3 {}
// SAFETY: as above.
unsafe impl Pod for PaddedAffine3 {}

/// A cache line of floats.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub struct Line([f32; 16]);

// SAFETY: the floats fill it, with no padding.
unsafe impl Zeroable for Line {}
// SAFETY: as above.
unsafe impl Pod for Line {}
