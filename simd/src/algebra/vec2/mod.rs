//! The packet of 2D vectors.

mod angle;
mod sides;

use swathe_scalar::Vec2;

use crate::algebra::operators::vector_operators;
use crate::packet::packet;
use crate::{Lanes, Vec3xN, f32x8, math};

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

    /// [`Vec2::is_finite`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_finite(self) -> L::Mask {
        // Zero times any finite number is zero, and times anything else is NaN.
        (self * 0.0).element_sum().cmpeq(0.0)
    }

    /// [`Vec2::is_nan`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_nan(self) -> L::Mask {
        self.x.cmpne(self.x) | self.y.cmpne(self.y)
    }

    /// [`Vec2::abs_diff_eq`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn abs_diff_eq(self, rhs: Self, max_abs_diff: impl Into<L>) -> L::Mask {
        let (gap, limit) = ((self - rhs).abs(), max_abs_diff.into());
        gap.x.cmple(limit) & gap.y.cmple(limit)
    }

    /// [`Vec2::abs`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs())
    }

    /// [`Vec2::min`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn min(self, rhs: Self) -> Self {
        Self::new(math::min(self.x, rhs.x), math::min(self.y, rhs.y))
    }

    /// [`Vec2::max`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn max(self, rhs: Self) -> Self {
        Self::new(math::max(self.x, rhs.x), math::max(self.y, rhs.y))
    }

    /// [`Vec2::clamp`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn clamp(self, min: Self, max: Self) -> Self {
        max.min(min.max(self))
    }

    /// [`Vec2::floor`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn floor(self) -> Self {
        Self::new(math::floor(self.x), math::floor(self.y))
    }

    /// [`Vec2::ceil`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn ceil(self) -> Self {
        Self::new(math::ceil(self.x), math::ceil(self.y))
    }

    /// [`Vec2::round`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn round(self) -> Self {
        Self::new(math::round(self.x), math::round(self.y))
    }

    /// [`Vec2::min_element`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn min_element(self) -> L {
        math::min(self.x, self.y)
    }

    /// [`Vec2::max_element`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn max_element(self) -> L {
        math::max(self.x, self.y)
    }

    /// [`Vec2::element_sum`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn element_sum(self) -> L {
        self.x + self.y
    }

    /// [`Vec2::dot`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn dot(self, rhs: Self) -> L {
        (self * rhs).element_sum()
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
