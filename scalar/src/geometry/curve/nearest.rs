//! The place on a spline that is nearest to a point.

use super::cubic::Cubic;
use super::spline::track_by_distance;
use super::track::find_span;
use super::{CurvePoint, Spline};
use crate::algebra::vector::length::length;
use crate::math;

/// A spline by distance moves no faster than this.
const TOP_SPEED: f32 = 1.01;
/// A piece bends so little that none of this many parts has two places nearer than their surroundings.
const PARTS: u16 = 4;
/// So many places, evenly spread, give the search a good start.
const SAMPLES: u16 = 8;

impl<V: CurvePoint> Spline<V> {
    /// Returns how far along the spline it comes nearest to `point`: where a guard rejoins its patrol,
    /// or how far a car has got round a track. A point that is not finite gives NaN.
    ///
    /// [`point_at_distance`](Self::point_at_distance) gives the place itself. No other place that it
    /// gives is nearer by more than `1e-6` of the sum of the spline's length and the largest coordinate.
    ///
    /// ```
    /// # use swathe_scalar::{Ends, Spline, Vec2};
    /// let road = Spline::catmull_rom(&[Vec2::ZERO, Vec2::X * 10.0], Ends::Open)?;
    /// assert!((road.closest_distance_along(Vec2::new(4.0, 3.0)) - 4.0).abs() < 1e-4);
    /// # Ok::<(), swathe_scalar::CurveError>(())
    /// ```
    #[doc(alias = "GetNearestPoint", alias = "project", alias = "nearest")]
    #[must_use]
    pub fn closest_distance_along(&self, point: V) -> f32 {
        if !point.all(f32::is_finite) {
            return f32::NAN;
        }
        let track = track_by_distance(self);
        let mut best = Place { away: f32::INFINITY, along: 0.0 };
        for sample in 0..=SAMPLES {
            let along = self.length() * (f32::from(sample) / f32::from(SAMPLES));
            best.offer(length(track.point(along) - point), along);
        }
        let mut index = 0;
        while index + 1 < track.pieces.len() {
            let (Cubic([start, a, b, c]), span) = (track.pieces[index], track.spans[index]);
            // The spline must go at least this far before it can be nearer than the best place.
            let resume = span.from + (length(start - point) - best.away) / TOP_SPEED;
            if resume > span.to {
                index = find_span(&track.spans, math::min(resume, self.length())).max(index + 1);
                continue;
            }
            dips(Cubic([start - point, a, b, c]), |away, t| {
                best.offer(away, span.from + (span.to - span.from) * t);
            });
            index += 1;
        }
        math::min(best.along, self.length())
    }

    /// Returns the point of the spline that is nearest to `point`, at
    /// [`closest_distance_along`](Self::closest_distance_along).
    #[must_use]
    pub fn closest_point(&self, point: V) -> V {
        self.point_at_distance(self.closest_distance_along(point))
    }
}

struct Place {
    away: f32,
    along: f32,
}

impl Place {
    fn offer(&mut self, away: f32, along: f32) {
        if (away, along) < (self.away, self.along) {
            *self = Self { away, along };
        }
    }
}

/// Gives `offer` the distance from the origin and the parameter of each place where `piece` may be
/// nearest to it: its start, and wherever it turns from coming closer to going away.
fn dips<V: CurvePoint>(piece: Cubic<V>, mut offer: impl FnMut(f32, f32)) {
    // The tangent is brought to about unit length, so that the product stays in range.
    let Cubic([start, a, b, c]) = piece;
    let size = length(a) + length(b) + length(c);
    let is_closing = |t: f32| piece.point(t).dot(piece.tangent(t) / size) < 0.0;
    offer(length(start), 0.0);
    let mut was_closing = is_closing(0.0);
    for part in 0..PARTS {
        let [mut before, mut after] = [part, part + 1].map(|end| f32::from(end) / f32::from(PARTS));
        let closes = is_closing(after);
        if was_closing && !closes {
            for _ in 0..f32::MANTISSA_DIGITS - PARTS.ilog2() {
                let middle = (before + after) * 0.5;
                (before, after) =
                    if is_closing(middle) { (middle, after) } else { (before, middle) };
            }
            offer(length(piece.point(after)), after);
        }
        was_closing = closes;
    }
}
