//! Why a shape was refused.

use core::fmt;

use super::precise::Precise;
use crate::Vec3;

/// The reason that no ray, line or plane fits the arguments.
///
/// ```
/// # use swathe_scalar::{Plane, Ray, ShapeError, Vec3};
/// assert_eq!(Ray::new(Vec3::X, Vec3::ZERO), Err(ShapeError::NoDirection));
/// assert_eq!(Plane::from_points(Vec3::ZERO, Vec3::X, -Vec3::X), Err(ShapeError::Collinear));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShapeError {
    /// An argument is infinite or NaN.
    NotFinite,
    /// The direction or the normal is zero, or the two points are the same.
    NoDirection,
    /// The three points or the two vectors lie along one line, and so span no plane.
    Collinear,
    /// The plane is too far from the origin for `f32` to hold the distance.
    OutOfRange,
}

impl fmt::Display for ShapeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotFinite => "a shape's points and vectors must be finite",
            Self::NoDirection => "a shape's direction or normal must not be zero",
            Self::Collinear => "a plane's points or vectors must not lie along one line",
            Self::OutOfRange => "a plane's distance from the origin must fit in an f32",
        })
    }
}

impl core::error::Error for ShapeError {}

/// Checks the point and the vector that make a shape, and returns the vector at unit length.
///
/// It is rounded once, so that parallel vectors of different lengths stay parallel.
#[inline]
pub(super) fn unit(point: Vec3, vector: Precise, if_zero: ShapeError) -> Result<Vec3, ShapeError> {
    if !(point.is_finite() && vector.length_squared().is_finite()) {
        return Err(ShapeError::NotFinite);
    }
    vector.direction().ok_or(if_zero)
}
