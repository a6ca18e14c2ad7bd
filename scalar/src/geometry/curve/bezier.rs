//! Single Bezier curves.

use super::cubic::Cubic;
use super::{CurvePoint, arc_length};
use crate::algebra::vector::length;

/// A curve between two points that is drawn towards two others.
///
/// Its parameter runs from 0 to 1, and beyond them the curve carries on. Its coordinates must be
/// below `1e36`.
///
/// ```
/// # use swathe_scalar::{CubicBezier, Vec2};
/// let arch = CubicBezier::new(Vec2::ZERO, Vec2::Y, Vec2::ONE, Vec2::X);
/// assert_eq!(arch.point(0.5), Vec2::new(0.5, 0.75));
/// assert_eq!(arch.direction(0.5), Vec2::X);
/// assert!((arch.length() - 2.0).abs() < 1e-5);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct CubicBezier<V> {
    /// The start, the two handles and the end.
    pub points: [V; 4],
}

impl<V: CurvePoint> CubicBezier<V> {
    /// Creates a curve from its control points.
    #[inline]
    #[must_use]
    pub const fn new(start: V, start_handle: V, end_handle: V, end: V) -> Self {
        Self { points: [start, start_handle, end_handle, end] }
    }

    /// Returns the point at `t`.
    ///
    /// The ends are exact. Between them each component is within `1e-6` of the length of the
    /// control polygon, plus its own rounding.
    #[doc(alias = "EvaluatePosition")]
    #[inline]
    #[must_use]
    pub fn point(&self, t: f32) -> V {
        if t == 1.0 { self.points[3] } else { Cubic::from_points(self.points).point(t) }
    }

    /// Returns the derivative at `t`. It is zero at a cusp or a doubled end point.
    #[doc(alias = "EvaluateTangent")]
    #[inline]
    #[must_use]
    pub fn tangent(&self, t: f32) -> V {
        Cubic::from_points(self.points).tangent(t)
    }

    /// Returns the unit direction of travel at `t`.
    ///
    /// Where the tangent is zero, it is the way that the curve leaves, or at the end the way that
    /// it came. Only a curve of no length gives zero.
    #[inline]
    #[must_use]
    pub fn direction(&self, t: f32) -> V {
        Cubic::from_points(self.points).direction(t)
    }

    /// Returns the length from start to end, within 0.01%. It takes some microseconds.
    #[must_use]
    pub fn length(&self) -> f32 {
        let mut total = 0.0;
        arc_length::refit(Cubic::from_points(self.points), &mut |_, length| {
            total += f64::from(length);
        });
        total as f32
    }
}

/// A curve between two points that is drawn towards a third: an arc of a parabola.
///
/// Its methods are those of [`CubicBezier`], with the same bounds. For a pass, convert it with
/// [`to_cubic`](Self::to_cubic).
///
/// ```
/// # use swathe_scalar::{QuadraticBezier, Vec2};
/// let toss = QuadraticBezier::new(Vec2::ZERO, Vec2::new(1.0, 4.0), Vec2::new(2.0, 0.0));
/// assert_eq!(toss.point(0.5), Vec2::new(1.0, 2.0));
/// assert_eq!(toss.tangent(1.0), Vec2::new(2.0, -8.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(transparent)]
pub struct QuadraticBezier<V> {
    /// The start, the handle and the end.
    pub points: [V; 3],
}

impl<V: CurvePoint> QuadraticBezier<V> {
    /// Creates a curve from its control points.
    #[inline]
    #[must_use]
    pub const fn new(start: V, handle: V, end: V) -> Self {
        Self { points: [start, handle, end] }
    }

    /// Returns the point at `t`. The ends are exact.
    #[inline]
    #[must_use]
    pub fn point(&self, t: f32) -> V {
        let [start, handle, end] = self.points;
        let (first, last) = (handle - start, end - handle);
        if t == 1.0 { end } else { start + (first * 2.0 + (last - first) * t) * t }
    }

    /// Returns the derivative at `t`.
    #[inline]
    #[must_use]
    pub fn tangent(&self, t: f32) -> V {
        let [start, handle, end] = self.points;
        (handle - start) * (2.0 * (1.0 - t)) + (end - handle) * (2.0 * t)
    }

    /// Returns the unit direction of travel at `t`. Only a curve of no length gives zero.
    #[inline]
    #[must_use]
    pub fn direction(&self, t: f32) -> V {
        let (direction, speed) = length::split(self.tangent(t), V::ZERO);
        if speed == 0.0 {
            let [start, handle, end] = self.points;
            let bend = (end - handle) - (handle - start);
            return length::split(bend * if t == 1.0 { -1.0 } else { 1.0 }, V::ZERO).0;
        }
        direction
    }

    /// Returns the length from start to end.
    #[must_use]
    pub fn length(&self) -> f32 {
        // At the origin, the cubic's handles are rounded least.
        Self { points: self.points.map(|point| point - self.points[0]) }.to_cubic().length()
    }

    /// Returns the same curve as a cubic, but for the rounding of its handles.
    #[inline]
    #[must_use]
    pub fn to_cubic(&self) -> CubicBezier<V> {
        let [start, handle, end] = self.points;
        let towards_handle = |from: V| from + (handle - from) * (2.0 / 3.0);
        CubicBezier::new(start, towards_handle(start), towards_handle(end), end)
    }
}
