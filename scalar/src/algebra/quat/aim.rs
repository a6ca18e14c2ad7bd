//! Rotations that point one direction along another.

use core::f32::consts::TAU;
use core::ops::RangeInclusive;

use super::Quat;
use crate::algebra::vector::thresholds::PARALLEL_SINE_SQUARED;
use crate::{EulerRot, Handedness, Vec3, math};

impl Quat {
    /// Creates the shortest rotation that takes the direction `from` to the direction `to`, within
    /// `1e-6` radians.
    ///
    /// Both may have any length, and a zero vector gives the identity. Opposite vectors give the half
    /// turn of [`Vec3::slerp`]: about +Y, or the nearest axis that serves.
    #[doc(alias = "FromToRotation")]
    #[inline]
    #[must_use]
    pub fn from_rotation_arc(from: Vec3, to: Vec3) -> Self {
        let (from, to) = (from.normalize(), to.normalize());
        let multiple = if from.is_opposite(to) {
            from.cross(from.about_turn_tangent()).extend(0.0)
        } else {
            // This is `(from x to, 1 + from . to)`, in a form that does not cancel near a half turn.
            let halfway = from + to;
            from.cross(halfway).extend(0.5 * halfway.length_squared())
        };
        Self::from_vec4(multiple).normalize()
    }

    /// Creates the rotation that takes the forward axis along `forward`, within `1e-6` radians, and
    /// +Y as near to `up` as it can go. It turns an object; a view matrix needs its inverse.
    ///
    /// Both may have any length. If `up` is parallel to `forward`, zero or not finite, the result
    /// is the shortest such rotation. A `forward` that is zero or not finite gives the identity.
    #[doc(alias = "LookRotation", alias = "look_to")]
    #[inline]
    #[must_use]
    pub fn look_rotation(forward: Vec3, up: Vec3, handedness: Handedness) -> Self {
        Self::try_look_rotation(forward, up, handedness).unwrap_or(Self::IDENTITY)
    }

    /// Like [`look_rotation`](Self::look_rotation), but `None` if `forward` is zero or not finite.
    #[inline]
    #[must_use]
    pub fn try_look_rotation(forward: Vec3, up: Vec3, handedness: Handedness) -> Option<Self> {
        let z_axis = forward.try_normalize()? * handedness.forward().z;
        // Two cross products give a Y at right angles to Z however the first rounds.
        let upright = z_axis.cross(up.normalize().cross(z_axis));
        let sine_squared = upright.length_squared();
        Some(if sine_squared >= PARALLEL_SINE_SQUARED {
            let y_axis = upright * (1.0 / math::sqrt(sine_squared));
            Self::from_unit_axes(y_axis.cross(z_axis), y_axis, z_axis)
        } else {
            Self::from_rotation_arc(Vec3::Z, z_axis)
        })
    }

    /// Creates the rotation of a turret or a head that aims along `direction` as far as its limits
    /// allow, without roll. Both the direction and the result are in the frame of its mount.
    ///
    /// The angles are those of [`Vec3::to_yaw_pitch`], and a zero direction has both zero. The yaw
    /// limits may reach past pi, as for a rear gun, and a yaw outside them goes to the nearer one
    /// round the circle. Limits that cross give their end, and a NaN limit frees the yaw, or that
    /// side of the pitch.
    ///
    /// ```
    /// # use swathe_scalar::{Handedness, Quat, Vec3};
    /// let head = Quat::aim_within(Vec3::X, -1.0..=1.0, -0.5..=0.5, Handedness::Left);
    /// assert!(head.angle_between(Quat::from_rotation_y(1.0)) < 1e-6);
    /// ```
    #[inline]
    #[must_use]
    pub fn aim_within(
        direction: Vec3,
        yaw_limits: RangeInclusive<f32>,
        pitch_limits: RangeInclusive<f32>,
        handedness: Handedness,
    ) -> Self {
        let (mut yaw, pitch) = direction.to_yaw_pitch(handedness);
        let (low, high) = yaw_limits.into_inner();
        if high - low < TAU {
            let middle = low * 0.5 + high * 0.5;
            yaw = math::clamp(middle + math::delta_angle(middle, yaw), low, high);
        }
        let pitch = math::clamp(pitch, *pitch_limits.start(), *pitch_limits.end());
        Self::from_euler(EulerRot::YXZ, yaw, pitch, 0.0)
    }
}
