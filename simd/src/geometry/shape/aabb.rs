//! The packet of axis-aligned boxes.

use swathe_scalar::{Aabb, Vec3};

use crate::packet::packet;
use crate::{LaneMask, Lanes, Vec3xN, f32x8};

/// An [`Aabb`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::{Aabb, Vec3};
/// # use swathe_simd::{Aabbx8, Vec3x8};
/// let trails = Aabbx8::splat(Aabb::EMPTY).including(Vec3x8::splat(Vec3::X));
/// assert_eq!(trails.lane(5), Aabb { min: Vec3::X, max: Vec3::X });
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct AabbxN<L> {
    /// The lowest corners.
    pub min: Vec3xN<L>,
    /// The highest corners.
    pub max: Vec3xN<L>,
}

/// Eight [`Aabb`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Aabbx8 = AabbxN<f32x8>;

packet!(AabbxN of Aabb);

impl<L: Lanes> AabbxN<L> {
    /// Creates a packet from its lowest and its highest corners.
    #[inline(always)]
    #[must_use]
    pub const fn new(min: Vec3xN<L>, max: Vec3xN<L>) -> Self {
        Self { min, max }
    }

    /// [`Aabb::from_center_half_size`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_center_half_size(center: Vec3xN<L>, half_size: Vec3xN<L>) -> Self {
        Self::new(center - half_size, center + half_size)
    }

    /// [`Aabb::is_empty`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_empty(self) -> L::Mask {
        self.min.x.cmpgt(self.max.x) | self.min.y.cmpgt(self.max.y) | self.min.z.cmpgt(self.max.z)
    }

    /// [`Aabb::center`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn center(self) -> Vec3xN<L> {
        self.min * 0.5 + self.max * 0.5
    }

    /// [`Aabb::size`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn size(self) -> Vec3xN<L> {
        self.max - self.min
    }

    /// [`Aabb::half_size`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn half_size(self) -> Vec3xN<L> {
        self.max * 0.5 - self.min * 0.5
    }

    /// [`Aabb::including`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn including(self, point: Vec3xN<L>) -> Self {
        // Adding zero turns -0 into +0.
        let (is_empty, point) = (self.is_empty(), point + L::splat(0.0));
        if !is_empty.any() {
            return self.stretched_to(point);
        }
        Self::select(is_empty & point.is_finite(), Aabb::EMPTY.into(), self).stretched_to(point)
    }

    /// `including` for boxes that are `EMPTY` or not empty at all, as in a fold from `EMPTY`. A zero
    /// keeps its sign.
    #[doc(hidden)]
    #[inline(always)]
    #[must_use]
    pub fn stretched_to(self, point: Vec3xN<L>) -> Self {
        // This is 1 for a finite point. For any other it is NaN, which loses every comparison.
        // It multiplies, since the comparisons keep the CPU's adders busy.
        let one_or_nan = point.x * 0.0 * point.y * point.z + 1.0;
        let point = point * one_or_nan;
        self.outermost(Self { min: point, max: point })
    }

    /// [`Aabb::union`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        self.or_empty().outermost(other.or_empty())
    }

    #[inline(always)]
    fn or_empty(self) -> Self {
        Self::select(self.is_empty(), Aabb::EMPTY.into(), self)
    }

    #[inline(always)]
    fn outermost(self, other: Self) -> Self {
        Self { min: other.min.min(self.min), max: other.max.max(self.max) }
    }

    /// [`Aabb::expanded`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn expanded(self, margin: Vec3xN<L>) -> Self {
        Self::new(self.min - margin, self.max + margin)
    }

    /// [`Aabb::closest_point`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn closest_point(self, point: Vec3xN<L>) -> Vec3xN<L> {
        Vec3xN::select(self.is_empty(), Vec3::NEG_INFINITY.into(), point.clamp(self.min, self.max))
    }

    /// [`Aabb::distance`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn distance(self, point: Vec3xN<L>) -> L {
        self.is_empty().select(f32::INFINITY, point.distance(point.clamp(self.min, self.max)))
    }
}
