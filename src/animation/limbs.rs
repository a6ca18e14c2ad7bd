//! Two-bone IK and aiming: as passes, and on a pose.

use crate::engine::passes;
use crate::lanes::ReachxN;
use crate::{
    Affine3, Input, Kernels, MaskOutput, Output, Quat, QuatxN, Reach, Skeleton, Transform, Vec3,
    math,
};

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

/// # Changing a pose
///
/// Points and directions are in model space. `weight` fades the change in, from none at 0 to all at 1.
/// A target that is not finite changes nothing. Each call panics if a joint is out of range, or `pose` does not have a local transform for each.
impl Skeleton {
    /// Turns `joint` the shortest way, so that `forward`, in its own space, points at `target`.
    #[doc(alias = "look at", alias = "SetLookAtPosition")]
    #[track_caller]
    pub fn aim(
        &self,
        pose: &mut [Transform],
        joint: usize,
        forward: Vec3,
        target: Vec3,
        weight: f32,
    ) {
        self.check_list("aim", "pose", pose.len());
        self.check_joint("aim", joint);
        let (local, target) =
            (pose[joint], self.parent_space(pose, joint).inverse_transform_point3(target));
        let turn =
            Quat::from_rotation_arc(local.transform_vector(forward), target - local.translation);
        pose[joint].rotation = faded(local.rotation, turn * local.rotation, weight);
    }

    /// Turns the joints `root` and `middle` as [`Reach::new`] says, so that `end` comes to `target`.
    /// Returns whether that is within reach. Other joints may lie between the three.
    ///
    /// It is exact unless a joint from `root` down is scaled unevenly.
    ///
    /// # Panics
    ///
    /// Also unless each of the three is an ancestor of the next.
    #[doc(alias = "two-bone IK", alias = "SetIKPosition")]
    #[track_caller]
    pub fn reach(
        &self,
        pose: &mut [Transform],
        [root, middle, end]: [usize; 3],
        target: Vec3,
        pole: Vec3,
        weight: f32,
    ) -> bool {
        self.check_list("reach", "pose", pose.len());
        self.check_joint("reach", root.max(middle).max(end));
        // Working from the root's parent leaves out any scale or mirror above.
        let space = self.parent_space(pose, root).inverse();
        let (target, pole) = (
            space.transform_point3(target) - pose[root].translation,
            space.transform_vector3(pole),
        );
        let forearm = self.chain(pose, middle, end).translation;
        let shoulder = Transform { translation: Vec3::ZERO, ..pose[root] };
        let to_elbow = shoulder.to_affine3() * self.chain(pose, root, middle);
        let reach = Reach::new(
            [Vec3::ZERO, to_elbow.translation, to_elbow.transform_point3(forearm)],
            target,
            pole,
        );

        // Where the end must be before the upper bone turns, as the middle joint sees it.
        let wanted = to_elbow.inverse_transform_point3(reach.upper_turn.conjugate() * reach.end);
        let scale = pose[middle].scale;
        let bend = Quat::from_rotation_arc(forearm * scale, wanted * scale);
        pose[root].rotation =
            faded(shoulder.rotation, reach.upper_turn * shoulder.rotation, weight);
        pose[middle].rotation = faded(pose[middle].rotation, pose[middle].rotation * bend, weight);
        reach.arrives
    }

    fn parent_space(&self, pose: &[Transform], joint: usize) -> Affine3 {
        self.hierarchy()
            .parent(joint)
            .map_or(Affine3::IDENTITY, |parent| self.model_transform(pose, parent))
    }

    /// Returns the transform of `joint` in the space of `ancestor`.
    #[track_caller]
    fn chain(&self, pose: &[Transform], ancestor: usize, joint: usize) -> Affine3 {
        let (mut below, mut next) = (pose[joint].to_affine3(), self.hierarchy().parent(joint));
        while next != Some(ancestor) {
            let Some(between) = next else {
                panic!("reach: joint {ancestor} is not an ancestor of joint {joint}")
            };
            (below, next) = (pose[between].to_affine3() * below, self.hierarchy().parent(between));
        }
        below
    }
}

fn faded(old: Quat, new: Quat, weight: f32) -> Quat {
    if weight > 0.0 && new.is_finite() {
        old.slerp(new.normalize(), math::min(weight, 1.0))
    } else {
        old
    }
}
