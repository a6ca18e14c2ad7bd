//! 1,000 skinned characters, each at its own time in one of a model's clips.

use std::time::Duration;

use bevy_animation::gltf_curves::SteppedKeyframeCurve;
use bevy_animation::prelude::*;
use bevy_animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy_asset::{Assets, RenderAssetUsages};
use bevy_camera::Camera3d;
use bevy_camera::visibility::{DynamicSkinnedMeshBounds, Visibility};
use bevy_curve::{ConstantCurve, Interval, UnevenSampleAutoCurve};
use bevy_ecs::prelude::*;
use bevy_math::{Mat4, Quat, StableInterpolate, Vec3};
use bevy_mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy_mesh::{Mesh, Mesh3d, PrimitiveTopology, VertexAttributeValues};
use bevy_time::Time;
use bevy_transform::prelude::*;
use fastrand::Rng;
use swathe_bevy::swathe::animation::{Interpolation, Keys};

pub const CHARACTERS: usize = 1000;

/// A model, as Bevy's loader of glTF would give it.
pub struct Rig {
    /// Each node's parent and its transform at rest.
    nodes: Vec<(Option<usize>, Transform)>,
    clips: Vec<AnimationClip>,
    /// The node and the inverse bind pose of each joint.
    joints: Vec<(usize, Mat4)>,
    mesh: Mesh,
}

fn target(node: usize) -> AnimationTargetId {
    AnimationTargetId::from_iter([node.to_string()])
}

fn mesh(positions: Vec<[f32; 3]>, joints: Vec<[u16; 4]>, weights: Vec<[f32; 4]>) -> Mesh {
    Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_JOINT_INDEX,
            VertexAttributeValues::Uint16x4(joints),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, weights)
        .with_generated_skinned_mesh_bounds()
        .expect("the mesh has joints")
}

fn curve<P, T>(property: P, kind: Interpolation, keys: Vec<(f32, T)>) -> VariableCurve
where
    P: AnimatableProperty<Property = T> + Clone,
    T: StableInterpolate,
    ConstantCurve<T>: AnimationCompatibleCurve<T>,
    SteppedKeyframeCurve<T>: AnimationCompatibleCurve<T>,
    UnevenSampleAutoCurve<T>: AnimationCompatibleCurve<T>,
{
    if let [(_, only)] = &keys[..] {
        let curve = ConstantCurve::new(Interval::EVERYWHERE, only.clone());
        return VariableCurve::new(AnimatableCurve::new(property, curve));
    }
    match kind {
        Interpolation::Linear => VariableCurve::new(AnimatableCurve::new(
            property,
            UnevenSampleAutoCurve::new(keys).unwrap(),
        )),
        Interpolation::Step => VariableCurve::new(AnimatableCurve::new(
            property,
            SteppedKeyframeCurve::new(keys).unwrap(),
        )),
        _ => panic!("the benchmark takes no cubic curves"),
    }
}

impl Rig {
    pub fn open(path: &str) -> Self {
        let model =
            swathe_gltf::Model::open(path).unwrap_or_else(|error| panic!("{path}: {error}"));
        let vector = |it: &swathe_bevy::swathe::Vec3| Vec3::from_array(it.to_array());
        let turn = |it: &swathe_bevy::swathe::Quat| Quat::from_array(it.to_array());
        let nodes = model.skeleton.rest_pose().iter().enumerate().map(|(node, rest)| {
            let (translation, scale) = (vector(&rest.translation), vector(&rest.scale));
            let rest = Transform { translation, rotation: turn(&rest.rotation), scale };
            (model.skeleton.hierarchy().parent(node), rest)
        });
        let clips = model.animations.iter().map(|animation| {
            let mut clip = AnimationClip::default();
            for channel in animation.clip.channels() {
                let (times, kind) = (channel.times.iter().copied(), channel.interpolation);
                let vectors = |keys: &[_]| times.clone().zip(keys.iter().map(vector)).collect();
                let curve = match &channel.keys {
                    Keys::Translations(keys) => {
                        curve(animated_field!(Transform::translation), kind, vectors(keys))
                    }
                    Keys::Scales(keys) => {
                        curve(animated_field!(Transform::scale), kind, vectors(keys))
                    }
                    Keys::Rotations(keys) => {
                        let keys = times.clone().zip(keys.iter().map(turn)).collect();
                        curve(animated_field!(Transform::rotation), kind, keys)
                    }
                    _ => continue,
                };
                clip.add_variable_curve_to_target(target(channel.joint), curve);
            }
            clip
        });
        let body = model.primitives.first().expect("the model has a mesh");
        let joints = body.skin.joints().map(|(node, inverse)| {
            let matrix = swathe_bevy::swathe::Mat4::from(inverse);
            (node, Mat4::from_cols_array(&matrix.to_cols_array()))
        });
        let vertices = &body.vertices;
        let mesh = mesh(
            vertices.positions.iter().map(|it| it.to_array()).collect(),
            vertices.joints.as_chunks().0.to_vec(),
            vertices.weights.as_chunks().0.to_vec(),
        );
        Self { nodes: nodes.collect(), clips: clips.collect(), joints: joints.collect(), mesh }
    }

