//! Rotations from directions and angles, and back.

use core::ops::RangeInclusive;

use crate::engine::passes;
use crate::{EulerRot, Handedness, Input, Kernels, Output, Quat, QuatxN, Vec3};

passes! {
    /// Applies [`Quat::look_rotation`] to each direction.
    #[doc(alias = "LookRotation")]
    pub fn look_rotation(forward: in Vec3, up: in Vec3, handedness: Handedness, out: out Quat) {
        Heavy => Quat::look_rotation(forward, up, handedness),
        lanes => QuatxN::look_rotation(forward, up, handedness);
    }

    /// Applies [`Quat::from_euler`] to each entity's three angles.
    #[doc(alias = "from_euler")]
    pub fn rotations_from_euler(order: EulerRot, a: in f32, b: in f32, c: in f32, out: out Quat) {
        Heavy => Quat::from_euler(order, a, b, c),
        lanes => QuatxN::from_euler(order, a, b, c);
    }

    /// Applies [`Quat::to_euler`] to each rotation.
    #[doc(alias = "to_euler", alias = "eulerAngles")]
    pub fn rotations_to_euler(
        order: EulerRot,
        rotations: in Quat,
        a: out f32,
        b: out f32,
        c: out f32,
    ) {
        Heavy => rotations.to_euler(order);
    }

    /// Applies [`Quat::from_axis_angle`] to each pair.
    ///
    /// ```
    /// # use swathe::{Kernels, Quat, Vec3};
    /// let mut wheels = [Quat::IDENTITY; 2];
    /// Kernels::detect().rotations_from_axis_angle(Vec3::X, &[0.5, 2.0], &mut wheels);
    /// assert_eq!(wheels[1], Quat::from_axis_angle(Vec3::X, 2.0));
    /// ```
    #[doc(alias = "from_axis_angle", alias = "AngleAxis")]
    pub fn rotations_from_axis_angle(axes: in Vec3, angles: in f32, out: out Quat) {
        Heavy => Quat::from_axis_angle(axes, angles),
        lanes => QuatxN::from_axis_angle(axes, angles);
    }

    /// Applies [`Quat::from_rotation_arc`] to each pair.
    #[doc(alias = "from_rotation_arc", alias = "FromToRotation")]
    pub fn rotations_from_arc(from: in Vec3, to: in Vec3, out: out Quat) {
        Heavy => Quat::from_rotation_arc(from, to),
        lanes => QuatxN::from_rotation_arc(from, to);
    }

    fn aim_between(
        name: &str,
        directions: in Vec3,
        least_yaw: in f32,
        most_yaw: in f32,
        least_pitch: in f32,
        most_pitch: in f32,
        hand: Handedness,
        out: out Quat,
    ) {
        Heavy => Quat::aim_within(directions, least_yaw..=most_yaw, least_pitch..=most_pitch, hand),
        lanes => {
            QuatxN::aim_within(directions, least_yaw..=most_yaw, least_pitch..=most_pitch, hand)
        };
    }
}

impl Kernels {
    /// Applies [`Quat::aim_within`] to each direction. The limits can be shared or per entity,
    /// but the two ends of a range have one type. A NaN direction gives NaN.
    ///
    /// ```
    /// # use swathe::{Handedness, Kernels, Quat, Vec3};
    /// let (left, right) = ([-1.0, -3.0], [1.0, 3.0]);
    /// let mut turrets = [Quat::IDENTITY; 2];
    /// Kernels::detect().aim_within(Vec3::X, &left..=&right, -0.5..=0.5, Handedness::Left, &mut turrets);
    /// assert!(turrets[0].angle_between(Quat::from_rotation_y(1.0)) < 1e-6);
    /// ```
    #[track_caller]
    pub fn aim_within(
        self,
        directions: impl Input<Vec3>,
        yaw_limits: RangeInclusive<impl Input<f32>>,
        pitch_limits: RangeInclusive<impl Input<f32>>,
        handedness: Handedness,
        out: &mut (impl Output<Quat> + ?Sized),
    ) {
        let ((a, b), (c, d)) = (yaw_limits.into_inner(), pitch_limits.into_inner());
        self.aim_between("aim_within", directions, a, b, c, d, handedness, out);
    }
}
