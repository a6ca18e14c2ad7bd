//! A walk and a run, baked into clips. A real game would read them with `swathe-gltf`.

use std::f32::consts::{PI, TAU};

use anyhow::Result;
use swathe::{
    Channel, Clip, Interpolation, Keys, Quat, RootMotion, Skeleton, Transform, Vec3, Wrap, math,
};

use super::figure::{ARMS, JOINTS, LEGS, PELVIS};

pub const KEYS_A_SECOND: f32 = 30.0;

/// One cycle of two steps.
pub struct Gait {
    pub seconds: f32,
    pub metres: f32,
    /// The share of the cycle for which a foot is on the ground.
    stance: f32,
    /// From 0 to 1: how much it leans, swings its arms and lifts its feet.
    vigour: f32,
}

pub const WALK: usize = 0;
pub const RUN: usize = 1;
pub const GAITS: [Gait; 2] = [
    Gait { seconds: 1.0, metres: 1.3, stance: 0.55, vigour: 0.3 },
    Gait { seconds: 0.6, metres: 2.4, stance: 0.3, vigour: 1.0 },
];

impl Gait {
    /// Returns a loop whose root motion carries the character forwards.
    pub fn clip(&self, skeleton: &Skeleton) -> Result<Clip> {
        let spans = (self.seconds * KEYS_A_SECOND).round();
        let phases = (0..=spans as u32).map(|key| key as f32 / spans);
        let times = Vec::from_iter(phases.clone().map(|phase| phase * self.seconds));
        let poses = Vec::from_iter(phases.map(|phase| self.pose(skeleton, phase)));

        let channels = (0..JOINTS).flat_map(|joint| {
            let places = Keys::Translations(poses.iter().map(|it| it[joint].translation).collect());
            let turns = Keys::Rotations(poses.iter().map(|it| it[joint].rotation).collect());
            [places, turns]
                .map(|keys| Channel::new(joint, Interpolation::Linear, times.clone(), keys))
        });
        let clip = Clip::new(skeleton, channels)?.with_wrap(Wrap::Loop);
        Ok(clip.with_root_motion(skeleton, PELVIS, RootMotion::SteadyGround { up: Vec3::Y })?)
    }

    fn pose(&self, skeleton: &Skeleton, phase: f32) -> Vec<Transform> {
        let (mut pose, vigour) = (skeleton.rest_pose().to_vec(), self.vigour);
        let bob = 0.03 * math::cos(2.0 * TAU * (phase - self.stance / 2.0));
        pose[PELVIS].translation.y = 0.88 - 0.04 * vigour + bob;
        pose[PELVIS + 1].rotation = Quat::from_rotation_x(-0.25 * vigour);

        for (side, phase) in [phase, phase + 0.5].map(f32::fract).into_iter().enumerate() {
            let ([shoulder, elbow, _], leg @ [hip, knee, ankle]) = (ARMS[side], LEGS[side]);
            pose[shoulder].rotation = Quat::from_rotation_x(-0.8 * vigour * math::cos(TAU * phase));
            pose[elbow].rotation = Quat::from_rotation_x(1.4 * vigour);

            let at_rest = skeleton.model_transform(skeleton.rest_pose(), ankle).translation;
            skeleton.reach(&mut pose, leg, at_rest + self.footpath(phase), Vec3::NEG_Z, 1.0);
            pose[ankle].rotation = (pose[hip].rotation * pose[knee].rotation).inverse();
        }
        pose[PELVIS].translation.z = -self.metres * phase;
        pose
    }

    /// A foot goes back with the ground, and then swings forwards through the air.
    fn footpath(&self, phase: f32) -> Vec3 {
        let half_step = self.metres * self.stance / 2.0;
        if phase < self.stance {
            return Vec3::Z * math::lerp(-half_step, half_step, phase / self.stance);
        }
        let (lift, along) = math::sin_cos(PI * math::inverse_lerp(self.stance, 1.0, phase));
        Vec3::new(0.0, 0.3 * self.vigour * lift, half_step * along)
    }
}
