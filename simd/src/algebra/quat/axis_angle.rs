//! Rotations as axes and angles.

use swathe_scalar::{Quat, Vec3};

use super::QuatxN;
use crate::algebra::vector::length;
use crate::{LaneMask, Lanes, Vec3xN, math};

impl<L: Lanes> QuatxN<L> {
    /// [`Quat::from_axis_angle`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_axis_angle(axis: Vec3xN<L>, angle: impl Into<L>) -> Self {
        let (axis, usable) = axis.try_normalize();
        Self::select(usable, Self::from_half_angle(axis, angle.into() * 0.5), Quat::IDENTITY.into())
    }

    /// [`Quat::from_rotation_x`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_rotation_x(angle: L) -> Self {
        let (sin, cos) = math::sin_cos(angle * 0.5);
        Self { x: sin, w: cos, ..Self::default() }
    }

    /// [`Quat::from_rotation_y`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_rotation_y(angle: L) -> Self {
        let (sin, cos) = math::sin_cos(angle * 0.5);
        Self { y: sin, w: cos, ..Self::default() }
    }

    /// [`Quat::from_rotation_z`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_rotation_z(angle: L) -> Self {
        let (sin, cos) = math::sin_cos(angle * 0.5);
        Self { z: sin, w: cos, ..Self::default() }
    }

    /// [`Quat::from_scaled_axis`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_scaled_axis(vector: Vec3xN<L>) -> Self {
        let (axis, half_angle) = (vector * 0.5).normalize_and_length();
        Self::from_half_angle(axis, half_angle)
    }

    /// [`Quat::to_axis_angle`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn to_axis_angle(self) -> (Vec3xN<L>, L) {
        let vector = self.xyz() * short_way(self.w);
        let (axis, sine) = length::split::<L, _>(vector, Vec3::X.into());
        (axis, math::atan2(sine, self.w.abs()) * 2.0)
    }

    /// [`Quat::to_scaled_axis`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn to_scaled_axis(self) -> Vec3xN<L> {
        let (axis, angle) = self.to_axis_angle();
        axis * angle
    }

    /// [`Quat::angle_between`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn angle_between(self, rhs: Self) -> L {
        self.turn_to(rhs).to_axis_angle().1
    }

    #[inline(always)]
    pub(super) fn turn_to(self, rhs: Self) -> Self {
        let Self { x, y, z, .. } = self.inverse() * (rhs.nearest_sign(self) - self);
        Self::from_xyzw(x, y, z, self.dot(rhs).abs())
    }

    #[inline(always)]
    pub(super) fn nearest_sign(self, other: Self) -> Self {
        self * short_way(self.dot(other))
    }

    #[inline(always)]
    pub(super) fn from_half_angle(axis: Vec3xN<L>, half_angle: L) -> Self {
        let (sin, cos) = math::sin_cos(half_angle);
        Self::from_vec4((axis * sin).extend(cos))
    }
}

#[inline(always)]
pub(super) fn short_way<L: Lanes>(half_cosine: L) -> L {
    half_cosine.cmplt(0.0).select(-1.0, 1.0)
}
