//! The packet of rectangles.

use swathe_scalar::Aabb2;

use crate::packet::packet;
use crate::{AabbxN, CirclexN, Lanes, Vec2xN, f32x8};

/// An [`Aabb2`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::{Aabb2, Vec2};
/// # use swathe_simd::{Aabb2x8, LaneMask, Vec2x8};
/// let room = Aabb2x8::splat(Aabb2::new(Vec2::ONE, Vec2::splat(2.0)));
/// assert_eq!(room.contains(Vec2x8::from_fn(|lane| Vec2::splat(lane as f32))).bitmask(), 0b110);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Aabb2xN<L> {
    /// The lowest corners.
    pub min: Vec2xN<L>,
    /// The highest corners.
    pub max: Vec2xN<L>,
}

/// Eight [`Aabb2`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Aabb2x8 = Aabb2xN<f32x8>;

packet!(Aabb2xN of Aabb2);

impl<L: Lanes> Aabb2xN<L> {
    /// Creates a packet from its fields.
    #[inline(always)]
    #[must_use]
    pub const fn new(min: Vec2xN<L>, max: Vec2xN<L>) -> Self {
        Self { min, max }
    }

    /// [`Aabb2::from_center_half_size`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_center_half_size(center: Vec2xN<L>, half_size: Vec2xN<L>) -> Self {
        Self::new(center - half_size, center + half_size)
    }

    /// [`Aabb2::is_empty`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_empty(self) -> L::Mask {
        self.lifted().is_empty()
    }

    /// [`Aabb2::center`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn center(self) -> Vec2xN<L> {
        self.lifted().center().truncate()
    }

    /// [`Aabb2::size`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn size(self) -> Vec2xN<L> {
        self.lifted().size().truncate()
    }

    /// [`Aabb2::half_size`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn half_size(self) -> Vec2xN<L> {
        self.lifted().half_size().truncate()
    }

    /// [`Aabb2::including`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn including(self, point: Vec2xN<L>) -> Self {
        Self::flattened(self.lifted().including(point.extend(0.0)))
    }

    /// [`Aabb2::union`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self::flattened(self.lifted().union(other.lifted()))
    }

    /// [`Aabb2::expanded`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn expanded(self, margin: Vec2xN<L>) -> Self {
        Self::new(self.min - margin, self.max + margin)
    }

    /// [`Aabb2::contains_aabb`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn contains_aabb(self, other: Self) -> L::Mask {
        self.lifted().contains_aabb(other.lifted())
    }

    /// [`Aabb2::contains`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn contains(self, point: Vec2xN<L>) -> L::Mask {
        self.lifted().contains(point.extend(0.0))
    }

    /// [`Aabb2::overlaps`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn overlaps(self, other: Self) -> L::Mask {
        self.lifted().overlaps(other.lifted())
    }

    /// [`Aabb2::closest_point`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn closest_point(self, point: Vec2xN<L>) -> Vec2xN<L> {
        self.lifted().closest_point(point.extend(0.0)).truncate()
    }

    /// [`Aabb2::distance`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn distance(self, point: Vec2xN<L>) -> L {
        self.lifted().distance(point.extend(0.0))
    }

    /// [`Aabb2::overlaps_circle`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn overlaps_circle(self, circle: CirclexN<L>) -> L::Mask {
        circle.overlaps_aabb(self)
    }

    #[inline(always)]
    pub(super) fn flattened(aabb: AabbxN<L>) -> Self {
        Self::new(aabb.min.truncate(), aabb.max.truncate())
    }

    #[inline(always)]
    pub(super) fn lifted(self) -> AabbxN<L> {
        AabbxN::new(self.min.extend(0.0), self.max.extend(0.0))
    }
}
