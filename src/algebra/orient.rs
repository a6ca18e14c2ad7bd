//! Rotations from directions and angles, and back.

use core::ops::RangeInclusive;

use crate::engine::{Compiled, compile, formula};
use crate::{EulerRot, Handedness, Input, Kernels, Output, Quat, QuatxN, Vec3};

impl Kernels {
    /// Applies [`Quat::look_rotation`] to each direction.
    #[doc(alias = "LookRotation")]
    #[track_caller]
    pub fn look_rotation(
        self,
        forward: impl Input<Vec3>,
        up: impl Input<Vec3>,
        handedness: Handedness,
        out: &mut (impl Output<Quat> + ?Sized),
    ) {
        Quat::run(
            self,
            "look_rotation",
            LookRotation(handedness),
            (forward.view(), up.view()),
            out.view_mut(),
        );
    }

    /// Applies [`Quat::from_euler`] to each entity's three angles.
    #[doc(alias = "from_euler")]
    #[track_caller]
    pub fn rotations_from_euler(
        self,
        order: EulerRot,
        a: impl Input<f32>,
        b: impl Input<f32>,
        c: impl Input<f32>,
        out: &mut (impl Output<Quat> + ?Sized),
    ) {
        let inputs = (a.view(), b.view(), c.view());
        Quat::run(self, "rotations_from_euler", FromEuler(order), inputs, out.view_mut());
    }

    /// Applies [`Quat::to_euler`] to each rotation.
    #[doc(alias = "to_euler", alias = "eulerAngles")]
    #[track_caller]
    pub fn rotations_to_euler(
        self,
        order: EulerRot,
        rotations: impl Input<Quat>,
        a: &mut (impl Output<f32> + ?Sized),
        b: &mut (impl Output<f32> + ?Sized),
        c: &mut (impl Output<f32> + ?Sized),
    ) {
        let angles = (a.view_mut(), b.view_mut(), c.view_mut());
        Quat::run(self, "rotations_to_euler", ToEuler(order), rotations.view(), angles);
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
    #[track_caller]
    pub fn rotations_from_axis_angle(
        self,
        axes: impl Input<Vec3>,
        angles: impl Input<f32>,
        out: &mut (impl Output<Quat> + ?Sized),
    ) {
        Quat::run(
            self,
            "rotations_from_axis_angle",
            FromAxisAngle,
            (axes.view(), angles.view()),
            out.view_mut(),
        );
    }

    /// Applies [`Quat::from_rotation_arc`] to each pair.
    #[doc(alias = "from_rotation_arc", alias = "FromToRotation")]
    #[track_caller]
    pub fn rotations_from_arc(
        self,
        from: impl Input<Vec3>,
        to: impl Input<Vec3>,
        out: &mut (impl Output<Quat> + ?Sized),
    ) {
        Quat::run(self, "rotations_from_arc", FromArc, (from.view(), to.view()), out.view_mut());
    }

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
        let yaws = (yaw_limits.start().view(), yaw_limits.end().view());
        let pitches = (pitch_limits.start().view(), pitch_limits.end().view());
        Quat::run(
            self,
            "aim_within",
            AimWithin(handedness),
            (directions.view(), yaws, pitches),
            out.view_mut(),
        );
    }
}

#[derive(Clone, Copy)]
struct LookRotation(Handedness);

#[derive(Clone, Copy)]
struct FromEuler(EulerRot);

#[derive(Clone, Copy)]
struct ToEuler(EulerRot);

#[derive(Clone, Copy)]
struct FromAxisAngle;

#[derive(Clone, Copy)]
struct FromArc;

#[derive(Clone, Copy)]
struct AimWithin(Handedness);

formula! {
    heavy LookRotation: |this, forward: Vec3, up: Vec3| -> Quat {
        Quat::look_rotation(forward, up, this.0)
    } lanes {
        QuatxN::look_rotation(forward, up, this.0)
    }
}

formula! {
    heavy FromEuler: |this, a: f32, b: f32, c: f32| -> Quat { Quat::from_euler(this.0, a, b, c) }
    lanes { QuatxN::from_euler(this.0, a, b, c) }
}

formula! { heavy ToEuler: |this, rotation: Quat| -> (f32, f32, f32) { rotation.to_euler(this.0) } }

formula! {
    heavy FromAxisAngle: |_, axis: Vec3, angle: f32| -> Quat { Quat::from_axis_angle(axis, angle) }
    lanes { QuatxN::from_axis_angle(axis, angle) }
}

formula! {
    heavy FromArc: |_, from: Vec3, to: Vec3| -> Quat { Quat::from_rotation_arc(from, to) }
    lanes { QuatxN::from_rotation_arc(from, to) }
}

formula! {
    heavy AimWithin: |this, direction: Vec3, yaw: (f32, f32), pitch: (f32, f32)| -> Quat {
        Quat::aim_within(direction, yaw.0..=yaw.1, pitch.0..=pitch.1, this.0)
    } lanes {
        QuatxN::aim_within(direction, yaw.0..=yaw.1, pitch.0..=pitch.1, this.0)
    }
}

compile! {
    Quat: Compiled<LookRotation, (Vec3, Vec3), Quat>
        + Compiled<FromEuler, (f32, f32, f32), Quat> + Compiled<ToEuler, Quat, (f32, f32, f32)>
        + Compiled<FromAxisAngle, (Vec3, f32), Quat> + Compiled<FromArc, (Vec3, Vec3), Quat>
        + Compiled<AimWithin, (Vec3, (f32, f32), (f32, f32)), Quat>
}
