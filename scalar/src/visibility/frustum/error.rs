//! Why a frustum was refused.

use core::fmt;

use crate::{Plane, Vec3};

/// The argument of a [`Frustum`](crate::Frustum) that makes no sense.
///
/// ```
/// # use swathe_scalar::{DepthRange, Frustum, FrustumError, Mat4};
/// let unset = Frustum::from_view_projection(&Mat4::ZERO, DepthRange::ZeroToOne);
/// assert_eq!(unset, Err(FrustumError::FlatMatrix));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum FrustumError {
    /// The matrix has an entry that is not finite.
    MatrixNotFinite,
    /// The matrix gives all points the same `x`, or the same `y`.
    FlatMatrix,
    /// The eye's position is not finite.
    Eye(Vec3),
    /// A plane is not finite, or its normal is zero.
    #[non_exhaustive]
    Plane {
        /// Its place in the list.
        index: usize,
        /// The plane.
        plane: Plane,
    },
}

impl fmt::Display for FrustumError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a frustum's ")?;
        match self {
            Self::MatrixNotFinite => f.write_str("matrix must be finite"),
            Self::FlatMatrix => f.write_str("matrix must not give all points the same x or y"),
            Self::Eye(eye) => write!(f, "eye must be finite, not {eye}"),
            Self::Plane { index, plane: Plane { normal, d } } => write!(
                f,
                "planes must be finite with non-zero normals, but plane {index} has normal {normal} and d {d}"
            ),
        }
    }
}

impl core::error::Error for FrustumError {}
