//! IK by the law of cosines, on joints in world space. It knows that this figure has no scale, that its
//! knees and elbows are always bent, and that nothing hangs from its hands and feet.

use glam::{Mat3A, Quat, Vec3A};

use super::Pose;
use crate::game::figure::{LEGS, MAX_DROP};

/// A point of the ground under each foot, and its normal.
pub type Grounds = [Option<(Vec3A, Vec3A)>; 2];

pub fn plant_feet(pose: &mut Pose, sole_height: f32, grounds: Grounds) {
    let (mut targets, mut drop) = ([Vec3A::ZERO; 2], 0.0_f32);
    for ((leg, ground), target) in LEGS.into_iter().zip(grounds).zip(&mut targets) {
        let [hip, knee, ankle] = leg.map(|joint| pose[joint].translation);
        let rise = ground.map_or(0.0, |(point, normal)| {
            (ankle.y - sole_height - (ankle - point).dot(normal)) / normal.y
        });
        *target = ankle + Vec3A::Y * rise;
        let (way, length) = (*target - hip, hip.distance(knee) + knee.distance(ankle));
        drop = drop.max(-way.y - (length * length - way.x * way.x - way.z * way.z).max(0.0).sqrt());
    }
    pose.iter_mut().for_each(|joint| joint.translation.y -= drop.min(MAX_DROP));

    for ((leg, ground), target) in LEGS.into_iter().zip(grounds).zip(targets) {
        let tilt = ground.map_or(Mat3A::IDENTITY, |(_, normal)| arc(Vec3A::Y, normal));
        reach(pose, leg, target);
        pose[leg[2]].matrix3 = tilt * pose[leg[2]].matrix3;
    }
}

pub fn point_arm(pose: &mut Pose, arm: [usize; 3], target: Vec3A) {
    let turn = reach(pose, arm, target);
    pose[arm[2]].matrix3 = turn * pose[arm[2]].matrix3;
}

/// Brings the last joint as near to `target` as it goes, and returns the turn of the middle one.
fn reach(pose: &mut Pose, limb @ [first, middle, last]: [usize; 3], target: Vec3A) -> Mat3A {
    let [root, hinge, end] = limb.map(|joint| pose[joint].translation);
    let (upper, lower, way) = (hinge - root, end - hinge, target - root);
    let (a, b, distance) = (upper.length(), lower.length(), way.length());
    let cosine = ((distance * distance - a * a - b * b) / (2.0 * a * b)).clamp(-1.0, 1.0);
    let side = lower.reject_from(upper).normalize();
    let bent = upper * (cosine / a) + side * (1.0 - cosine * cosine).sqrt();

    let swing = arc((upper + bent * b).normalize(), way / distance);
    let turn = swing * arc(lower / b, bent);
    pose[first].matrix3 = swing * pose[first].matrix3;
    pose[middle].matrix3 = turn * pose[middle].matrix3;
    pose[middle].translation = root + swing * upper;
    pose[last].translation = pose[middle].translation + turn * lower;
    turn
}

fn arc(from: Vec3A, to: Vec3A) -> Mat3A {
    Mat3A::from_quat(Quat::from_rotation_arc(from.into(), to.into()))
}
