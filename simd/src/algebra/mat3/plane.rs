//! Packets of 3x3 matrices as affine maps of the plane.

#[cfg(doc)]
use swathe_scalar::Mat3;
use swathe_scalar::Vec2;

use crate::{Lanes, Mat3xN, Vec2xN, math};

impl<L: Lanes> Mat3xN<L> {
    /// [`Mat3::from_translation`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_translation(translation: Vec2xN<L>) -> Self {
        Self::from_plane(Vec2::X.into(), Vec2::Y.into(), translation)
    }

    /// [`Mat3::from_scale`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_scale(scale: Vec2xN<L>) -> Self {
        Self::from_diagonal(scale.extend(1.0))
    }

    /// [`Mat3::from_angle`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_angle(angle: L) -> Self {
        Self::from_scale_angle_translation(Vec2::ONE.into(), angle, Vec2::ZERO.into())
    }

    /// [`Mat3::from_scale_angle_translation`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_scale_angle_translation(
        scale: Vec2xN<L>,
        angle: impl Into<L>,
        translation: Vec2xN<L>,
    ) -> Self {
        let (sin, cos) = math::sin_cos(angle.into());
        let x_axis = Vec2xN::new(cos, sin);
        Self::from_plane(x_axis * scale.x, x_axis.perp() * scale.y, translation)
    }

    /// [`Mat3::transform_vector2`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn transform_vector2(&self, vector: Vec2xN<L>) -> Vec2xN<L> {
        self.x_axis.truncate() * vector.x + self.y_axis.truncate() * vector.y
    }

    /// [`Mat3::transform_point2`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn transform_point2(&self, point: Vec2xN<L>) -> Vec2xN<L> {
        self.transform_vector2(point) + self.z_axis.truncate()
    }

    #[inline(always)]
    fn from_plane(x_axis: Vec2xN<L>, y_axis: Vec2xN<L>, translation: Vec2xN<L>) -> Self {
        Self::from_cols(x_axis.extend(0.0), y_axis.extend(0.0), translation.extend(1.0))
    }
}
