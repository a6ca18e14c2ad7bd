//! A number that changes with time.

use alloc::vec::Vec;
use core::fmt;

use super::cubic::Cubic;
use super::error::try_collect;
use super::track::{Track, TrackBuilder};
use super::{CurveError, Wrap};
use crate::math;

/// A value that an [`AnimationCurve`] takes at a time, with its slope on each side.
///
/// ```
/// # use swathe_scalar::Keyframe;
/// let bounce = Keyframe::new(0.5, 0.0, -4.0, 3.0);
/// assert!(bounce.in_tangent < 0.0 && bounce.out_tangent > 0.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Keyframe {
    /// When the curve has this value.
    pub time: f32,
    /// The value.
    pub value: f32,
    /// The change a second with which the curve arrives.
    pub in_tangent: f32,
    /// The change a second with which it leaves.
    pub out_tangent: f32,
}

impl Keyframe {
    /// Creates a keyframe.
    #[inline]
    #[must_use]
    pub const fn new(time: f32, value: f32, in_tangent: f32, out_tangent: f32) -> Self {
        Self { time, value, in_tangent, out_tangent }
    }

    /// Creates a keyframe at which the curve is level, so that it eases in and out.
    #[inline]
    #[must_use]
    pub const fn flat(time: f32, value: f32) -> Self {
        Self::new(time, value, 0.0, 0.0)
    }
}

/// A number that follows cubic Hermite curves from keyframe to keyframe.
///
/// ```
/// # use swathe_scalar::{AnimationCurve, Keyframe, Wrap};
/// let pulse = AnimationCurve::new(&[Keyframe::flat(0.0, 0.0), Keyframe::flat(1.0, 100.0)])?
///     .with_wrap(Wrap::Clamp, Wrap::PingPong);
/// assert_eq!([-5.0, 0.25, 1.75].map(|time| pulse.evaluate(time)), [0.0, 15.625, 15.625]);
/// # Ok::<(), swathe_scalar::CurveError>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct AnimationCurve {
    keys: Vec<Keyframe>,
    track: Track<f32>,
}

impl AnimationCurve {
    /// Creates a curve that is clamped at both ends. A single key makes it constant.
    ///
    /// # Errors
    ///
    /// If there are no keys, one is not finite, their times do not strictly increase, or a time or
    /// the curve is larger than `1e36`, or memory runs out.
    pub fn new(keys: &[Keyframe]) -> Result<Self, CurveError> {
        check(keys)?;
        let mut track = TrackBuilder::new(keys[0].time);
        for (from, to) in keys.iter().zip(&keys[1..]) {
            let leg = |slope: f32| slope * (to.time - from.time) / 3.0;
            let (first, last) = (leg(from.out_tangent), leg(to.in_tangent));
            track
                .push(Cubic::from_ends(from.value, to.value - from.value, first, last), to.time)?;
        }
        let track = track.finish(keys[keys.len() - 1].value, Wrap::Clamp)?;
        Ok(Self { keys: try_collect(keys.iter().copied())?, track })
    }

    /// Creates a curve of straight lines between `(time, value)` pairs.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn linear(points: &[(f32, f32)]) -> Result<Self, CurveError> {
        Self::with_tangents(points, |before, after| (before, after))
    }

    /// Creates a smooth curve through `(time, value)` pairs that never overshoots them. It is level
    /// at both ends, and at each peak and trough.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    #[doc(alias = "EaseInOut", alias = "ClampedAuto")]
    pub fn smooth(points: &[(f32, f32)]) -> Result<Self, CurveError> {
        Self::with_tangents(points, |before, after| {
            // The harmonic mean is at most twice the lesser slope, and up to three times is safe.
            let same_way = math::min(before, after) > 0.0 || math::max(before, after) < 0.0;
            let slope = if same_way { 2.0 / (1.0 / before + 1.0 / after) } else { 0.0 };
            (slope, slope)
        })
    }

    /// `tangents` gets the slopes of the lines to a key's neighbours, or 0 where it has none.
    fn with_tangents(
        points: &[(f32, f32)],
        tangents: fn(f32, f32) -> (f32, f32),
    ) -> Result<Self, CurveError> {
        let mut keys =
            try_collect(points.iter().map(|&(time, value)| Keyframe::flat(time, value)))?;
        check(&keys)?;
        let mut slopes = points.iter().zip(&points[1..]).map(|(a, b)| (b.1 - a.1) / (b.0 - a.0));
        let mut before = 0.0;
        for key in &mut keys {
            let after = slopes.next().unwrap_or(0.0);
            (key.in_tangent, key.out_tangent) = tangents(before, after);
            before = after;
        }
        // The points have passed, so only a slope can be at fault.
        Self::new(&keys).map_err(|error| match error {
            CurveError::NotFinite(_) => CurveError::TooLarge,
            other => other,
        })
    }

    /// Sets what the curve does before its first key and after its last.
    #[doc(alias = "preWrapMode", alias = "postWrapMode")]
    #[inline]
    #[must_use]
    pub fn with_wrap(mut self, before: Wrap, after: Wrap) -> Self {
        (self.track.domain.before, self.track.domain.after) = (before, after);
        self
    }

    /// Returns what the curve does before its first key and after its last.
    #[inline]
    #[must_use]
    pub fn wrap(&self) -> (Wrap, Wrap) {
        (self.track.domain.before, self.track.domain.after)
    }

    /// Returns the keyframes, of which there is at least one.
    #[inline]
    #[must_use]
    pub fn keys(&self) -> &[Keyframe] {
        &self.keys
    }

    /// Returns the value at `time`.
    ///
    /// It is exact at each key's own time, the last included. Between two keys it is within `1e-6`
    /// of how far it and its handles rise and fall there, plus its own rounding. NaN gives NaN, as
    /// does an infinite time that is not clamped.
    #[doc(alias = "Evaluate")]
    #[inline]
    #[must_use]
    pub fn evaluate(&self, time: f32) -> f32 {
        self.track.point(time)
    }
}

impl fmt::Debug for AnimationCurve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnimationCurve")
            .field("keys", &self.keys)
            .field("wrap", &self.wrap())
            .finish()
    }
}

fn check(keys: &[Keyframe]) -> Result<(), CurveError> {
    CurveError::check(keys)?;
    let unsorted = (1..keys.len()).find(|&index| keys[index].time <= keys[index - 1].time);
    unsorted.map_or(Ok(()), |index| Err(CurveError::Unsorted(index)))
}

/// Returns a curve as a function of time.
#[inline]
#[must_use]
pub fn track_by_time(curve: &AnimationCurve) -> &Track<f32> {
    &curve.track
}
