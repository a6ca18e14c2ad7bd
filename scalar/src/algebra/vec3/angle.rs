//! Angles between 3D vectors, and yaw and pitch.

use super::Vec3;
use crate::algebra::vector::length;
use crate::{Handedness, Quat, Vec2, math};

impl Vec3 {
    /// Returns the angle in `0..=pi` between two directions.
    ///
    /// Within `4e-7` at any finite magnitude, tiny angles included. A zero vector gives zero.
    #[doc(alias = "Angle")]
    #[inline(always)]
    #[must_use]
    pub fn angle_between(self, rhs: Self) -> f32 {
        let (from, to) = length::moderate(self, rhs);
        math::atan2(math::sqrt(from.cross(to).length_squared()), from.dot(to))
    }

    /// Returns [`angle_between`](Self::angle_between), negated if `self.cross(rhs)` points away
    /// from `axis`. For the angle *around* an axis, see [`angle_to`](Self::angle_to).
    #[doc(alias = "SignedAngle")]
    #[inline]
    #[must_use]
    pub fn signed_angle_between(self, rhs: Self, axis: Self) -> f32 {
        let (from, to) = length::moderate(self, rhs);
        let angle = self.angle_between(rhs);
        if length::alignment(from.cross(to), axis) < 0.0 { -angle } else { angle }
    }

    /// Returns the angle in `-pi..=pi` around `axis` that brings this direction nearest to `rhs`.
    /// About +Y, it is the change of heading, whatever the two slopes.
    ///
    /// All three may have any length. Opposite headings give pi. A zero vector, or one along the
    /// axis, has no heading and gives zero, unless rounding lends it one.
    ///
    /// glam's `angle_to` agrees only where both vectors are at right angles to the axis. Otherwise
    /// it lets their slopes count.
    #[inline]
    #[must_use]
    pub fn angle_to(self, rhs: Self, axis: Self) -> f32 {
        let axis = axis.normalize();
        let (from, to) = length::moderate(self, rhs);
        // Both are flattened by a cross product, which also turns them by the same quarter turn.
        let (from, to) = (axis.cross(from), axis.cross(to));
        // Adding zero turns -0 into +0, and so -pi into pi.
        math::atan2(from.cross(to).dot(axis) + 0.0, from.dot(to))
    }

    /// Returns the vector turned by [`Quat::from_axis_angle`]. A zero axis gives `self`.
    #[inline]
    #[must_use]
    pub fn rotate_axis(self, axis: Self, angle: f32) -> Self {
        Quat::from_axis_angle(axis, angle) * self
    }

    /// Creates the unit vector that the forward axis becomes when it is turned by `pitch` about X,
    /// and then by `yaw` about Y.
    ///
    /// So the signs are each engine's own: positive angles look right and down if left-handed, and
    /// left and up if right-handed.
    #[inline]
    #[must_use]
    pub fn from_yaw_pitch(yaw: f32, pitch: f32, handedness: Handedness) -> Self {
        let (sin_yaw, cos_yaw) = math::sin_cos(yaw);
        let (sin_pitch, cos_pitch) = math::sin_cos(pitch);
        Self::new(sin_yaw * cos_pitch, -sin_pitch, cos_yaw * cos_pitch) * handedness.forward().z
    }

    /// Returns the yaw in `-pi..=pi` and the pitch in `-pi/2..=pi/2` of this direction: the inverse
    /// of [`from_yaw_pitch`](Self::from_yaw_pitch).
    ///
    /// Within `4e-7` at any finite magnitude. Straight up or down has no yaw, and zero has neither
    /// angle: they are zero. Straight back has a yaw of pi.
    #[inline]
    #[must_use]
    pub fn to_yaw_pitch(self, handedness: Handedness) -> (f32, f32) {
        // Adding zero turns -0 into +0, and so -pi into pi.
        let Self { x, y, z } = self.normalize() * handedness.forward().z + 0.0;
        (math::atan2(x, z), math::atan2(0.0 - y, Vec2::new(x, z).length()))
    }
}
