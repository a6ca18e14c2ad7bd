//! The frustum of a matrix.
//!
//! Each plane is a sum of two rows. Those of a perspective's far plane nearly cancel, so that the
//! rounding of the entries moves it a long way, and may turn it to face anywhere.

use super::precise::{HalfSpace, cross, dot};
use super::{Frustum, FrustumError};
use crate::{Camera, DepthRange, Mat4, Vec3};

/// The fraction of itself by which an entry of a matrix may be wrong.
const ENTRY_ERROR: f64 = f32::EPSILON as f64;

impl Frustum {
    /// Creates the frustum of a matrix from the world to clip space: perspective or orthographic,
    /// off centre or oblique, with a far plane or without.
    ///
    /// It keeps whatever would be visible if each entry were wrong by `1.2e-7` of itself. That
    /// matters to the far plane of a perspective whose depth is not [`DepthRange::OneToZero`]:
    /// it moves out by about `far / near` millionths of its distance, and is gone once rounding has
    /// lost it. [`perspective`](Self::perspective) has no such loss.
    ///
    /// ```
    /// # use swathe_scalar::{DepthRange, Frustum, Handedness, Mat4, Vec3};
    /// let depth = DepthRange::OneToZero;
    /// let lens = Mat4::perspective(1.0, 1.5, 0.1, f32::INFINITY, Handedness::Right, depth).unwrap();
    /// let view = Frustum::from_view_projection(&lens, depth)?;
    /// assert!(view.contains(Vec3::Z * -1e9) && !view.contains(Vec3::Z));
    /// # Ok::<(), swathe_scalar::FrustumError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Returns a [`FrustumError`] if the matrix is not finite, or gives a picture of no area.
    #[doc(alias = "CalculateFrustumPlanes", alias = "from_clip_from_world")]
    pub fn from_view_projection(matrix: &Mat4, depth: DepthRange) -> Result<Self, FrustumError> {
        Self::from_relative_view_projection(matrix, Vec3::ZERO, depth)
    }

    /// Like [`from_view_projection`](Self::from_view_projection), for a matrix that takes offsets
    /// from `eye` to clip space. It culls as tightly far from the origin as near it.
    ///
    /// # Errors
    ///
    /// Returns a [`FrustumError`] that names the argument which makes no sense.
    pub fn from_relative_view_projection(
        matrix: &Mat4,
        eye: Vec3,
        depth: DepthRange,
    ) -> Result<Self, FrustumError> {
        if !matrix.is_finite() {
            Err(FrustumError::MatrixNotFinite)
        } else if [0, 1].iter().any(|&row| matrix.row(row).truncate() == Vec3::ZERO) {
            Err(FrustumError::FlatMatrix)
        } else if !eye.is_finite() {
            Err(FrustumError::Eye(eye))
        } else {
            Ok(Self::from_rows(matrix, eye, depth))
        }
    }

    /// Creates the frustum of a camera, as
    /// [`from_relative_view_projection`](Self::from_relative_view_projection) does.
    #[must_use]
    pub fn from_camera(camera: &Camera) -> Self {
        Self::from_rows(&camera.relative_view_projection(), camera.position(), camera.depth_range())
    }

    fn from_rows(matrix: &Mat4, eye: Vec3, depth: DepthRange) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| HalfSpace::from(matrix.row(row)));
        let (near, far) = (f64::from(depth.near()), f64::from(depth.far()));
        // Each row, where its range starts and ends, and the other two rows.
        let limits = [
            (x, -1.0, 1.0, [y, z]),
            (x, 1.0, -1.0, [y, z]),
            (y, -1.0, 1.0, [x, z]),
            (y, 1.0, -1.0, [x, z]),
            (z, near, far, [x, y]),
            (z, far, near, [x, y]),
        ];
        let half_spaces = limits.into_iter().filter_map(|(row, start, end, others)| {
            let inwards = if start < end { 1.0 } else { -1.0 };
            sum_of_rows(row * inwards, w * (-start * inwards), others, w)
        });
        Self::new(eye, half_spaces)
    }
}

/// Returns a half-space that holds every visible point of `a + b`, however the two were rounded.
fn sum_of_rows(
    a: HalfSpace,
    b: HalfSpace,
    others: [HalfSpace; 2],
    w: HalfSpace,
) -> Option<HalfSpace> {
    let error = (a.abs() + b.abs()) * ENTRY_ERROR;
    let mut sum = a + b;
    sum.d += error.d;
    if error.steepness() <= sum.steepness() * (2.0 * ENTRY_ERROR) {
        // Little has cancelled, and the slack of each test covers it.
        Some(sum)
    } else if error.steepness() < sum.steepness() {
        Some(sum + bound_in_view(error.normal, others, w)?)
    } else {
        None
    }
}

/// Returns a linear function that is at least `weights . |point|` wherever the rows `a` and `b`
/// are both within `-w..=w`. There is none if the three rows do not fix a point.
fn bound_in_view(weights: [f64; 3], [a, b]: [HalfSpace; 2], w: HalfSpace) -> Option<HalfSpace> {
    // By Cramer's rule, a point is the eye plus these directions times its `a`, `b` and `w`.
    let directions = [(b, w), (w, a), (a, b)].map(|(p, q)| cross(p.normal, q.normal));
    let determinant = dot(a.normal, directions[0]).abs();
    let (mut eye, mut spread) = (0.0, 0.0);
    for (axis, weight) in weights.into_iter().enumerate() {
        let along_axis = directions.map(|direction| direction[axis]);
        eye += weight * dot(along_axis, [a.d, b.d, w.d]).abs();
        spread += weight * dot(along_axis.map(f64::abs), [1.0; 3]);
    }
    let mut bound = w * (spread / determinant);
    bound.d += eye / determinant;
    bound.d.is_finite().then_some(bound)
}
