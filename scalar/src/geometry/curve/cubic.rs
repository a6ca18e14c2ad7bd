//! The formula behind every curve.

use super::CurvePoint;
use crate::algebra::linear::Linear;
use crate::algebra::vector::length;

/// A cubic Bezier curve as its start, and then the three legs from each control point to the next.
///
/// Unlike control points, legs keep their precision when a short curve is far from the origin.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(transparent)]
pub struct Cubic<V>(pub [V; 4]);

impl<V: Linear> Cubic<V> {
    #[inline]
    pub(super) fn from_points([p0, p1, p2, p3]: [V; 4]) -> Self {
        Self([p0, p1 - p0, p2 - p1, p3 - p2])
    }

    /// Creates the curve that ends `chord` from `start`, with the given first and last legs.
    #[inline]
    pub(super) fn from_ends(start: V, chord: V, first: V, last: V) -> Self {
        Self([start, first, chord - first - last, last])
    }

    #[inline]
    pub(super) fn point(self, t: f32) -> V {
        let Self([start, a, b, c]) = self;
        let bend = b - a;
        start + (a * 3.0 + (bend * 3.0 + ((c - b) - bend) * t) * t) * t
    }

    #[inline]
    pub(super) fn tangent(self, t: f32) -> V {
        // Weighting the legs keeps the direction precise as it fades at a doubled end point.
        let Self([_, a, b, c]) = self;
        let rest = 1.0 - t;
        a * (rest * rest * 3.0) + b * (rest * t * 6.0) + c * (t * t * 3.0)
    }
}

impl<V: CurvePoint> Cubic<V> {
    #[inline]
    pub(super) fn direction(self, t: f32) -> V {
        let (direction, speed) = length::split(self.tangent(t), V::ZERO);
        if speed == 0.0 { self.direction_from_rest(t) } else { direction }
    }

    /// Where the curve stands still, it moves along the first derivative that is not zero.
    #[inline]
    fn direction_from_rest(self, t: f32) -> V {
        let Self([_, a, b, c]) = self;
        let second = (b - a) * (1.0 - t) + (c - b) * t;
        // The end has no way onwards, so it keeps the way that the curve came.
        let (direction, size) = length::split(second * if t == 1.0 { -1.0 } else { 1.0 }, V::ZERO);
        if size == 0.0 { length::split((c - b) - (b - a), V::ZERO).0 } else { direction }
    }
}
