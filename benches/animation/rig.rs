//! A made-up character: a spine with four limbs that end in fingers, baked clips, and a mesh.

use std::f32::consts::TAU;

use fastrand::Rng;
use swathe::{
    Aabb, Channel, Clip, Interpolation, Keys, PoseLayer, Quat, Skeleton, Skin, SkinnedMesh,
    Tolerance, Transform, Vec3, Vertices, Wrap,
};

pub const JOINTS: usize = 64;
pub const KEYS_A_SECOND: f32 = 30.0;
const VERTICES: usize = 3200;

pub struct Rig {
    pub skeleton: Skeleton,
    pub skin: Skin,
    pub clips: Vec<Clip>,
    pub joint_boxes: Vec<Aabb>,
    pub vertices: Vertices,
    pub mesh: SkinnedMesh,
}

/// A character's two clips, its time in each, and how far it has faded to the second.
#[derive(Clone, Copy)]
pub struct Play {
    pub clips: [usize; 2],
    pub times: [f32; 2],
    pub fade: f32,
}

impl Play {
    pub fn new(random: &mut Rng) -> Self {
        let times = [random.f32() * 9.0, random.f32() * 9.0];
        Self { clips: [0, 1], times, fade: 0.01 + 0.98 * random.f32() }
    }

    pub fn layers(self, clips: &[Clip]) -> [PoseLayer<'_>; 2] {
        [
            PoseLayer::new(&clips[self.clips[0]], self.times[0]).weighted(1.0 - self.fade),
            PoseLayer::new(&clips[self.clips[1]], self.times[1]).weighted(self.fade),
        ]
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

/// Every part of every joint moves. `shift` moves each key but the first and the last by a share of a span.
pub fn clip(
    random: &mut Rng,
    skeleton: &Skeleton,
    spans: usize,
    mut shift: impl FnMut() -> f32,
) -> Clip {
    let channels = skeleton.rest_pose().iter().enumerate().flat_map(|(joint, rest)| {
        let (way, phase) = (in_cube(random), random.f32() * TAU);
        [0, 1, 2].map(|part| {
            let place = |key| key as f32 + if key % spans == 0 { 0.0 } else { shift() };
            let places: Vec<_> = (0..=spans).map(place).collect();
            let swings = places.iter().map(|key| way * (phase + TAU * key / spans as f32).sin());
            let keys = match part {
                0 => Keys::Translations(swings.map(|it| rest.translation + it * 0.01).collect()),
                1 => Keys::Rotations(swings.map(|it| Quat::from_scaled_axis(it * 0.4)).collect()),
                _ => Keys::Scales(swings.map(|it| it * 0.02 + 1.0).collect()),
            };
            let times = places.iter().map(|key| key / KEYS_A_SECOND).collect();
            Channel::new(joint, Interpolation::Linear, times, keys)
        })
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
        Self::with_clips(2)
    }

    pub fn with_clips(count: usize) -> Self {
        let random = &mut Rng::with_seed(1);
        let rest = (0..JOINTS)
            .map(|_| Transform::from_translation(in_cube(random) * 0.1 + Vec3::Y * 0.08));
        let skeleton = Skeleton::new((0..JOINTS).map(parent), rest).expect("it is a tree");
        let skin = Skin::at_rest(&skeleton, 0..JOINTS).expect("no joint is flat");
        let vertices = vertices(random, &skeleton);
        let mesh = SkinnedMesh::new(&vertices, JOINTS).expect("the vertices are sound");
        let mut joint_boxes = vec![Aabb::EMPTY; JOINTS];
        skin.enclose(&mesh, 0.0..=1.0, &mut joint_boxes);
        let clips =
            (0..count).map(|it| clip(random, &skeleton, [36, 24][it % 2], || 0.0)).collect();
        Self { clips, joint_boxes, skeleton, skin, vertices, mesh }
    }

    /// Packs clips with the default tolerance.
    pub fn pack(&self, clips: &[Clip]) -> Vec<Clip> {
        let tolerance = Tolerance::default().for_skin(&self.joint_boxes);
        clips.iter().map(|it| it.packed(&self.skeleton, tolerance).expect("it fits")).collect()
    }
}
