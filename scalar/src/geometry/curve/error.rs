//! Why a curve could not be made.

use alloc::vec::Vec;
use core::fmt;

use super::spline::MAX_SEGMENTS;

/// Why a [`Spline`](crate::Spline) or an [`AnimationCurve`](crate::AnimationCurve) could not be
/// made. A key here is a keyframe or a control point.
///
/// ```
/// # use swathe_scalar::{AnimationCurve, CurveError};
/// let backwards = AnimationCurve::linear(&[(1.0, 5.0), (0.0, 7.0)]);
/// assert_eq!(backwards, Err(CurveError::Unsorted(1)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CurveError {
    /// There are no keys.
    Empty,
    /// The key at this index has a number that is infinite or NaN.
    NotFinite(usize),
    /// The keyframe at this index is no later than the one before it.
    Unsorted(usize),
    /// This many control points do not make whole Bezier segments.
    PointCount(usize),
    /// A spline would have this many segments, which is more than [`Spline::MAX_SEGMENTS`](crate::Spline::MAX_SEGMENTS).
    TooManySegments(usize),
    /// The keys are finite, but so large or steep that the curve would overflow.
    TooLarge,
    /// There is not enough memory for the curve's tables.
    OutOfMemory,
    /// No table is within the tolerance that a curve is to be baked to.
    Tolerance,
}

impl CurveError {
    /// Checks that there are keys, and that each is finite.
    pub(super) fn check<K: bytemuck::Pod>(keys: &[K]) -> Result<(), Self> {
        let floats = bytemuck::must_cast_slice::<K, f32>(keys);
        match floats.iter().position(|float| !float.is_finite()) {
            Some(index) => Err(Self::NotFinite(index / (floats.len() / keys.len()))),
            None if keys.is_empty() => Err(Self::Empty),
            None => Ok(()),
        }
    }
}

/// Collects without aborting if memory runs out, as it may for a curve that comes from a file.
pub(super) fn try_collect<T>(
    items: impl ExactSizeIterator<Item = T>,
) -> Result<Vec<T>, CurveError> {
    let mut all = Vec::new();
    all.try_reserve_exact(items.len()).map_err(|_| CurveError::OutOfMemory)?;
    all.extend(items);
    Ok(all)
}

impl fmt::Display for CurveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => f.write_str("a curve needs at least one key"),
            Self::NotFinite(index) => {
                write!(f, "a curve's keys must be finite, but key {index} is not")
            }
            Self::Unsorted(index) => {
                write!(
                    f,
                    "a curve's times must increase, but key {index} is no later than the one before"
                )
            }
            Self::PointCount(count) => write!(
                f,
                "a Bezier spline takes 3 points a segment, and 1 more if it is open, not {count} in all"
            ),
            Self::TooManySegments(count) => {
                write!(f, "a spline may have up to {MAX_SEGMENTS} segments, not {count}")
            }
            Self::TooLarge => f.write_str("a curve this large or steep would overflow an f32"),
            Self::OutOfMemory => f.write_str("there is not enough memory for a curve this long"),
            Self::Tolerance => f.write_str("no table is that close to the curve: allow more error"),
        }
    }
}

impl core::error::Error for CurveError {}
