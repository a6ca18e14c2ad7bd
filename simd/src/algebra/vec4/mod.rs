//! The packet of 4D vectors.

use swathe_scalar::Vec4;

use crate::algebra::operators::vector_operators;
use crate::packet::packet;
use crate::{Lanes, Vec3xN, f32x8};

/// A [`Vec4`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::{Vec3, Vec4};
/// # use swathe_simd::Vec4x8;
/// let clip = Vec4x8::splat(Vec4::new(2.0, 4.0, 1.0, 2.0));
/// assert_eq!((clip.truncate() / clip.w).lane(0), Vec3::new(1.0, 2.0, 0.5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Vec4xN<L> {
    /// The first components.
    pub x: L,
    /// The second components.
    pub y: L,
    /// The third components.
    pub z: L,
    /// The fourth components.
    pub w: L,
}

/// Eight [`Vec4`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Vec4x8 = Vec4xN<f32x8>;

packet!(Vec4xN of Vec4);
vector_operators!(Vec4xN of Vec4 { x, y, z, w });

impl<L: Lanes> Vec4xN<L> {
    /// Creates a packet from its components.
    #[inline(always)]
    #[must_use]
    pub const fn new(x: L, y: L, z: L, w: L) -> Self {
        Self { x, y, z, w }
    }

    /// [`Vec4::truncate`] on each lane.
    #[inline(always)]
    #[must_use]
    pub const fn truncate(self) -> Vec3xN<L> {
        Vec3xN::new(self.x, self.y, self.z)
    }

    /// [`Vec4::element_sum`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn element_sum(self) -> L {
        (self.x + self.z) + (self.y + self.w)
    }
}
