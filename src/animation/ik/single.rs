//! Two-bone IK and aiming, on a pose.

use core::f32::consts::PI;

use crate::{Affine3, Quat, Reach, Skeleton, Transform, Vec3, math};

/// An end has arrived if it is within this share of its limb's length from the target.
const ARRIVED: f32 = 1e-4;

/// # Changing a pose
///
/// Points and directions are in model space, and joints may have any scale or mirror. `weight` fades
/// the change in, from none at 0 to all at 1. Nothing changes if the target is not finite, or if a
/// scale of zero above the joint has flattened it. Each call panics if a joint is out of range, or
/// `pose` does not have a local transform for each.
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
        let (local, space) = (pose[joint], self.parent_space(pose, joint));
        let Some(inverse) = space.matrix3.try_inverse() else { return };
        let way = inverse * (target - space.translation) - local.translation;
        let turn = Quat::from_rotation_arc(local.transform_vector(forward), way);
        pose[joint].rotation = faded(local.rotation, turn * local.rotation, weight);
    }

    /// Turns the joints `root` and `middle` as [`Reach::new`] says, so that `end` comes to `target`.
    /// Other joints may lie between the three.
    ///
    /// Returns whether `end` arrives at a weight of 1, within `1e-4` of the limb's length. If not, the
    /// limb points at the target.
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
        for (above, below) in [(middle, end), (root, middle)] {
            let is_above = self.ancestors(below).any(|joint| joint == above);
            assert!(is_above, "reach: joint {above} is not an ancestor of joint {below}");
        }
        // Working from the root's parent leaves out any scale or mirror above.
        let space = self.parent_space(pose, root).try_inverse();
        let Some(space) = space.filter(|_| target.is_finite()) else { return false };
        let (target, pole) = (
            space.transform_point3(target) - pose[root].translation,
            space.transform_vector3(pole),
        );

        let old = [root, middle].map(|joint| pose[joint].rotation);
        let forearm = self.chain(pose, middle, end).translation;
        let mut limb = Limb { skeleton: self, pose, root, middle, forearm };
        let (reach, mut new) = limb.bend(target, pole);
        let slack = ARRIVED * (reach.middle.length() + reach.middle.distance(reach.end));
        let is_distorted = limb.end().distance(reach.end) > slack;
        if is_distorted {
            limb.open_to(target.length());
            (_, new) = limb.bend(target, pole);
        }
        let arrives = (reach.arrives || is_distorted) && limb.end().distance(target) <= slack;
        pose[root].rotation = faded(old[0], new[0], weight);
        pose[middle].rotation = faded(old[1], new[1], weight);
        arrives
    }

    fn parent_space(&self, pose: &[Transform], joint: usize) -> Affine3 {
        self.hierarchy()
            .parent(joint)
            .map_or(Affine3::IDENTITY, |parent| self.model_transform(pose, parent))
    }

    /// Returns the transform of `joint` in the space of `top`, which is that joint or an ancestor.
    fn chain(&self, pose: &[Transform], top: usize, joint: usize) -> Affine3 {
        let lineage = [joint].into_iter().chain(self.ancestors(joint));
        let locals = lineage.take_while(|&it| it != top).map(|it| pose[it].to_affine3());
        locals.reduce(|below, above| above * below).unwrap_or(Affine3::IDENTITY)
    }
}

/// A limb that is being bent. Its space is that of its root's parent, with the root at the origin.
struct Limb<'a> {
    skeleton: &'a Skeleton,
    pose: &'a mut [Transform],
    root: usize,
    middle: usize,
    /// Where the end is, in the middle joint's space.
    forearm: Vec3,
}

impl Limb<'_> {
    fn transform_of(&self, joint: usize) -> Affine3 {
        let shoulder = Transform { translation: Vec3::ZERO, ..self.pose[self.root] };
        shoulder.to_affine3() * self.skeleton.chain(self.pose, self.root, joint)
    }

    fn end(&self) -> Vec3 {
        self.transform_of(self.middle).transform_point3(self.forearm)
    }

    /// Turns both joints as if the bones kept their lengths, and returns their new rotations.
    fn bend(&mut self, target: Vec3, pole: Vec3) -> (Reach, [Quat; 2]) {
        let to_elbow = self.transform_of(self.middle);
        let points = [Vec3::ZERO, to_elbow.translation, to_elbow.transform_point3(self.forearm)];
        let reach = Reach::new(points, target, pole);

        // Where the end must be before the upper bone turns, as the middle joint sees it.
        let wanted = to_elbow.inverse_transform_point3(reach.upper_turn.conjugate() * reach.end);
        let Transform { rotation, scale, .. } = self.pose[self.middle];
        let bend = Quat::from_rotation_arc(self.forearm * scale, wanted * scale);
        let new = [reach.upper_turn * self.pose[self.root].rotation, rotation * bend];
        for (joint, new) in [self.root, self.middle].into_iter().zip(new) {
            self.pose[joint].rotation = new.normalize();
        }
        (reach, new)
    }

    /// Turns the middle joint about its hinge, until the end is as near to `distance` from the root
    /// as it can be.
    ///
    /// Under an uneven scale the lower bone changes its length as it turns, so the law of cosines
    /// fails. This goes from straight to folded in steps, and bisects the first that passes `distance`.
    fn open_to(&mut self, distance: f32) {
        const STEPS: u8 = 16;
        let middle = self.pose[self.middle];
        let parent = self.skeleton.hierarchy().parent(self.middle).unwrap_or(self.root);
        let space = self.transform_of(parent);
        let (elbow, lower) =
            (space.transform_point3(middle.translation), middle.transform_vector(self.forearm));
        let straight = space.inverse_transform_vector3(elbow).normalize_or(Vec3::X);
        let side = straight.cross(lower).cross(straight).try_normalize();
        let side = side.unwrap_or_else(|| straight.any_orthogonal_vector().normalize());
        let bent = |angle| (straight * math::cos(angle) + side * math::sin(angle)) * lower.length();
        let excess = |angle| (elbow + space.transform_vector3(bent(angle))).length() - distance;

        let angles = (0..=STEPS).map(|step| PI * f32::from(step) / f32::from(STEPS));
        let passes = |from, to| (excess(from) > 0.0) != (excess(to) > 0.0);
        let step = angles.clone().zip(angles.clone().skip(1)).find(|&(from, to)| passes(from, to));
        let angle = if let Some((mut from, mut to)) = step {
            for _ in 0..f32::MANTISSA_DIGITS {
                let half = 0.5 * (from + to);
                (from, to) = if passes(from, half) { (from, half) } else { (half, to) };
            }
            from
        } else {
            angles
                .fold(0.0, |best, it| if excess(it).abs() < excess(best).abs() { it } else { best })
        };
        self.pose[self.middle].rotation =
            Quat::from_rotation_arc(lower, bent(angle)) * middle.rotation;
    }
}

fn faded(old: Quat, new: Quat, weight: f32) -> Quat {
    if weight > 0.0 && new.is_finite() {
        old.slerp(new.normalize(), math::min(weight, 1.0))
    } else {
        old
    }
}
