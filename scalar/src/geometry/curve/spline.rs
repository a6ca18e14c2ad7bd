//! Curves through many points.

use alloc::vec::Vec;
use core::fmt;

use super::cubic::Cubic;
use super::error::try_collect;
use super::track::{Track, TrackBuilder};
use super::{CurveError, CurvePoint, Wrap, arc_length};
use crate::algebra::vector::length::length;
use crate::math;

pub(super) const MAX_SEGMENTS: usize = 1 << 18;

/// Whether a [`Spline`] joins up with its start.
///
/// ```
/// # use swathe_scalar::{Ends, Spline, Vec2};
/// let corners = [Vec2::ZERO, Vec2::X, Vec2::Y];
/// assert_eq!(Spline::catmull_rom(&corners, Ends::Open)?.point(3.0), Vec2::Y);
/// assert_eq!(Spline::catmull_rom(&corners, Ends::Closed)?.point(3.0), Vec2::ZERO);
/// # Ok::<(), swathe_scalar::CurveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Ends {
    /// It stops at its last point. Parameters and distances beyond its ends are clamped.
    Open,
    /// A last segment leads back to its first point. Parameters and distances go round and round.
    Closed,
}

/// A path of cubic segments, to follow by parameter or at constant speed.
///
/// The parameter counts segments: segment `i` runs from `i` to `i + 1`, and starts exactly on its
/// point. A distance is measured along the path. NaN gives NaN, as does infinity on a closed spline.
///
/// Making or loading a spline measures it. A segment with a sharp bend takes about 30 microseconds
/// and 2.5 KB, and a gentle one less. More than [`MAX_SEGMENTS`](Self::MAX_SEGMENTS) are refused
/// before any is measured.
///
/// A spline of no length, such as a single point, is valid: it stays where it is, and its direction
/// is zero.
///
/// ```
/// # use swathe_scalar::{Ends, Spline, Vec2};
/// let stops = [Vec2::ZERO, Vec2::new(1.0, 0.0), Vec2::new(10.0, 0.0)];
/// let road = Spline::centripetal_catmull_rom(&stops, Ends::Open)?;
/// assert_eq!(road.point(1.0), stops[1]);
/// assert!(road.point_at_distance(road.length() / 2.0).abs_diff_eq(Vec2::new(5.0, 0.0), 1e-4));
/// # Ok::<(), swathe_scalar::CurveError>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Spline<V> {
    by_parameter: Track<V>,
    by_distance: Track<V>,
    /// What it was made from, which is what serde stores.
    pub(crate) kind: SplineKind,
    pub(crate) points: Vec<V>,
}

/// Which constructor made a [`Spline`].
#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum SplineKind {
    CatmullRom,
    CentripetalCatmullRom,
    Bezier,
}

impl<V: CurvePoint> Spline<V> {
    /// The most segments that a spline may have: 262,144.
    pub const MAX_SEGMENTS: usize = MAX_SEGMENTS;

    /// Creates the uniform Catmull-Rom spline through every one of `points`.
    ///
    /// Its tangent is continuous. An open end heads straight for its neighbour.
    ///
    /// # Errors
    ///
    /// If there are no points, or one is not finite, or the spline has too many segments or is larger
    /// than `1e36`, or memory runs out.
    pub fn catmull_rom(points: &[V], ends: Ends) -> Result<Self, CurveError> {
        Self::through(SplineKind::CatmullRom, points, ends, |_| 1.0)
    }

