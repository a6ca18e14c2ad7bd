//! The packet of 3D vectors.

mod angle;
mod arc;
mod sides;

use swathe_scalar::Vec3;

use crate::algebra::operators::vector_operators;
use crate::packet::packet;
use crate::{Lanes, Vec2xN, Vec4xN, f32x8};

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

    /// [`Vec3::truncate`] on each lane.
    #[inline(always)]
    #[must_use]
    pub const fn truncate(self) -> Vec2xN<L> {
        Vec2xN::new(self.x, self.y)
    }

    /// [`Vec3::element_sum`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn element_sum(self) -> L {
        self.x + self.y + self.z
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

    /// [`Vec3::any_orthogonal_vector`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn any_orthogonal_vector(self) -> Self {
        let zero = L::splat(0.0);
        Self::select(
            self.x.abs().cmpgt(self.y.abs()),
            Self::new(-self.z, zero, self.x),
            Self::new(zero, self.z, -self.y),
        )
    }

    /// [`Vec3::any_orthonormal_vector`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn any_orthonormal_vector(self) -> Self {
        self.any_orthogonal_vector().normalize_or(Vec3::Y.into())
    }
}
