//! The plane.

use super::error::{ShapeError, unit};
use super::precise::Precise;
use crate::{Vec2, Vec3, Vec4};

/// The points `p` for which `normal.dot(p) + d` is zero.
///
/// ```
/// # use swathe_scalar::{Plane, Vec3};
/// let water = Plane::from_point_normal(Vec3::new(0.0, 2.0, 0.0), Vec3::Y)?;
/// let diver = Vec3::new(7.0, 0.5, 1.0);
/// assert_eq!(water.signed_distance(diver), -1.5);
/// assert_eq!(water.closest_point(diver), Vec3::new(7.0, 2.0, 1.0));
/// # Ok::<(), swathe_scalar::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Plane {
    /// It points to the plane's front. The constructors give it unit length; one of any other length makes
    /// the same plane, and each call is then slower.
    pub normal: Vec3,
    /// The signed distance of the origin from the plane, times the length of the normal.
    #[doc(alias = "distance")]
    pub d: f32,
}

impl Plane {
    /// Creates the plane through `point` that faces along `normal`, which may have any length.
    /// Unity's constructor takes the normal first.
    ///
    /// # Errors
    ///
    /// Returns a [`ShapeError`] if the normal is zero or an argument is not finite.
    #[doc(alias = "SetNormalAndPosition")]
    #[inline]
    pub fn from_point_normal(point: Vec3, normal: Vec3) -> Result<Self, ShapeError> {
        Self::through(point, Precise::of(normal), ShapeError::NoDirection)
    }

    /// Creates the plane through three points. It faces along `(b - a).cross(c - a)`.
    ///
    /// # Errors
    ///
    /// Returns a [`ShapeError`] if the points are on one line or not finite.
    #[doc(alias = "Set3Points")]
    #[inline]
    pub fn from_points(a: Vec3, b: Vec3, c: Vec3) -> Result<Self, ShapeError> {
        let normal = Precise::between(a, b).cross(Precise::between(a, c));
        Self::through(a, normal, ShapeError::Collinear)
    }

    /// Creates the plane through `point` that `u` and `v` span. It faces along `u.cross(v)`.
    ///
    /// # Errors
    ///
    /// Returns a [`ShapeError`] if the vectors are parallel or zero, or an argument is not finite.
    #[inline]
    pub fn from_point_vectors(point: Vec3, u: Vec3, v: Vec3) -> Result<Self, ShapeError> {
        Self::through(point, Precise::of(u).cross(Precise::of(v)), ShapeError::Collinear)
    }

    /// Creates the plane `ax + by + cz + d = 0` from `(a, b, c, d)`, at any scale.
    ///
    /// # Errors
    ///
    /// Returns a [`ShapeError`] if `(a, b, c)` is zero or a coefficient is not finite.
    #[inline]
    pub fn from_coefficients(coefficients: Vec4) -> Result<Self, ShapeError> {
        let scaled = Precise::of(coefficients.truncate());
        let normal = unit(Vec3::splat(coefficients.w), scaled, ShapeError::NoDirection)?;
        Self::rounded(normal, f64::from(coefficients.w) / scaled.length())
    }

    #[inline]
    fn through(point: Vec3, normal: Precise, if_zero: ShapeError) -> Result<Self, ShapeError> {
        let normal = unit(point, normal, if_zero)?;
        // The sum is that of `signed_distance`, so the point is exactly on the plane.
        Self::rounded(normal, (0.0 - normal.dot(point)).into())
    }

    #[inline]
    fn rounded(normal: Vec3, d: f64) -> Result<Self, ShapeError> {
        let d = d as f32;
        if d.is_finite() { Ok(Self { normal, d }) } else { Err(ShapeError::OutOfRange) }
    }

    /// Returns the same plane with a normal of unit length. If the normal [is so already](Vec3::is_normalized),
    /// or is zero or not finite, the plane keeps its bits.
    #[inline]
    #[must_use]
    pub fn normalized(self) -> Self {
        if self.normal.is_normalized() { self } else { self.rescaled() }
    }

    #[cold]
    #[inline(always)]
    fn rescaled(self) -> Self {
        let d = self.d / self.normal.length();
        self.normal.try_normalize().map_or(self, |normal| Self { normal, d })
    }

    /// Returns the signed distance of `point`, times the length of the normal.
    #[inline]
    pub(crate) fn height(self, point: Vec3) -> f32 {
        self.normal.dot(point) + self.d
    }

    /// Returns the same plane facing the other way.
    #[inline]
    #[must_use]
    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, d: -self.d }
    }

    /// Returns how far `point` is in front of the plane: a negative number if it is behind.
    ///
    /// Within `3e-7` of `point.length() + d.abs()`.
    #[doc(alias = "GetDistanceToPoint")]
    #[inline]
    #[must_use]
    pub fn signed_distance(self, point: Vec3) -> f32 {
        self.normalized().height(point)
    }

    /// Returns whether `point` is on the side that the normal points to. A point on the plane is
    /// on neither side, nor is NaN.
    #[doc(alias = "GetSide")]
    #[inline]
    #[must_use]
    pub fn has_in_front(self, point: Vec3) -> bool {
        self.height(point) > 0.0
    }

    /// The opposite side to [`has_in_front`](Self::has_in_front).
    #[inline]
    #[must_use]
    pub fn has_behind(self, point: Vec3) -> bool {
        self.height(point) < 0.0
    }

    /// Returns two unit vectors in the plane, at right angles, whose cross product is along the normal.
    ///
    /// They depend only on the normal, and may jump as it turns.
    #[inline]
    #[must_use]
    pub fn axes(self) -> [Vec3; 2] {
        let normal = self.normalized().normal;
        let u = normal.any_orthonormal_vector();
        [u, normal.cross(u)]
    }

    /// Returns the point that is `at.x` and `at.y` along the two [`axes`](Self::axes) from the plane's
    /// point nearest to the origin. Within `5e-7` of `at.length() + d.abs()`.
    ///
    /// ```
    /// # use swathe_scalar::{Plane, Vec2, Vec3};
    /// let (table, at) = (Plane { normal: Vec3::Y, d: -1.0 }, Vec2::new(3.0, 4.0));
    /// assert_eq!(table.point_at(at).distance(Vec3::Y), 5.0);
    /// assert_eq!(table.coordinates_of(table.point_at(at)), at);
    /// ```
    #[inline]
    #[must_use]
    pub fn point_at(self, at: Vec2) -> Vec3 {
        let (Self { normal, d }, [u, v]) = (self.normalized(), self.axes());
        u * at.x + v * at.y - normal * d
    }

    /// Returns what [`point_at`](Self::point_at) takes to the point of the plane nearest to `point`.
    #[inline]
    #[must_use]
    pub fn coordinates_of(self, point: Vec3) -> Vec2 {
        self.axes().map(|axis| axis.dot(point)).into()
    }

    /// Returns the point of the plane nearest to `point`, within `5e-7` of
    /// `point.length() + d.abs()`.
    #[doc(alias = "ClosestPointOnPlane")]
    #[inline]
    #[must_use]
    pub fn closest_point(self, point: Vec3) -> Vec3 {
        let plane = self.normalized();
        point - plane.normal * plane.height(point)
    }
}