    /// Like [`catmull_rom`](Self::catmull_rom), but no segment has a loop or a cusp, however
    /// unevenly the points are spaced. A doubled point makes a corner.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn centripetal_catmull_rom(points: &[V], ends: Ends) -> Result<Self, CurveError> {
        Self::through(SplineKind::CentripetalCatmullRom, points, ends, |chord| {
            math::sqrt(length(chord))
        })
    }

    /// Creates a chain of cubic Bezier curves from a point, two handles, a point, two handles, and
    /// so on. An open chain ends with a point, and a closed one with two handles.
    ///
    /// # Errors
    ///
    /// As for [`catmull_rom`](Self::catmull_rom), and if the points do not make whole segments.
    pub fn bezier(points: &[V], ends: Ends) -> Result<Self, CurveError> {
        CurveError::check(points)?;
        if points.len() % 3 != usize::from(ends == Ends::Open) {
            return Err(CurveError::PointCount(points.len()));
        }
        let (count, at) = (points.len() / 3, |index: usize| points[index % points.len()]);
        let segment = |index| Cubic::from_points([0, 1, 2, 3].map(|step| at(3 * index + step)));
        Self::new(SplineKind::Bezier, points, (0..count).map(segment), at(3 * count), ends)
    }

    /// Creates the Catmull-Rom spline whose knots are `interval(chord)` apart.
    fn through(
        kind: SplineKind,
        points: &[V],
        ends: Ends,
        interval: fn(V) -> f32,
    ) -> Result<Self, CurveError> {
        CurveError::check(points)?;
        let count = points.len() - usize::from(ends == Ends::Open);
        let at = |index: usize| points[index % points.len()];
        let chord = |index: usize| at(index % count + 1) - at(index % count);

        // The leg at the end where a segment meets its neighbour, if it has one.
        let leg = |own: V, neighbour: Option<V>| {
            let (near, far) = (interval(own), neighbour.map_or(0.0, interval));
            let blend = |other: V| {
                (other / far * near) * (near / (near + far)) + own * (far / (near + far))
            };
            neighbour.filter(|_| far > 0.0).map_or(own, blend) / 3.0
        };
        let segment = |index: usize| {
            let closed = ends == Ends::Closed;
            let previous = (closed || index > 0).then(|| chord(index + count - 1));
            let next = (closed || index + 1 < count).then(|| chord(index + 1));
            let own = chord(index);
            Cubic::from_ends(at(index), own, leg(own, previous), leg(own, next))
        };
        Self::new(kind, points, (0..count).map(segment), at(count), ends)
    }

    fn new(
        kind: SplineKind,
        points: &[V],
        segments: impl ExactSizeIterator<Item = Cubic<V>>,
        last: V,
        ends: Ends,
    ) -> Result<Self, CurveError> {
        if segments.len() > MAX_SEGMENTS {
            return Err(CurveError::TooManySegments(segments.len()));
        }
        let wrap = if ends == Ends::Closed { Wrap::Loop } else { Wrap::Clamp };
        let mut track = TrackBuilder::new(0.0);
        segments.zip(1_usize..).try_for_each(|(segment, end)| track.push(segment, end as f32))?;
        let by_parameter = track.finish(last, wrap)?.with_headings()?;

        let (mut track, mut travelled) = (TrackBuilder::new(0.0), 0.0);
        for &segment in &by_parameter.pieces[..by_parameter.pieces.len() - 1] {
            let mut outcome = Ok(());
            arc_length::refit(segment, &mut |piece, length| {
                travelled += f64::from(length);
                outcome = outcome.and_then(|()| track.push(piece, travelled as f32));
            });
            outcome?;
        }
        let by_distance = track.finish(last, wrap)?;
        Ok(Self { by_parameter, by_distance, kind, points: try_collect(points.iter().copied())? })
    }

    /// Returns the number of segments, which is the parameter at the end.
    #[inline]
    #[must_use]
    pub fn segment_count(&self) -> usize {
        self.by_parameter.pieces.len() - 1
    }

    /// Returns whether the spline is open or closed.
    #[inline]
    #[must_use]
    pub fn ends(&self) -> Ends {
        if self.by_parameter.domain.after == Wrap::Loop { Ends::Closed } else { Ends::Open }
    }

    /// Returns the distance from start to end, within 0.01%.
    #[doc(alias = "GetLength")]
    #[inline]
    #[must_use]
    pub fn length(&self) -> f32 {
        self.by_distance.domain.end
    }

    /// Returns the point at parameter `t`.
    #[doc(alias = "EvaluatePosition")]
    #[inline]
    #[must_use]
    pub fn point(&self, t: f32) -> V {
        self.by_parameter.point(t)
    }

    /// Returns the derivative at parameter `t`. Where segments meet, it is the later one's.
    #[doc(alias = "EvaluateTangent")]
    #[inline]
    #[must_use]
    pub fn tangent(&self, t: f32) -> V {
        let (index, t) = self.by_parameter.locate(t);
        self.by_parameter.pieces[index].tangent(t)
    }

    /// Returns the unit direction at parameter `t`, as [`CubicBezier`](crate::CubicBezier) does.
    ///
    /// A segment of no length, between repeated points, faces the way that the spline next moves.
    /// At an open end, it keeps the way that the spline came.
    #[inline]
    #[must_use]
    pub fn direction(&self, t: f32) -> V {
        self.by_parameter.pose(t).1
    }

    /// Returns the point that is `distance` along the spline.
    ///
    /// It misses the true point by at most 0.01% of the spline's length, plus its own rounding.
    /// As the distance grows it moves at a speed within 0.1% of 1, also through cusps and doubled
    /// points. The ends are exact.
    #[inline]
    #[must_use]
    pub fn point_at_distance(&self, distance: f32) -> V {
        self.by_distance.point(distance)
    }

    /// Returns the unit direction at `distance` along the spline.
    #[inline]
    #[must_use]
    pub fn direction_at_distance(&self, distance: f32) -> V {
        self.by_distance.pose(distance).1
    }

    /// Returns `distance` after `dt` seconds at `speed`, which may be negative.
    ///
    /// The result is in `0..=length`, so it loses no precision lap after lap. If `dt` is zero,
    /// negative or NaN, it is `distance`.
    #[inline]
    #[must_use]
    pub fn advance(&self, distance: f32, speed: f32, dt: f32) -> f32 {
        self.by_distance.domain.advance(distance, speed, dt)
    }
}

impl<V: CurvePoint> fmt::Debug for Spline<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Spline")
            .field("segment_count", &self.segment_count())
            .field("ends", &self.ends())
            .field("length", &self.length())
            .finish_non_exhaustive()
    }
}

/// Returns a spline as a function of its parameter.
#[inline]
#[must_use]
pub fn track_by_parameter<V>(spline: &Spline<V>) -> &Track<V> {
    &spline.by_parameter
}

/// Returns a spline as a function of distance.
#[inline]
#[must_use]
pub fn track_by_distance<V>(spline: &Spline<V>) -> &Track<V> {
    &spline.by_distance
}
