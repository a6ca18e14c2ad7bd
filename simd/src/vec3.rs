//! The packet of 3D vectors.

use swathe_scalar::Vec3;

use crate::operators::vector_operators;
use crate::packet::packet;
use crate::{Lanes, Vec4xN, f32x8, math};

/// A [`Vec3`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::Vec3;
/// # use swathe_simd::{Lanes, Vec3x8, Vec3xN};
/// fn advance<L: Lanes>(position: Vec3xN<L>, velocity: Vec3xN<L>, dt: f32) -> Vec3xN<L> {
///     position + velocity * dt
/// }
/// let velocity = Vec3x8::from_fn(|lane| Vec3::X * lane as f32);
/// assert_eq!(advance(Vec3::Y.into(), velocity, 0.5).lane(6), Vec3::new(3.0, 1.0, 0.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Vec3xN<L> {
    /// The first components.
    pub x: L,
    /// The second components.
    pub y: L,
    /// The third components.
    pub z: L,
}

/// Eight [`Vec3`]s.
///
/// Its own operators use the instructions that the build allows on every CPU: SSE2 or NEON. A pass
/// over a slice of these is dispatched, and uses the widest that this CPU has.
pub type Vec3x8 = Vec3xN<f32x8>;

packet!(Vec3xN of Vec3);
vector_operators!(Vec3xN of Vec3 { x, y, z });

impl<L: Lanes> Vec3xN<L> {
    /// Creates a packet from its components.
    #[inline(always)]
    #[must_use]
    pub const fn new(x: L, y: L, z: L) -> Self {
        Self { x, y, z }
    }

    /// [`Vec3::extend`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn extend(self, w: impl Into<L>) -> Vec4xN<L> {
        Vec4xN::new(self.x, self.y, self.z, w.into())
    }

    /// [`Vec3::min`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn min(self, rhs: Self) -> Self {
        Self::new(math::min(self.x, rhs.x), math::min(self.y, rhs.y), math::min(self.z, rhs.z))
    }

    /// [`Vec3::max`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn max(self, rhs: Self) -> Self {
        Self::new(math::max(self.x, rhs.x), math::max(self.y, rhs.y), math::max(self.z, rhs.z))
    }

    /// [`Vec3::dot`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn dot(self, rhs: Self) -> L {
        self.x * rhs.x + self.y * rhs.y + self.z * rhs.z
    }

    /// [`Vec3::cross`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn cross(self, rhs: Self) -> Self {
        Self::new(
            self.y * rhs.z - self.z * rhs.y,
            self.z * rhs.x - self.x * rhs.z,
            self.x * rhs.y - self.y * rhs.x,
        )
    }

    /// [`Vec3::length_squared`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn length_squared(self) -> L {
        self.dot(self)
    }
}
