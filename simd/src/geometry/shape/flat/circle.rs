//! The packet of circles.

use swathe_scalar::Circle;

use crate::packet::packet;
use crate::{Aabb2xN, Lanes, SpherexN, Vec2xN, f32x8};

/// A [`Circle`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::{Circle, Vec2};
/// # use swathe_simd::{Circlex8, LaneMask};
/// let coins = Circlex8::from_fn(|lane| Circle::new(Vec2::X * lane as f32, 0.5));
/// assert_eq!(coins.overlaps(Circle::new(Vec2::ZERO, 1.5).into()).bitmask(), 0b111);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct CirclexN<L> {
    /// The middles.
    pub center: Vec2xN<L>,
    /// The radii.
    pub radius: L,
}

/// Eight [`Circle`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Circlex8 = CirclexN<f32x8>;

packet!(CirclexN of Circle);

impl<L: Lanes> CirclexN<L> {
    /// Creates a packet from its fields.
    #[inline(always)]
    #[must_use]
    pub const fn new(center: Vec2xN<L>, radius: L) -> Self {
        Self { center, radius }
    }

    /// [`Circle::is_empty`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn is_empty(self) -> L::Mask {
        self.lifted().is_empty()
    }

    /// [`Circle::bounds`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn bounds(self) -> Aabb2xN<L> {
        Aabb2xN::flattened(self.lifted().bounds())
    }

    /// [`Circle::contains`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn contains(self, point: Vec2xN<L>) -> L::Mask {
        self.lifted().contains(point.extend(0.0))
    }

    /// [`Circle::overlaps`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn overlaps(self, other: Self) -> L::Mask {
        self.lifted().overlaps(other.lifted())
    }

    /// [`Circle::closest_point`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn closest_point(self, point: Vec2xN<L>) -> Vec2xN<L> {
        self.lifted().closest_point(point.extend(0.0)).truncate()
    }

    /// [`Circle::distance`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn distance(self, point: Vec2xN<L>) -> L {
        self.lifted().distance(point.extend(0.0))
    }

    /// [`Circle::overlaps_aabb`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn overlaps_aabb(self, aabb: Aabb2xN<L>) -> L::Mask {
        self.lifted().overlaps_aabb(aabb.lifted())
    }

    #[inline(always)]
    pub(super) fn lifted(self) -> SpherexN<L> {
        SpherexN::new(self.center.extend(0.0), self.radius)
    }
}
