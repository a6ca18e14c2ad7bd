//! The packet of 4D vectors.

use swathe_scalar::Vec4;

use crate::algebra::operators::vector_operators;
use crate::packet::packet;
use crate::{Lanes, Vec3xN, f32x8, math};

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

    /// [`Vec4::is_finite`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_finite(self) -> L::Mask {
        // Zero times any finite number is zero, and times anything else is NaN.
        (self * 0.0).element_sum().cmpeq(0.0)
    }

    /// [`Vec4::is_nan`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_nan(self) -> L::Mask {
        self.x.cmpne(self.x) | self.y.cmpne(self.y) | self.z.cmpne(self.z) | self.w.cmpne(self.w)
    }

    /// [`Vec4::abs_diff_eq`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn abs_diff_eq(self, rhs: Self, max_abs_diff: impl Into<L>) -> L::Mask {
        let (gap, limit) = ((self - rhs).abs(), max_abs_diff.into());
        gap.x.cmple(limit) & gap.y.cmple(limit) & gap.z.cmple(limit) & gap.w.cmple(limit)
    }

    /// [`Vec4::abs`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs(), self.w.abs())
    }

    /// [`Vec4::min`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn min(self, rhs: Self) -> Self {
        Self::new(
            math::min(self.x, rhs.x),
            math::min(self.y, rhs.y),
            math::min(self.z, rhs.z),
            math::min(self.w, rhs.w),
        )
    }

    /// [`Vec4::max`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn max(self, rhs: Self) -> Self {
        Self::new(
            math::max(self.x, rhs.x),
            math::max(self.y, rhs.y),
            math::max(self.z, rhs.z),
            math::max(self.w, rhs.w),
        )
    }

    /// [`Vec4::clamp`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn clamp(self, min: Self, max: Self) -> Self {
        max.min(min.max(self))
    }

    /// [`Vec4::floor`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn floor(self) -> Self {
        Self::new(
            math::floor(self.x),
            math::floor(self.y),
            math::floor(self.z),
            math::floor(self.w),
        )
    }

    /// [`Vec4::ceil`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn ceil(self) -> Self {
        Self::new(math::ceil(self.x), math::ceil(self.y), math::ceil(self.z), math::ceil(self.w))
    }

    /// [`Vec4::round`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn round(self) -> Self {
        Self::new(
            math::round(self.x),
            math::round(self.y),
            math::round(self.z),
            math::round(self.w),
        )
    }

    /// [`Vec4::min_element`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn min_element(self) -> L {
        math::min(math::min(math::min(self.x, self.y), self.z), self.w)
    }

    /// [`Vec4::max_element`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn max_element(self) -> L {
        math::max(math::max(math::max(self.x, self.y), self.z), self.w)
    }

    /// [`Vec4::element_sum`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn element_sum(self) -> L {
        (self.x + self.z) + (self.y + self.w)
    }

    /// [`Vec4::dot`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn dot(self, rhs: Self) -> L {
        (self * rhs).element_sum()
    }
}
