//! The line segment in 2D.

use super::crossing;
use crate::{Segment, Straight2, Vec2};

/// The points between two ends in 2D. A place on it is a fraction: 0 at the start and 1 at the end.
///
/// ```
/// # use swathe_scalar::{Segment2, Vec2};
/// let step = Segment2::new(Vec2::ZERO, Vec2::new(4.0, 4.0));
/// let tripwire = Segment2::new(Vec2::new(0.0, 2.0), Vec2::new(2.0, 0.0));
/// assert_eq!(step.intersect(tripwire).map(|at| step.point_at(at)), Some(Vec2::ONE));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Segment2 {
    /// The first end.
    pub start: Vec2,
    /// The second end.
    pub end: Vec2,
}

impl Segment2 {
    /// Creates a segment.
    #[inline]
    #[must_use]
    pub const fn new(start: Vec2, end: Vec2) -> Self {
        Self { start, end }
    }

    /// Returns the [`distance`](Vec2::distance) between the ends.
    #[inline]
    #[must_use]
    pub fn length(self) -> f32 {
        self.start.distance(self.end)
    }

    /// Returns the point at `fraction`, by [`Vec2::lerp`].
    #[inline]
    #[must_use]
    pub fn point_at(self, fraction: f32) -> Vec2 {
        self.start.lerp(self.end, fraction)
    }

    /// [`Segment::closest_fraction`] in 2D.
    #[inline]
    #[must_use]
    pub fn closest_fraction(self, point: Vec2) -> f32 {
        self.lifted().closest_fraction(point.extend(0.0))
    }

    /// [`Segment::closest_point`] in 2D.
    #[inline]
    #[must_use]
    pub fn closest_point(self, point: Vec2) -> Vec2 {
        self.lifted().closest_point(point.extend(0.0)).truncate()
    }

    /// [`Segment::distance`] in 2D.
    #[inline]
    #[must_use]
    pub fn distance(self, point: Vec2) -> f32 {
        self.lifted().distance(point.extend(0.0))
    }

    /// [`Segment::closest_points`] in 2D.
    #[inline]
    #[must_use]
    pub fn closest_points(self, other: Self) -> (Vec2, Vec2) {
        let (own, others) = self.lifted().closest_points(other.lifted());
        (own.truncate(), others.truncate())
    }

    /// [`Segment::distance_to_segment`] in 2D.
    #[inline]
    #[must_use]
    pub fn distance_to_segment(self, other: Self) -> f32 {
        self.lifted().distance_to_segment(other.lifted())
    }

    /// Returns the fraction at the first point shared with `other`. See [`Straight2`].
    #[inline]
    #[must_use]
    pub fn intersect(self, other: impl Straight2) -> Option<f32> {
        crossing::first(self, other)
    }

    #[inline]
    fn lifted(self) -> Segment {
        Segment::new(self.start.extend(0.0), self.end.extend(0.0))
    }
}
