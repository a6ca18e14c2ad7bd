//! Where rays and segments meet segments in 2D.
//!
//! The answer is worked out in `f64`. The lanes rule out the pairs that are plainly apart, and each
//! of the others is settled on its own.

#[cfg(doc)]
use swathe_scalar::{Ray2, Segment2};

use crate::geometry::shape::cast::MISS;
use crate::geometry::shape::precise::or_precise;
use crate::{Lanes, Ray2xN, Segment2xN, Vec2xN};

/// More than the roundings in a height above a line, as a share of its terms.
const HEIGHT_SLACK: f32 = 4.0 * f32::EPSILON;

impl<L: Lanes> Ray2xN<L> {
    /// [`Ray2::intersect`] with a segment, on each lane. The mask holds the lanes that hit.
    #[inline(always)]
    #[must_use]
    pub fn intersect_segment(self, segment: Segment2xN<L>) -> (L, L::Mask) {
        let is_near = !segment.is_clear_of(self.origin, self.direction)
            & self.origin.is_finite()
            & self.direction.is_finite()
            & segment.is_finite();
        let distance =
            or_precise::<L, _, _, L>(is_near, MISS.into(), (self, segment), |(a, b), i| {
                a.lane(i).intersect(b.lane(i)).unwrap_or(MISS)
            });
        (distance, distance.cmplt(MISS))
    }
}

impl<L: Lanes> Segment2xN<L> {
    /// [`Segment2::intersect`] with a segment, on each lane. The mask holds the lanes that hit.
    #[inline(always)]
    #[must_use]
    pub fn intersect_segment(self, other: Self) -> (L, L::Mask) {
        let is_near = !other.is_clear_of(self.start, self.end - self.start)
            & !self.is_clear_of(other.start, other.end - other.start)
            & self.is_finite()
            & other.is_finite();
        let fraction =
            or_precise::<L, _, _, L>(is_near, MISS.into(), (self, other), |(a, b), i| {
                a.lane(i).intersect(b.lane(i)).unwrap_or(MISS)
            });
        (fraction, fraction.cmplt(MISS))
    }

    /// Returns the lanes in which both ends are on one side of a line, whatever the rounding.
    #[inline(always)]
    fn is_clear_of(self, origin: Vec2xN<L>, step: Vec2xN<L>) -> L::Mask {
        let (start, end, across) = (self.start - origin, self.end - origin, step.perp());
        let slack = (start.abs() + end.abs()).dot(across.abs()) * HEIGHT_SLACK + f32::MIN_POSITIVE;
        let (first, second) = (start.dot(across), end.dot(across));
        (first.cmpgt(slack) & second.cmpgt(slack)) | (first.cmplt(-slack) & second.cmplt(-slack))
    }

    #[inline(always)]
    fn is_finite(self) -> L::Mask {
        self.start.is_finite() & self.end.is_finite()
    }
}
