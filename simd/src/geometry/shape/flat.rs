//! The packets of circles and rectangles. Each is its 3D namesake in the plane `z = 0`.

use swathe_scalar::{Aabb2, Circle};

use crate::packet::packet;
use crate::{AabbxN, Lanes, SpherexN, Vec2xN, f32x8};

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
    fn lifted(self) -> SpherexN<L> {
        SpherexN::new(self.center.extend(0.0), self.radius)
    }
}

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
    fn lifted(self) -> AabbxN<L> {
        AabbxN::new(self.min.extend(0.0), self.max.extend(0.0))
    }
}
