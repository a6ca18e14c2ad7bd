//! Where lines, rays and segments meet in 2D.

use crate::geometry::shape::precise::Precise;
use crate::{Line2, Ray2, Segment2, Vec2};

/// A [`Line2`], a [`Ray2`] or a [`Segment2`]: what the `intersect` of each can be tested against.
///
/// The result is a place on the first shape, to pass to its `point_at`.
///
/// - Ends count, and the test has no tolerance: segments that share an end meet, and nothing slips
///   through the joint between them. The arithmetic is in `f64`, and rounded once.
/// - Shapes that overlap along one line give the shared point nearest to the first one's start or
///   origin. Other parallel shapes miss.
/// - A segment of no length is a point. A shape that is not finite misses.
///
/// ```
/// # use swathe_scalar::{Segment2, Straight2, Vec2};
/// fn is_blocked(sight: impl Straight2 + Copy, walls: &[Segment2]) -> bool {
///     walls.iter().any(|wall| wall.intersect(sight).is_some())
/// }
/// let walls = [Segment2::new(Vec2::X, Vec2::Y)];
/// assert!(is_blocked(Segment2::new(Vec2::ZERO, Vec2::ONE), &walls));
/// ```
pub trait Straight2: Sealed {}

/// Keeps [`Straight2`] to this crate's types.
pub trait Sealed {
    fn span(self) -> Span;
}

/// The points `origin + step * t`, for `t` from `first` to `last`.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    origin: Precise,
    step: Precise,
    /// A segment's end. It is kept as given, so that segments which share it agree on its side.
    end: Option<Precise>,
    first: f64,
}

#[inline]
pub(super) fn first(own: impl Straight2, other: impl Straight2) -> Option<f32> {
    // Adding zero turns -0 into +0.
    own.span().meet(&other.span()).map(|at| at as f32 + 0.0).filter(|at| at.is_finite())
}

impl Span {
    #[inline]
    fn endless(origin: Vec2, direction: Vec2, first: f64) -> Self {
        Self { origin: lift(origin), step: lift(direction), end: None, first }
    }

    #[inline]
    fn last(&self) -> f64 {
        if self.end.is_some() { 1.0 } else { f64::INFINITY }
    }

    #[inline]
    fn reaches(&self, at: f64) -> bool {
        (self.first..=self.last()).contains(&at)
    }

    /// Returns the origin's height above the line of `base`, and how much each step lowers it.
    #[inline]
    fn approach(&self, base: &Self) -> (f64, f64) {
        let height = |point: Precise| base.step.cross(point - base.origin).z;
        let start = height(self.origin);
        (start, self.end.map_or(self.step.cross(base.step).z, |end| start - height(end)))
    }

    #[inline]
    fn meet(&self, other: &Self) -> Option<f64> {
        let (height, descent) = self.approach(other);
        let (other_height, other_descent) = other.approach(self);
        if !(height + descent + other_height + other_descent).is_finite() {
            None
        } else if descent != 0.0 && other_descent != 0.0 {
            let at = height / descent;
            (self.reaches(at) && other.reaches(other_height / other_descent)).then_some(at)
        } else if height == 0.0 && other_height == 0.0 {
            self.meet_in_line(other)
        } else {
            None
        }
    }

    /// Meets a span on the same line. Either may be a point.
    #[cold]
    fn meet_in_line(&self, other: &Self) -> Option<f64> {
        if self.step.length_squared() == 0.0 {
            let is_on = self.origin == other.origin
                || (other.step.length_squared() > 0.0 && other.reaches(other.place(self.origin)));
            return is_on.then_some(0.0);
        }
        let origin = self.place(other.origin);
        let onward = f64::INFINITY * self.step.dot(other.step);
        let from = if other.first == 0.0 { origin } else { -onward };
        let to = other.end.map_or(onward, |end| self.place(end));
        let (low, high) = if from <= to { (from, to) } else { (to, from) };
        let nearest_to_origin = match (low, high) {
            (0.0.., _) => low,
            (_, ..0.0) => high,
            _ => 0.0,
        };
        (low <= high && self.reaches(nearest_to_origin)).then_some(nearest_to_origin)
    }

    /// Returns the `t` of a point on the span's line.
    fn place(&self, point: Precise) -> f64 {
        (point - self.origin).dot(self.step) / self.step.length_squared()
    }
}

#[inline]
fn lift(vector: Vec2) -> Precise {
    Precise::of(vector.extend(0.0))
}

impl Straight2 for Line2 {}
impl Straight2 for Ray2 {}
impl Straight2 for Segment2 {}

impl Sealed for Line2 {
    #[inline]
    fn span(self) -> Span {
        Span::endless(self.origin, self.direction, f64::NEG_INFINITY)
    }
}

impl Sealed for Ray2 {
    #[inline]
    fn span(self) -> Span {
        Span::endless(self.origin, self.direction, 0.0)
    }
}

impl Sealed for Segment2 {
    #[inline]
    fn span(self) -> Span {
        let (origin, end) = (lift(self.start), lift(self.end));
        Span { origin, step: end - origin, end: Some(end), first: 0.0 }
    }
}
