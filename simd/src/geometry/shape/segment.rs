//! The packet of line segments.

use swathe_scalar::Segment;

use super::precise::or_precise;
use crate::algebra::vector::length::is_ordinary;
use crate::packet::packet;
use crate::{LaneMask, Lanes, Vec3xN, f32x8, math};

/// A [`Segment`] in each lane. Its methods give the bits of their namesakes there.
///
/// ```
/// # use swathe_scalar::{Segment, Vec3};
/// # use swathe_simd::{Segmentx8, Vec3x8};
/// let rail = Segmentx8::splat(Segment::new(Vec3::ZERO, Vec3::X * 4.0));
/// let carts = rail.closest_point(Vec3x8::from_fn(|lane| Vec3::splat(lane as f32)));
/// assert_eq!([carts.lane(1), carts.lane(7)], [Vec3::X, Vec3::X * 4.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct SegmentxN<L> {
    /// The first ends.
    pub start: Vec3xN<L>,
    /// The second ends.
    pub end: Vec3xN<L>,
}

/// Eight [`Segment`]s. See [`Vec3x8`](crate::Vec3x8) for the instructions that it uses.
pub type Segmentx8 = SegmentxN<f32x8>;

packet!(SegmentxN of Segment);

impl<L: Lanes> SegmentxN<L> {
    /// Creates a packet from its fields.
    #[inline(always)]
    #[must_use]
    pub const fn new(start: Vec3xN<L>, end: Vec3xN<L>) -> Self {
        Self { start, end }
    }

    /// [`Segment::length`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn length(self) -> L {
        self.start.distance(self.end)
    }

    /// [`Segment::point_at`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn point_at(self, fraction: impl Into<L>) -> Vec3xN<L> {
        self.start.lerp(self.end, fraction)
    }

    /// [`Segment::closest_fraction`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn closest_fraction(self, point: Vec3xN<L>) -> L {
        let step = self.end - self.start;
        let (along, length_squared) = ((point - self.start).dot(step), step.length_squared());
        let is_point = step.abs().element_sum().cmpeq(0.0);
        let common = along.abs().cmplt(f32::INFINITY) & (is_ordinary(length_squared) | is_point);
        let quick = math::min(math::max(along / length_squared, 0.0), 1.0);
        if common.all() {
            return quick;
        }
        // NaN gives NaN at any precision.
        let has_nan = self.start.is_nan() | self.end.is_nan() | point.is_nan();
        let quick = has_nan.select(f32::NAN, quick);
        or_precise::<L, _, _, L>(
            !(common | has_nan),
            quick,
            (self, point),
            |(segment, point), i| segment.lane(i).closest_fraction(point.lane(i)),
        )
    }

    /// [`Segment::closest_point`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn closest_point(self, point: Vec3xN<L>) -> Vec3xN<L> {
        self.point_at(self.closest_fraction(point))
    }

    /// [`Segment::distance`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn distance(self, point: Vec3xN<L>) -> L {
        (point - self.start).distance((self.end - self.start) * self.closest_fraction(point))
    }
}
