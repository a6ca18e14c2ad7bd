//! The 3x3 matrix as an affine map of the plane.

use crate::{Mat2, Mat3, Vec2, Vec3};

impl Mat3 {
    /// Creates a map of the plane that applies `matrix`, then translates.
    #[inline]
    #[must_use]
    pub const fn from_mat2_translation(matrix: Mat2, translation: Vec2) -> Self {
        let Mat2 { x_axis, y_axis } = matrix;
        Self::from_cols(x_axis.extend(0.0), y_axis.extend(0.0), translation.extend(1.0))
    }

    /// Creates a map of the plane that applies `matrix`.
    #[inline]
    #[must_use]
    pub const fn from_mat2(matrix: Mat2) -> Self {
        Self::from_mat2_translation(matrix, Vec2::ZERO)
    }

    /// Creates a translation of the plane.
    #[inline]
    #[must_use]
    pub const fn from_translation(translation: Vec2) -> Self {
        Self::from_mat2_translation(Mat2::IDENTITY, translation)
    }

    /// Creates a scaling of the plane. To scale space, use [`from_diagonal`](Self::from_diagonal).
    #[inline]
    #[must_use]
    pub const fn from_scale(scale: Vec2) -> Self {
        Self::from_diagonal(Vec3::new(scale.x, scale.y, 1.0))
    }

    /// Creates a rotation of the plane, which turns +X towards +Y.
    #[inline]
    #[must_use]
    pub fn from_angle(angle: f32) -> Self {
        Self::from_mat2(Mat2::from_angle(angle))
    }

    /// Creates a map of the plane that scales, then rotates, then translates.
    #[inline]
    #[must_use]
    pub fn from_scale_angle_translation(scale: Vec2, angle: f32, translation: Vec2) -> Self {
        Self::from_mat2_translation(Mat2::from_scale_angle(scale, angle), translation)
    }

    /// Splits a map of the plane as [`Mat2::to_scale_angle`] does, ignoring the bottom row.
    #[inline]
    #[must_use]
    pub fn to_scale_angle_translation(&self) -> (Vec2, f32, Vec2) {
        let (scale, angle) = Mat2::from_mat3(*self).to_scale_angle();
        (scale, angle, self.z_axis.truncate())
    }

    /// Transforms a 2D direction: translation and the bottom row play no part.
    #[inline]
    #[must_use]
    pub fn transform_vector2(&self, vector: Vec2) -> Vec2 {
        Mat2::from_mat3(*self) * vector
    }

    /// Transforms the normal of an edge by the [`Mat2::normal_matrix`] of the top left, and
    /// normalizes it. A zero normal, or an edge that is left with no length, gives zero.
    #[inline]
    #[must_use]
    pub fn transform_normal2(&self, normal: Vec2) -> Vec2 {
        (Mat2::from_mat3(*self).normal_matrix() * normal).normalize()
    }

    /// Transforms a 2D point, ignoring the bottom row.
    #[inline]
    #[must_use]
    pub fn transform_point2(&self, point: Vec2) -> Vec2 {
        self.transform_vector2(point) + self.z_axis.truncate()
    }
}
