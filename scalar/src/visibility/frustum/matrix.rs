//! The frustum of a matrix.
//!
//! Each plane is a sum of two rows. Those of a perspective's far plane nearly cancel, so that the
//! rounding of the entries moves it a long way, and may turn it to face anywhere. Those of a
//! lopsided lens's side cancel a little. Such a plane is moved out by a bound on what rounding can
//! do within the view.

use super::precise::{HalfSpace, cross, dot};
use super::{Frustum, FrustumError};
use crate::{Camera, DepthRange, Mat4, Vec3};

/// The fraction of itself by which an entry of a matrix may be wrong.
const ENTRY_ERROR: f64 = f32::EPSILON as f64;
/// The error in a plane's normal, as a fraction of it, that the slack of each test covers.
const COVERED_ERROR: f64 = 2.0 * ENTRY_ERROR;
/// A bound that turns a plane by less than this is not worth improving on.
const TIGHT_ENOUGH: f64 = 4.0 * ENTRY_ERROR;

impl Frustum {
    /// Creates the frustum of a matrix from the world to clip space: perspective or orthographic,
    /// off centre or oblique, with a far plane or without.
    ///
    /// It keeps whatever would be visible if each entry were wrong by `1.2e-7` of itself. That
    /// matters to the far plane of a perspective whose depth is not [`DepthRange::OneToZero`]:
    /// it moves out by about `far / near` millionths of its distance, and is gone once rounding has
    /// lost it. [`perspective`](Self::perspective) has no such loss. It matters a little to an
    /// off-centre or oblique lens that sees more than 60 degrees from its axis, whose other planes
    /// may then be looser than the `4e-6` of [`Frustum`].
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
    let covered = sum.steepness() * COVERED_ERROR;
    if error.steepness() <= covered {
        return Some(sum);
    } else if error.steepness() >= sum.steepness() {
        return None;
    }

    // A bound needs `w` and two rows that fix a point with it. Which two do depends on the lens: one
    // row is usually parallel to `w`, and that is the depth for a camera, but not for a warped
    // shadow map.
    let in_view = bound_in_view(error.normal, others, w);
    if let Some(Bound { margin, .. }) = in_view
        && margin.steepness() <= sum.steepness() * TIGHT_ENOUGH
    {
        return Some(sum + margin);
    }
    let uncovered = error.normal.map(|error| (error - covered).max(0.0));
    let on_face = others.map(|other| bound_on_face(uncovered, a + b, other, w));
    let bounds = in_view.into_iter().chain(on_face.into_iter().flatten());
    Some(sum + bounds.min_by(|p, q| p.growth.total_cmp(&q.growth))?.margin)
}

/// A linear function that is at least as large as a plane's error.
#[derive(Clone, Copy)]
struct Bound {
    margin: HalfSpace,
    /// The most that it gains for each unit of `w`.
    growth: f64,
}

/// Bounds `weights . |point|` wherever the rows `a` and `b` are both within `-w..=w`.
/// There is none if the three rows do not fix a point.
fn bound_in_view(weights: [f64; 3], [a, b]: [HalfSpace; 2], w: HalfSpace) -> Option<Bound> {
    let solution = Solution::of([a, b, w]);
    let growth = solution.weighted(weights, |row| dot(row.map(f64::abs), [1.0; 3]));
    let mut margin = w * growth;
    margin.d += solution.size_of(weights, [a.d, b.d, w.d]);
    margin.d.is_finite().then_some(Bound { margin, growth })
}

/// Like [`bound_in_view`], but only where `face` is zero and `across` is within `-w..=w`. That is
/// enough, since an error elsewhere in the view moves no point across the face.
fn bound_on_face(
    weights: [f64; 3],
    face: HalfSpace,
    across: HalfSpace,
    w: HalfSpace,
) -> Option<Bound> {
    let solution = Solution::of([face, across, w]);
    // A size is convex, so between the face's two edges it is under the line that joins them.
    let [low, high] = [-1.0, 1.0].map(|edge| solution.size_of(weights, [0.0, edge, 1.0]));
    let mut margin = w * ((high + low) / 2.0) + across * ((high - low) / 2.0);
    margin.d += solution.size_of(weights, [face.d, across.d, w.d]);
    margin.d.is_finite().then_some(Bound { margin, growth: high.max(low) })
}

/// The way back from the values of three rows' normals to the point, by Cramer's rule.
struct Solution {
    /// What each value adds to the point, times the determinant.
    directions: [[f64; 3]; 3],
    determinant: f64,
}

impl Solution {
    fn of([a, b, c]: [HalfSpace; 3]) -> Self {
        let directions = [(b, c), (c, a), (a, b)].map(|(p, q)| cross(p.normal, q.normal));
        Self { directions, determinant: dot(a.normal, directions[0]).abs() }
    }

    /// Returns `weights . |point|` for the point that has these values.
    fn size_of(&self, weights: [f64; 3], values: [f64; 3]) -> f64 {
        self.weighted(weights, |row| dot(row, values).abs())
    }

    /// Sums over the axes what `size` makes of the three directions' components along each.
    fn weighted(&self, weights: [f64; 3], size: impl Fn([f64; 3]) -> f64) -> f64 {
        let sizes = [0, 1, 2].map(|axis| size(self.directions.map(|direction| direction[axis])));
        dot(weights, sizes) / self.determinant
    }
}
