//! Angles between 3D vectors, and yaw and pitch.

use swathe_scalar::Handedness;
#[cfg(doc)]
use swathe_scalar::Vec3;

use super::Vec3xN;
use crate::algebra::vector::length;
use crate::{LaneMask, Lanes, QuatxN, Vec2xN, math};

impl<L: Lanes> Vec3xN<L> {
    /// [`Vec3::angle_between`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn angle_between(self, rhs: Self) -> L {
        let (from, to) = length::moderate(self, rhs);
        math::atan2(from.cross(to).length_squared().sqrt(), from.dot(to))
    }

    /// [`Vec3::signed_angle_between`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn signed_angle_between(self, rhs: Self, axis: Self) -> L {
        let (from, to) = length::moderate(self, rhs);
        let angle = self.angle_between(rhs);
        length::alignment::<L, _>(from.cross(to), axis).cmplt(0.0).select(-angle, angle)
    }

    /// [`Vec3::angle_to`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn angle_to(self, rhs: Self, axis: Self) -> L {
        let axis = axis.normalize();
        let (from, to) = length::moderate(self, rhs);
        let (from, to) = (axis.cross(from), axis.cross(to));
        math::atan2(from.cross(to).dot(axis) + 0.0, from.dot(to))
    }

    /// [`Vec3::rotate_axis`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn rotate_axis(self, axis: Self, angle: impl Into<L>) -> Self {
        QuatxN::from_axis_angle(axis, angle) * self
    }

    /// [`Vec3::from_yaw_pitch`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_yaw_pitch(yaw: L, pitch: L, handedness: Handedness) -> Self {
        let (sin_yaw, cos_yaw) = math::sin_cos(yaw);
        let (sin_pitch, cos_pitch) = math::sin_cos(pitch);
        Self::new(sin_yaw * cos_pitch, -sin_pitch, cos_yaw * cos_pitch) * handedness.forward().z
    }

    /// [`Vec3::to_yaw_pitch`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn to_yaw_pitch(self, handedness: Handedness) -> (L, L) {
        let Self { x, y, z } = self.normalize() * handedness.forward().z + 0.0;
        (math::atan2(x, z), math::atan2(L::splat(0.0) - y, Vec2xN::new(x, z).length()))
    }
}
