//! The packet of 2D vectors.

mod angle;
mod sides;

use swathe_scalar::Vec2;

use crate::algebra::operators::vector_operators;
use crate::packet::packet;
use crate::{Lanes, Vec3xN, f32x8};

/// A [`Vec2`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::Vec2;
/// # use swathe_simd::Vec2x8;
/// let heading = Vec2x8::from_fn(|lane| Vec2::X * lane as f32).normalize();
/// assert_eq!((heading.lane(0), heading.lane(4)), (Vec2::ZERO, Vec2::X));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Vec2xN<L> {
    /// The first components.
    pub x: L,
    /// The second components.
    pub y: L,
}

/// Eight [`Vec2`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Vec2x8 = Vec2xN<f32x8>;

packet!(Vec2xN of Vec2);
vector_operators!(Vec2xN of Vec2 { x, y });

impl<L: Lanes> Vec2xN<L> {
    /// Creates a packet from its components.
    #[inline(always)]
    #[must_use]
    pub const fn new(x: L, y: L) -> Self {
        Self { x, y }
    }

    /// [`Vec2::extend`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn extend(self, z: impl Into<L>) -> Vec3xN<L> {
        Vec3xN::new(self.x, self.y, z.into())
    }

    /// [`Vec2::element_sum`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn element_sum(self) -> L {
        self.x + self.y
    }

    /// [`Vec2::perp`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// [`Vec2::perp_dot`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn perp_dot(self, rhs: Self) -> L {
        self.x * rhs.y - self.y * rhs.x
    }
}
