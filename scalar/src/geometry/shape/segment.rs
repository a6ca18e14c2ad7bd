//! The line segment.

use super::precise::{Precise, fraction};
use crate::algebra::vector::length::is_ordinary;
use crate::{Plane, Vec3, math};

/// The points between two ends, which may be the same point.
///
/// A place on it is a fraction: 0 at the start and 1 at the end.
///
/// ```
/// # use swathe_scalar::{Segment, Vec3};
/// let rail = Segment::new(Vec3::ZERO, Vec3::X * 10.0);
/// assert_eq!(rail.closest_point(Vec3::new(4.0, 3.0, 0.0)), Vec3::X * 4.0);
/// assert_eq!(rail.distance(Vec3::new(13.0, -4.0, 0.0)), 5.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub struct Segment {
    /// The first end.
    pub start: Vec3,
    /// The second end.
    pub end: Vec3,
}

impl Segment {
    /// Creates a segment.
    #[inline]
    #[must_use]
    pub const fn new(start: Vec3, end: Vec3) -> Self {
        Self { start, end }
    }

    /// Returns the [`distance`](Vec3::distance) between the ends.
    #[inline]
    #[must_use]
    pub fn length(self) -> f32 {
        self.start.distance(self.end)
    }

    /// Returns the point at `fraction`, by [`Vec3::lerp`].
    #[inline]
    #[must_use]
    pub fn point_at(self, fraction: f32) -> Vec3 {
        self.start.lerp(self.end, fraction)
    }

    /// Returns the fraction at which the segment is nearest to `point`. One of no length gives 0.
    #[inline]
    #[must_use]
    pub fn closest_fraction(self, point: Vec3) -> f32 {
        let step = self.end - self.start;
        let (along, length_squared) = ((point - self.start).dot(step), step.length_squared());
        if along.is_finite() && (is_ordinary(length_squared) || step == Vec3::ZERO) {
            // With no length the quotient is NaN, which loses to 0.
            math::min(math::max(along / length_squared, 0.0), 1.0)
        } else {
            self.precise_fraction(point)
        }
    }

    #[cold]
    #[inline]
    fn precise_fraction(self, point: Vec3) -> f32 {
        Precise::between(self.start, point).fraction_of(self.step()) as f32
    }

    /// Returns the point of the segment nearest to `point`.
    #[inline]
    #[must_use]
    pub fn closest_point(self, point: Vec3) -> Vec3 {
        self.point_at(self.closest_fraction(point))
    }

    /// Returns the distance from `point` to the segment, within `5e-7` of its distance to the start.
    #[inline]
    #[must_use]
    pub fn distance(self, point: Vec3) -> f32 {
        (point - self.start).distance((self.end - self.start) * self.closest_fraction(point))
    }

    /// Returns the point of this segment and the point of `other` that are nearest to each other.
    /// Where parallel segments have many such pairs, it is the one nearest to this segment's start.
    ///
    /// The points are worked out in `f64` and rounded once, so nearly parallel segments are no worse.
    #[inline]
    #[must_use]
    pub fn closest_points(self, other: Self) -> (Vec3, Vec3) {
        let (own, others) = self.closest_offsets(other);
        let start = Precise::of(self.start);
        ((start + own).rounded(), (start + others).rounded())
    }

    /// Returns the distance between the [`closest_points`](Self::closest_points), before they are
    /// rounded. Two capsules overlap if this is no more than the sum of their radii.
    #[inline]
    #[must_use]
    pub fn distance_to_segment(self, other: Self) -> f32 {
        let (own, others) = self.closest_offsets(other);
        (own - others).length() as f32
    }

    /// Returns the closest points as offsets from this segment's start.
    #[inline]
    fn closest_offsets(self, other: Self) -> (Precise, Precise) {
        let (step, other_step) = (self.step(), other.step());
        let other_start = Precise::between(self.start, other.start);
        // Start where the two lines pass closest, then let each segment answer the other once.
        let normal = step.cross(other_step);
        let own =
            step * fraction(other_start.cross(other_step).dot(normal), normal.length_squared());
        let others = other_start + other_step * (own - other_start).fraction_of(other_step);
        (step * others.fraction_of(step), others)
    }

    /// Returns the fraction at which the segment first meets the plane. One that lies in it gives 0,
    /// and one that is not finite misses.
    #[inline]
    #[must_use]
    pub fn intersect_plane(self, plane: Plane) -> Option<f32> {
        let [from, to] = [self.start, self.end].map(|end| f64::from(plane.height(end)));
        let crosses = from * to <= 0.0 && (from - to).is_finite();
        crosses.then(|| fraction(from.abs(), (from - to).abs()) as f32)
    }

    #[inline]
    fn step(self) -> Precise {
        Precise::between(self.start, self.end)
    }
}