    /// Makes up an animal of 24 joints in limbs of four, with three clips that turn them all.
    pub fn made_up() -> Self {
        let (mut rng, count) = (Rng::with_seed(1), 24);
        let parent =
            |node: usize| (node > 0).then(|| if node.is_multiple_of(4) { 0 } else { node - 1 });
        let clips = [18, 25, 83].map(|keys| {
            let mut clip = AnimationClip::default();
            for node in 0..count {
                let keys = (0..keys).map(|it| (it as f32 / 24.0, Quat::from_rotation_x(rng.f32())));
                let curve = curve(
                    animated_field!(Transform::rotation),
                    Interpolation::Linear,
                    keys.collect(),
                );
                clip.add_variable_curve_to_target(target(node), curve);
            }
            clip
        });
        let joints = Vec::from_iter((0..count as u16 * 3).map(|vertex| [vertex / 3, 0, 0, 0]));
        let positions = joints.iter().map(|_| [(); 3].map(|()| rng.f32() * 10.0)).collect();
        Self {
            nodes: (0..count).map(|it| (parent(it), Transform::from_xyz(0.0, 10.0, 0.0))).collect(),
            clips: clips.to_vec(),
            joints: (0..count).map(|node| (node, Mat4::IDENTITY)).collect(),
            mesh: mesh(positions, joints, vec![[1.0, 0.0, 0.0, 0.0]; count * 3]),
        }
    }

    /// Spawns the crowd, in which each character blends `layers` clips. Returns what a frame does.
    pub fn spawn(&self, world: &mut World, layers: usize) -> impl FnMut(&mut World) + use<> {
        let clips = self
            .clips
            .iter()
            .map(|it| world.resource_mut::<Assets<AnimationClip>>().add(it.clone()));
        let (graph, clips) = AnimationGraph::from_clips(Vec::from_iter(clips));
        let graph = AnimationGraphHandle(world.resource_mut::<Assets<AnimationGraph>>().add(graph));
        let mesh = Mesh3d(world.resource_mut::<Assets<Mesh>>().add(self.mesh.clone()));
        let poses = Vec::from_iter(self.joints.iter().map(|it| it.1));
        let poses = world.resource_mut::<Assets<SkinnedMeshInverseBindposes>>().add(poses);
        world.spawn((Camera3d::default(), Transform::from_xyz(0.0, 5.0, 40.0)));

        let (mut rng, mut roots) = (Rng::with_seed(1), Vec::new());
        for character in 0..CHARACTERS {
            let mut player = AnimationPlayer::default();
            for layer in 0..layers {
                player
                    .play(clips[(character + layer) % clips.len()])
                    .repeat()
                    .seek_to(rng.f32() * 0.5);
            }
            let place = Transform::from_xyz(rng.f32() * 80.0 - 40.0, 0.0, rng.f32() * 80.0 - 40.0);
            let place = place.with_scale(Vec3::splat(0.01));
            let root = world.spawn((player, graph.clone(), place, Visibility::default())).id();
            let nodes = Vec::from_iter(self.nodes.iter().enumerate().map(|(node, &(_, rest))| {
                world.spawn((rest, Visibility::default(), target(node), AnimatedBy(root))).id()
            }));
            for (&node, (parent, _)) in nodes.iter().zip(&self.nodes) {
                world.entity_mut(node).insert(ChildOf(parent.map_or(root, |it| nodes[it])));
            }
            let joints = self.joints.iter().map(|it| nodes[it.0]).collect();
            let skin = SkinnedMesh { inverse_bindposes: poses.clone(), joints };
            world.spawn((mesh.clone(), skin, DynamicSkinnedMeshBounds, ChildOf(root)));
            roots.push(root);
        }
        move |world| {
            world.resource_mut::<Time>().advance_by(Duration::from_micros(16_667));
            roots
                .iter()
                .for_each(|&it| world.get_mut::<Transform>(it).unwrap().translation.z += 0.01);
        }
    }
}
