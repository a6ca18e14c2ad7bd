//! Two-bone IK and aiming, as passes over bare points.

use crate::engine::passes;
use crate::lanes::ReachxN;
use crate::{Input, Kernels, MaskOutput, Output, Quat, QuatxN, Reach, Vec3};

impl Kernels {
    /// Applies [`Reach::new`] to each limb. It writes the turns of the upper and the lower bones, and
    /// which limbs arrive.
    ///
    /// ```
    /// # use swathe::{Kernels, Mask, Quat, Vec3};
    /// let (hip, knee, foot) = (Vec3::Y * 2.0, Vec3::Y, Vec3::ZERO);
    /// let (ground, mut planted) = ([Vec3::Y * 0.5, Vec3::Y * -0.5], Mask::new(2));
    /// let (mut thighs, mut shins) = ([Quat::IDENTITY; 2], [Quat::IDENTITY; 2]);
    /// Kernels::detect().reach((hip, knee, foot), &ground, Vec3::Z, (&mut thighs, &mut shins, &mut planted));
    /// assert!(planted.iter_ones().eq([0]));
    /// ```
    #[doc(alias = "two-bone IK", alias = "inverse kinematics")]
    #[track_caller]
    pub fn reach(
        self,
        (roots, middles, ends): (impl Input<Vec3>, impl Input<Vec3>, impl Input<Vec3>),
        targets: impl Input<Vec3>,
        poles: impl Input<Vec3>,
        (upper_turns, lower_turns, arrives): (
            &mut (impl Output<Quat> + ?Sized),
            &mut (impl Output<Quat> + ?Sized),
            &mut impl MaskOutput,
        ),
    ) {
        let (upper, lower) = (upper_turns, lower_turns);
        self.bend("reach", roots, middles, ends, targets, poles, upper, lower, arrives);
    }
}

passes! {
    /// Applies [`Quat::aim`] to each entity.
    pub fn aim(forward: in Vec3, up: in Vec3, directions: in Vec3, poles: in Vec3, out: out Quat) {
        Heavy => Quat::aim(forward, up, directions, poles),
        lanes => QuatxN::aim(forward, up, directions, poles);
    }

    fn bend(
        name: &str,
        root: in Vec3,
        middle: in Vec3,
        end: in Vec3,
        target: in Vec3,
        pole: in Vec3,
        upper_turns: out Quat,
        lower_turns: out Quat,
        arrives: out bool,
    ) {
        Heavy => {
            let reach = Reach::new([root, middle, end], target, pole);
            (reach.upper_turn, reach.lower_turn, reach.arrives)
        },
        lanes => {
            let reach = ReachxN::new([root, middle, end], target, pole);
            (reach.upper_turn, reach.lower_turn, reach.arrives)
        };
    }
}
