//! A made-up character: a spine with four limbs that end in fingers, two baked clips, and a mesh.

use std::f32::consts::TAU;

use fastrand::Rng;
use swathe::{
    Channel, Clip, Interpolation, Keys, PoseLayer, Quat, Skeleton, Skin, SkinnedMesh, Transform,
    Vec3, Vertices, Wrap,
};

pub const JOINTS: usize = 64;
pub const KEYS_A_SECOND: f32 = 30.0;
const VERTICES: usize = 3200;

pub struct Rig {
    pub skeleton: Skeleton,
    pub skin: Skin,
    pub clips: [Clip; 2],
    pub vertices: Vertices,
    pub mesh: SkinnedMesh,
}

/// A character's time in each clip, and how far it has faded to the second.
#[derive(Clone, Copy)]
pub struct Play {
    pub times: [f32; 2],
    pub fade: f32,
}

impl Play {
    pub fn new(random: &mut Rng) -> Self {
        Self { times: [random.f32() * 9.0, random.f32() * 9.0], fade: 0.01 + 0.98 * random.f32() }
    }
}

fn in_cube(random: &mut Rng) -> Vec3 {
    Vec3::new(random.f32(), random.f32(), random.f32()) * 2.0 - 1.0
}

/// Eight joints of spine, and then limbs of five joints with three fingers of three.
fn parent(joint: usize) -> Option<usize> {
    let Some(in_limbs) = joint.checked_sub(8) else { return joint.checked_sub(1) };
    Some(match in_limbs % 14 {
        0 => in_limbs / 28 * 5,
        step @ (8 | 11) => joint - step + 4,
        _ => joint - 1,
    })
}

/// Every part of every joint moves.
fn clip(random: &mut Rng, skeleton: &Skeleton, spans: usize) -> Clip {
    let times: Vec<_> = (0..=spans).map(|key| key as f32 / KEYS_A_SECOND).collect();
    let channels = skeleton.rest_pose().iter().enumerate().flat_map(|(joint, rest)| {
        let (way, phase) = (in_cube(random), random.f32() * TAU);
        let swings = (0..=spans).map(|key| way * (phase + TAU * key as f32 / spans as f32).sin());
        let keys = [
            Keys::Translations(
                swings.clone().map(|swing| rest.translation + swing * 0.01).collect(),
            ),
            Keys::Rotations(
                swings.clone().map(|swing| Quat::from_scaled_axis(swing * 0.4)).collect(),
            ),
            Keys::Scales(swings.map(|swing| swing * 0.02 + 1.0).collect()),
        ];
        keys.map(|keys| Channel::new(joint, Interpolation::Linear, times.clone(), keys))
    });
    Clip::new(skeleton, channels).expect("the keys are sound").with_wrap(Wrap::Loop)
}

/// Each vertex is near a joint, and has that one and up to three of its ancestors.
fn vertices(random: &mut Rng, skeleton: &Skeleton) -> Vertices {
    let mut vertices = Vertices::default();
    for joint in (0..VERTICES).map(|vertex| vertex * JOINTS / VERTICES) {
        let (normal, used) = (in_cube(random).normalize(), random.usize(1..=4));
        vertices.normals.push(normal);
        vertices.positions.push(
            skeleton.model_transform(skeleton.rest_pose(), joint).translation + normal * 0.05,
        );
        let line = std::iter::successors(Some(joint), |&joint| Some(parent(joint).unwrap_or(0)));
        vertices.joints.extend(line.take(4).map(|joint| joint as u16));
        let weights = [0, 1, 2, 3].map(|slot| if slot < used { 0.1 + random.f32() } else { 0.0 });
        vertices.weights.extend(weights);
    }
    vertices
}

impl Rig {
    pub fn new() -> Self {
        let random = &mut Rng::with_seed(1);
        let rest = (0..JOINTS)
            .map(|_| Transform::from_translation(in_cube(random) * 0.1 + Vec3::Y * 0.08));
        let skeleton = Skeleton::new((0..JOINTS).map(parent), rest).expect("it is a tree");
        let skin = Skin::at_rest(&skeleton, 0..JOINTS).expect("no joint is flat");
        let vertices = vertices(random, &skeleton);
        let mesh = SkinnedMesh::new(&vertices, JOINTS).expect("the vertices are sound");
        Self {
            clips: [36, 24].map(|spans| clip(random, &skeleton, spans)),
            skeleton,
            skin,
            vertices,
            mesh,
        }
    }

    pub fn layers(&self, Play { times, fade }: Play) -> [PoseLayer<'_>; 2] {
        [
            PoseLayer::new(&self.clips[0], times[0]).weighted(1.0 - fade),
            PoseLayer::new(&self.clips[1], times[1]).weighted(fade),
        ]
    }
}
