//! The packet of rotations.

mod aim;
mod algebra;
mod axes;
mod axis_angle;
mod euler;
mod interpolation;

use swathe_scalar::Quat;

use crate::packet::packet;
use crate::{Lanes, f32x8};

/// A [`Quat`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::{Quat, Vec3};
/// # use swathe_simd::{Quatx8, Vec3x8};
/// let headings = Quatx8::from_fn(|lane| Quat::from_rotation_y(lane as f32));
/// let forwards = headings * Vec3x8::splat(Vec3::Z);
/// assert_eq!(forwards.lane(3), Quat::from_rotation_y(3.0) * Vec3::Z);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct QuatxN<L> {
    /// The first components of the vector parts.
    pub x: L,
    /// The second components of the vector parts.
    pub y: L,
    /// The third components of the vector parts.
    pub z: L,
    /// The scalar parts.
    pub w: L,
}

/// Eight [`Quat`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Quatx8 = QuatxN<f32x8>;

packet!(QuatxN of Quat);

impl<L: Lanes> QuatxN<L> {
    /// Creates a packet from its components, without normalizing them.
    #[inline(always)]
    #[must_use]
    pub const fn from_xyzw(x: L, y: L, z: L, w: L) -> Self {
        Self { x, y, z, w }
    }
}
