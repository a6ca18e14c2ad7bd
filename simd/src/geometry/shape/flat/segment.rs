//! The packet of line segments in 2D.

use swathe_scalar::Segment2;

use crate::packet::packet;
use crate::{Lanes, SegmentxN, Vec2xN, f32x8};

/// A [`Segment2`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::{Segment2, Vec2};
/// # use swathe_simd::{LaneMask, Segment2x8};
/// let steps = Segment2x8::from_fn(|lane| Segment2::new(Vec2::ZERO, Vec2::X * lane as f32));
/// let tripwire = Segment2::new(Vec2::new(6.0, -1.0), Vec2::new(6.0, 1.0));
/// assert_eq!(steps.intersect_segment(tripwire.into()).1.bitmask(), 0b1100_0000);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Segment2xN<L> {
    /// The first ends.
    pub start: Vec2xN<L>,
    /// The second ends.
    pub end: Vec2xN<L>,
}

/// Eight [`Segment2`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Segment2x8 = Segment2xN<f32x8>;

packet!(Segment2xN of Segment2);

impl<L: Lanes> Segment2xN<L> {
    /// Creates a packet from its fields.
    #[inline(always)]
    #[must_use]
    pub const fn new(start: Vec2xN<L>, end: Vec2xN<L>) -> Self {
        Self { start, end }
    }

    /// [`Segment2::length`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn length(self) -> L {
        self.start.distance(self.end)
    }

    /// [`Segment2::point_at`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn point_at(self, fraction: impl Into<L>) -> Vec2xN<L> {
        self.start.lerp(self.end, fraction)
    }

    /// [`Segment2::closest_fraction`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn closest_fraction(self, point: Vec2xN<L>) -> L {
        self.lifted().closest_fraction(point.extend(0.0))
    }

    /// [`Segment2::closest_point`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn closest_point(self, point: Vec2xN<L>) -> Vec2xN<L> {
        self.lifted().closest_point(point.extend(0.0)).truncate()
    }

    /// [`Segment2::distance`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn distance(self, point: Vec2xN<L>) -> L {
        self.lifted().distance(point.extend(0.0))
    }

    #[inline(always)]
    fn lifted(self) -> SegmentxN<L> {
        SegmentxN::new(self.start.extend(0.0), self.end.extend(0.0))
    }
}
