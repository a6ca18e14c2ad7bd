//! The packet of 3D vectors.

mod angle;
mod arc;
mod sides;

use swathe_scalar::Vec3;

use crate::algebra::operators::vector_operators;
use crate::packet::packet;
use crate::{Lanes, Vec2xN, Vec4xN, f32x8, math};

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

    /// [`Vec3::is_finite`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_finite(self) -> L::Mask {
        // Zero times any finite number is zero, and times anything else is NaN.
        (self * 0.0).element_sum().cmpeq(0.0)
    }

    /// [`Vec3::is_nan`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_nan(self) -> L::Mask {
        self.x.cmpne(self.x) | self.y.cmpne(self.y) | self.z.cmpne(self.z)
    }

    /// [`Vec3::abs_diff_eq`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn abs_diff_eq(self, rhs: Self, max_abs_diff: impl Into<L>) -> L::Mask {
        let (gap, limit) = ((self - rhs).abs(), max_abs_diff.into());
        gap.x.cmple(limit) & gap.y.cmple(limit) & gap.z.cmple(limit)
    }

    /// [`Vec3::abs`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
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

    /// [`Vec3::clamp`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn clamp(self, min: Self, max: Self) -> Self {
        max.min(min.max(self))
    }

    /// [`Vec3::floor`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn floor(self) -> Self {
        Self::new(math::floor(self.x), math::floor(self.y), math::floor(self.z))
    }

    /// [`Vec3::ceil`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn ceil(self) -> Self {
        Self::new(math::ceil(self.x), math::ceil(self.y), math::ceil(self.z))
    }

    /// [`Vec3::round`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn round(self) -> Self {
        Self::new(math::round(self.x), math::round(self.y), math::round(self.z))
    }

    /// [`Vec3::min_element`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn min_element(self) -> L {
        math::min(math::min(self.x, self.y), self.z)
    }

    /// [`Vec3::max_element`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn max_element(self) -> L {
        math::max(math::max(self.x, self.y), self.z)
    }

    /// [`Vec3::element_sum`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn element_sum(self) -> L {
        self.x + self.y + self.z
    }

    /// [`Vec3::dot`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn dot(self, rhs: Self) -> L {
        (self * rhs).element_sum()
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
