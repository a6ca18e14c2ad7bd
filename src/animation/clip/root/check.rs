//! Whether one joint can stand for the whole character.

use super::RootMotion;
use super::split::{Split, scales_evenly};
use crate::animation::clip::track::Part;
use crate::animation::error::{Cause, Place};
use crate::{Affine3, AnimationError, Clip, Skeleton, Transform, Vec3};

/// Keys that differ by less than this are an exporter's rounding of one value.
const NOISE: f32 = 1e-4;

impl Split {
    /// Checks that the travel, times the poses that are left, gives back the clip.
    pub(super) fn check(&self, clip: &Clip, skeleton: &Skeleton) -> Result<(), AnimationError> {
        let refuse = |joint, flaw| Err(Cause::Other(flaw).at(Place::Joint(joint)));
        let changes = |joint, part| clip.changes(joint, part, skeleton.rest_pose()[joint]);
        let (root, parent) = (self.joint(), self.root.parent.matrix3);

        let parts = [Part::Translation, Part::Rotation, Part::Scale];
        let moves = |&joint: &usize| parts.iter().any(|&part| changes(joint, part));
        if let Some(joint) = skeleton.ancestors(root).filter(moves).last() {
            return refuse(joint, "it moves, so root motion cannot come from a joint below it");
        }
        if parent.try_inverse().is_none() {
            return refuse(root, "root motion cannot come from below a scale of zero");
        }
        let turns_rigidly = match self.root.motion {
            RootMotion::Whole => scales_evenly(parent, &Vec3::AXES),
            RootMotion::GroundAndTurn { .. } => {
                let across = self.up.any_orthogonal_vector().normalize();
                scales_evenly(parent, &[across, across.cross(self.up)])
            }
            RootMotion::Ground { .. } | RootMotion::SteadyGround { .. } => true,
        };
        if !turns_rigidly && changes(root, Part::Rotation) {
            return refuse(root, "root motion cannot take its turns from below an uneven scale");
        }
        self.companion(clip, skeleton).map_or(Ok(()), |joint| {
            refuse(joint, "it travels with the joint that has the root motion, but is not below it")
        })
    }

    /// Returns a joint that keeps up with the root by keys of its own, and so would go twice as far.
    fn companion(&self, clip: &Clip, skeleton: &Skeleton) -> Option<usize> {
        if self.way.length() <= noise_in(self.root.start.translation) {
            return None;
        }
        let at = |joint, time| clip.keyed(joint, time, skeleton.rest_pose()[joint]);
        let spaces =
            skeleton.inherited(Affine3::IDENTITY, |above, it| above * at(it, 0.0).to_affine3());
        let way = self.root.parent.transform_vector3(self.way);
        let keeps_up = |joint| {
            let space = skeleton.ancestors(joint).next().map_or(Affine3::IDENTITY, |it| spaces[it]);
            let own = at(joint, clip.duration).translation - at(joint, 0.0).translation;
            space.transform_vector3(own).distance(way) < 0.5 * way.length()
        };
        let carried = skeleton.subtree_mask(self.joint());
        (0..skeleton.len()).find(|&joint| carried[joint] == 0.0 && keeps_up(joint))
    }
}

fn noise_in(translation: Vec3) -> f32 {
    NOISE * (1.0 + 0.1 * translation.length())
}

impl Clip {
    /// Returns whether a part of a joint ever differs from what it is at time 0.
    fn changes(&self, joint: usize, part: Part, rest: Transform) -> bool {
        let first = self.keyed(joint, 0.0, rest);
        self.fine_times(joint, part).into_iter().map(|time| self.keyed(joint, time, rest)).any(
            |now| match part {
                Part::Translation => {
                    now.translation.distance(first.translation) > noise_in(first.translation)
                }
                Part::Rotation => now.rotation.angle_between(first.rotation) > 2.0 * NOISE,
                _ => now.scale.distance(first.scale) > NOISE * first.scale.length(),
            },
        )
    }
}
