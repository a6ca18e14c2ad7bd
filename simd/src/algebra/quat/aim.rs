//! Rotations that point directions along others.

use core::f32::consts::TAU;
use core::ops::RangeInclusive;

use swathe_scalar::shared::PARALLEL_SINE_SQUARED;
use swathe_scalar::{EulerRot, Handedness, Quat, Vec3};

use super::QuatxN;
use crate::{LaneMask, Lanes, Vec3xN, Vec4xN, math};

impl<L: Lanes> QuatxN<L> {
    /// [`Quat::from_rotation_arc`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn from_rotation_arc(from: Vec3xN<L>, to: Vec3xN<L>) -> Self {
        let (from, to) = (from.normalize(), to.normalize());
        let halfway = from + to;
        let mut multiple = from.cross(halfway).extend(halfway.length_squared() * 0.5);
        let opposite = from.is_opposite(to);
        if opposite.any() {
            let half_turn = from.cross(from.about_turn_tangent()).extend(0.0);
            multiple = Vec4xN::select(opposite, half_turn, multiple);
        }
        Self::from_vec4(multiple).normalize()
    }

    /// [`Quat::look_rotation`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn look_rotation(forward: Vec3xN<L>, up: Vec3xN<L>, handedness: Handedness) -> Self {
        let (rotation, usable) = Self::try_look_rotation(forward, up, handedness);
        Self::select(usable, rotation, Quat::IDENTITY.into())
    }

    /// [`Quat::try_look_rotation`] on each lane. The mask holds the lanes that are `Some`.
    #[inline(always)]
    #[must_use]
    pub fn try_look_rotation(
        forward: Vec3xN<L>,
        up: Vec3xN<L>,
        handedness: Handedness,
    ) -> (Self, L::Mask) {
        let (forward, usable) = forward.try_normalize();
        let z_axis = forward * handedness.forward().z;
        let upright = z_axis.cross(up.normalize().cross(z_axis));
        let sine_squared = upright.length_squared();
        let y_axis = upright * (L::splat(1.0) / sine_squared.sqrt());
        let mut rotation = Self::from_unit_axes(y_axis.cross(z_axis), y_axis, z_axis);
        let without_up = usable & !sine_squared.cmpge(PARALLEL_SINE_SQUARED);
        if without_up.any() {
            let shortest = Self::from_rotation_arc(Vec3::Z.into(), z_axis);
            rotation = Self::select(without_up, shortest, rotation);
        }
        (rotation, usable)
    }

    /// [`Quat::aim_within`] on each lane.
    #[inline(always)]
    #[must_use]
    pub fn aim_within(
        direction: Vec3xN<L>,
        yaw_limits: RangeInclusive<impl Into<L>>,
        pitch_limits: RangeInclusive<impl Into<L>>,
        handedness: Handedness,
    ) -> Self {
        let (yaw, pitch) = direction.to_yaw_pitch(handedness);
        let (low, high) = yaw_limits.into_inner();
        let (low, high): (L, L) = (low.into(), high.into());
        let middle = low * 0.5 + high * 0.5;
        let held = math::clamp(middle + math::delta_angle(middle, yaw), low, high);
        let yaw = (high - low).cmplt(TAU).select(held, yaw);
        let (low, high) = pitch_limits.into_inner();
        Self::from_euler(EulerRot::YXZ, yaw, math::clamp(pitch, low, high), L::splat(0.0))
    }
}
