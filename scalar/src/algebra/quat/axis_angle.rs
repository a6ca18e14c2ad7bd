//! A rotation as an axis and an angle.

use super::Quat;
use crate::algebra::vector::length;
use crate::{Vec3, math};

impl Quat {
    /// Creates a rotation about `axis`, which may have any length. A zero axis gives the identity.
    #[doc(alias = "AngleAxis")]
    #[inline]
    #[must_use]
    pub fn from_axis_angle(axis: Vec3, angle: f32) -> Self {
        let Some(axis) = axis.try_normalize() else { return Self::IDENTITY };
        Self::from_half_angle(axis, angle * 0.5)
    }

    /// Creates a rotation about X, which turns +Y towards +Z.
    #[inline]
    #[must_use]
    pub fn from_rotation_x(angle: f32) -> Self {
        let (sin, cos) = math::sin_cos(angle * 0.5);
        Self::from_xyzw(sin, 0.0, 0.0, cos)
    }

    /// Creates a rotation about Y, which turns +Z towards +X.
    #[inline]
    #[must_use]
    pub fn from_rotation_y(angle: f32) -> Self {
        let (sin, cos) = math::sin_cos(angle * 0.5);
        Self::from_xyzw(0.0, sin, 0.0, cos)
    }

    /// Creates a rotation about Z, which turns +X towards +Y.
    #[inline]
    #[must_use]
    pub fn from_rotation_z(angle: f32) -> Self {
        let (sin, cos) = math::sin_cos(angle * 0.5);
        Self::from_xyzw(0.0, 0.0, sin, cos)
    }

    /// Creates a rotation about `vector` by its length, such as an angular velocity times a time
    /// step. Zero gives the identity.
    #[inline]
    #[must_use]
    pub fn from_scaled_axis(vector: Vec3) -> Self {
        let (axis, half_angle) = (vector * 0.5).normalize_and_length();
        Self::from_half_angle(axis, half_angle)
    }

    /// Returns the unit axis and the angle, in `0..=pi`: the short way round, for `q` and `-q`
    /// alike. The identity gives +X and zero.
    #[doc(alias = "ToAngleAxis")]
    #[inline]
    #[must_use]
    pub fn to_axis_angle(self) -> (Vec3, f32) {
        let vector = self.xyz() * short_way(self.w);
        let (axis, sine) = length::split(vector, Vec3::X);
        (axis, 2.0 * math::atan2(sine, self.w.abs()))
    }

    /// Returns the axis times the angle of [`to_axis_angle`](Self::to_axis_angle).
    #[inline]
    #[must_use]
    pub fn to_scaled_axis(self) -> Vec3 {
        let (axis, angle) = self.to_axis_angle();
        axis * angle
    }

    /// Returns the angle in `0..=pi` of the shortest turn from one rotation to the other.
    ///
    /// Within `7e-7`, and a tiny angle is not lost. A `q` against `q` or `-q` gives exactly zero,
    /// as does a zero quaternion.
    #[doc(alias = "Angle")]
    #[inline]
    #[must_use]
    pub fn angle_between(self, rhs: Self) -> f32 {
        self.turn_to(rhs).to_axis_angle().1
    }

    /// Returns `self.inverse() * rhs` or its negative, precisely even if that is a tiny turn.
    #[inline]
    #[must_use]
    pub(super) fn turn_to(self, rhs: Self) -> Self {
        // `self.inverse() * self` has no vector part, so taking it away loses nothing.
        let Self { x, y, z, .. } = self.inverse() * (rhs.nearest_sign(self) - self);
        Self::from_xyzw(x, y, z, self.dot(rhs).abs())
    }

    /// Returns whichever of `self` and `-self` is nearer to `other`.
    #[inline]
    #[must_use]
    pub(super) fn nearest_sign(self, other: Self) -> Self {
        self * short_way(self.dot(other))
    }

    #[inline]
    pub(super) fn from_half_angle(axis: Vec3, half_angle: f32) -> Self {
        let (sin, cos) = math::sin_cos(half_angle);
        Self::from_vec4((axis * sin).extend(cos))
    }
}

/// Returns -1 if a turn goes the long way round, and otherwise 1.
#[inline]
pub(super) fn short_way(half_cosine: f32) -> f32 {
    // The sign is set as a bit, because a branch on it is hard to predict.
    f32::from_bits(1_f32.to_bits() | (u32::from(half_cosine < 0.0) << 31))
}
