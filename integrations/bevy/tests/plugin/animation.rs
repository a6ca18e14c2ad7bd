//! Skinned characters in a stock app and in one with the plugin: poses, boxes and events are equal.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use bevy_animation::gltf_curves::{CubicKeyframeCurve, CubicRotationCurve, SteppedKeyframeCurve};
use bevy_animation::prelude::*;
use bevy_animation::{
    AnimatedBy, AnimationEntityMut, AnimationEvaluationError, AnimationTargetId, animated_field,
};
use bevy_app::App;
use bevy_asset::{Assets, Handle};
use bevy_camera::primitives::Aabb;
use bevy_camera::visibility::{DynamicSkinnedMeshBounds, NoAutoAabb};
use bevy_curve::{ConstantCurve, CurveExt, Interval, UnevenSampleAutoCurve};
use bevy_ecs::prelude::*;
use bevy_math::{Mat4, Quat, Vec3, Vec4};
use bevy_mesh::skinning::{
    JointAabb, JointIndex, SkinnedMesh, SkinnedMeshBounds, SkinnedMeshInverseBindposes,
};
use bevy_mesh::{Mesh, Mesh3d};
use bevy_time::Time;
use bevy_transform::prelude::*;
use fastrand::Rng;
use swathe_bevy::SwathePlugin;

use crate::app_with;
use crate::compare::marked;

const BONES: usize = 12;

/// Each event's bone, time and weight.
#[derive(Resource, Default)]
struct Events(Vec<(Entity, u32, u32)>);

fn target(bone: usize) -> AnimationTargetId {
    AnimationTargetId::from_iter([bone.to_string()])
}

fn vector(rng: &mut Rng) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| rng.f32() * 2.0 - 1.0))
}

fn turn(rng: &mut Rng) -> Quat {
    Quat::from_scaled_axis(vector(rng) * 3.0)
}

/// Makes a clip with every kind of curve. Bone 0 has events, and bone 1 a curve that is not plain.
fn clip(rng: &mut Rng) -> AnimationClip {
    let mut clip = AnimationClip::default();
    let usual = Vec::from_iter((0..rng.usize(2..12)).map(|key| key as f32 / 8.0));
    for bone in 0..BONES {
        let own = vec![0.1 + rng.f32() * 0.1, 0.3, 0.5 + rng.f32()];
        let times = if rng.u8(..4) == 0 { own } else { usual.clone() };
        let vectors = Vec::from_iter(times.iter().map(|&time| (time, vector(rng))));
        let turns = Vec::from_iter(times.iter().map(|&time| (time, turn(rng))));
        let tangents = Vec::from_iter((0..3 * times.len()).map(|_| vector(rng)));
        macro_rules! add {
            ($field:ident, $curve:expr) => {
                clip.add_curve_to_target(
                    target(bone),
                    AnimatableCurve::new(animated_field!(Transform::$field), $curve),
                )
            };
        }
        match rng.u8(..6) {
            0 => {}
            1 => add!(rotation, SteppedKeyframeCurve::new(turns).unwrap()),
            2 => add!(rotation, AnimatableKeyframeCurve::new(turns).unwrap()),
            3 => {
                let values = tangents.iter().map(|it| Vec4::from((*it, 1.0)));
                add!(rotation, CubicRotationCurve::new(times.clone(), values).unwrap());
            }
            _ => add!(rotation, UnevenSampleAutoCurve::new(turns).unwrap()),
        }
        match rng.u8(..4) {
            0 => add!(scale, ConstantCurve::new(Interval::EVERYWHERE, vector(rng) + 2.0)),
            1 => add!(scale, AnimatableKeyframeCurve::new(vectors.clone()).unwrap()),
            _ => {}
        }
        match rng.u8(..4) {
            _ if bone == 1 => {
                add!(translation, UnevenSampleAutoCurve::new(vectors).unwrap().reverse().unwrap())
            }
            0 => add!(translation, CubicKeyframeCurve::new(times, tangents).unwrap()),
            1 => add!(translation, UnevenSampleAutoCurve::new(vectors).unwrap()),
            _ => {}
        }
    }
    if rng.bool() {
        clip.add_event_fn_to_target(target(0), 0.1, |commands, bone, time, weight| {
            let event = (bone, time.to_bits(), weight.to_bits());
            commands.queue(move |world: &mut World| world.resource_mut::<Events>().0.push(event));
        });
    }
    clip
}

struct Game {
    app: App,
    rng: Rng,
    clips: Vec<Handle<AnimationClip>>,
    graph: Handle<AnimationGraph>,
    playable: Vec<AnimationNodeIndex>,
    players: Vec<Entity>,
    /// The bones and the meshes.
    parts: Vec<Entity>,
}

fn animated_app(plugin: Option<SwathePlugin>) -> App {
    let mut app = app_with(plugin);
    app.add_plugins(AnimationPlugin).init_resource::<Time>().init_resource::<Events>().update();
    // After these, both apps hand out the same entities.
    while app.world_mut().spawn_empty().id().index_u32() < 1000 {}
    app
}

impl Game {
    fn new(plugin: Option<SwathePlugin>, seed: u64) -> Self {
        let (mut app, mut rng) = (animated_app(plugin), Rng::with_seed(seed));
        let world = app.world_mut();
        let clips = Vec::from_iter(
            (0..4).map(|_| world.resource_mut::<Assets<AnimationClip>>().add(clip(&mut rng))),
        );
        let mut graph = AnimationGraph::new();
        (0..BONES).for_each(|bone| graph.add_target_to_mask_group(target(bone), bone as u32 % 4));
        let (mut branches, mut playable) = (vec![graph.root], Vec::new());
        for node in 0..12 {
            let (parent, weight) = (branches[rng.usize(..branches.len())], 0.2 + rng.f32());
            let mask = if rng.u8(..4) == 0 { 1 << rng.u8(..4) } else { 0 };
            match node {
                0 | 4 => branches.push(graph.add_blend_with_mask(mask, weight, parent)),
                1 | 6 => branches.push(graph.add_additive_blend_with_mask(mask, weight, parent)),
                _ => playable.push(graph.add_clip_with_mask(
                    clips[node % 4].clone(),
                    mask,
                    weight,
                    parent,
                )),
            }
        }
        // A clip with two parents.
        graph.add_edge(branches[4], playable[0]);
        let graph = world.resource_mut::<Assets<AnimationGraph>>().add(graph);
        let mut game = Self { app, rng, clips, graph, playable, players: vec![], parts: vec![] };
        let skins = [(); 2].map(|()| game.skin());
        (0..10).for_each(|number| game.spawn(skins[number / 3 % 2].clone()));
        game
    }

    fn skin(&mut self) -> (Handle<Mesh>, Handle<SkinnedMeshInverseBindposes>) {
        let (world, rng) = (self.app.world_mut(), &mut self.rng);
        let joints = Vec::from_iter((0..BONES as u16).filter(|_| rng.bool()).map(JointIndex));
        let aabbs =
            joints.iter().map(|_| JointAabb { center: vector(rng), half_size: vector(rng).abs() });
        let bounds =
            SkinnedMeshBounds { aabbs: aabbs.collect(), aabb_index_to_joint_index: joints };
        let mesh = Mesh::from(bevy_shape::Cuboid::default()).with_skinned_mesh_bounds(Some(bounds));
        let poses = Vec::from_iter(
            (0..BONES).map(|_| Mat4::from_rotation_translation(turn(rng), vector(rng))),
        );
        (
            world.resource_mut::<Assets<Mesh>>().add(mesh),
            world.resource_mut::<Assets<_>>().add(poses),
        )
    }

    fn spawn(
        &mut self,
        (mesh, inverse_bindposes): (Handle<Mesh>, Handle<SkinnedMeshInverseBindposes>),
    ) {
        let (world, place) = (self.app.world_mut(), Transform::from_rotation(turn(&mut self.rng)));
        let player = (
            AnimationPlayer::default(),
            AnimationTransitions::new(),
            AnimationGraphHandle(self.graph.clone()),
        );
        let player = world.spawn((player, place)).id();
        let mut joints = Vec::new();
        for bone in 0..BONES {
            let parent = ChildOf(self.rng.choice(&joints).copied().unwrap_or(player));
            joints.push(
                world.spawn((Transform::IDENTITY, target(bone), AnimatedBy(player), parent)).id(),
            );
        }
        self.players.push(player);
        self.parts.extend(&joints);
        let skin = (SkinnedMesh { inverse_bindposes, joints }, DynamicSkinnedMeshBounds);
        self.parts.push(world.spawn((Mesh3d(mesh), skin, Aabb::default(), NoAutoAabb, place)).id());
    }

    fn direct(&mut self, player: Entity) {
        let (world, rng) = (self.app.world_mut(), &mut self.rng);
        let mut query = world.query::<(&mut AnimationPlayer, &mut AnimationTransitions)>();
        let (mut player, mut transitions) = query.get_mut(world, player).unwrap();
        let node = self.playable[rng.usize(..self.playable.len())];
        match rng.u8(..24) {
            0 | 1 => _ = player.start(node).set_weight(rng.f32()),
            2 => _ = player.play(node).repeat().set_speed(rng.f32() * 4.0 - 2.0),
            3 => _ = transitions.play(&mut player, node, Duration::from_millis(400)).repeat(),
            4 => _ = player.play(node).pause().seek_to(rng.u8(..16) as f32 / 8.0 - 0.25),
            5 => _ = player.play(node).set_weight(0.0),
            6 => _ = player.resume_all(),
            7 => _ = player.stop(node),
            8 if rng.bool() => _ = player.stop_all(),
            _ => {}
        }
    }

    fn play(
        &mut self,
        frame: usize,
    ) -> (Vec<impl PartialEq + std::fmt::Debug + use<>>, Vec<(Entity, u32, u32)>) {
        self.players.clone().into_iter().for_each(|player| self.direct(player));
        let (world, rng) = (self.app.world_mut(), &mut self.rng);
        match frame {
            20 => world
                .resource_mut::<Assets<AnimationClip>>()
                .insert(&self.clips[2], clip(rng))
                .unwrap(),
            30 => {
                let mut graphs = world.resource_mut::<Assets<AnimationGraph>>();
                graphs.get_mut(&self.graph).unwrap()[self.playable[1]].add_mask(6).weight = 3.0;
            }
            40 => _ = world.resource_mut::<Assets<AnimationClip>>().remove(&self.clips[3]),
            45 => {
                _ = world
                    .entity_mut(self.parts[BONES - 1])
                    .remove::<(Transform, GlobalTransform, AnimatedBy)>()
            }
            _ => {}
        }
        world.resource_mut::<Time>().advance_by(Duration::from_millis(70));
        let edited = world.increment_change_tick();
        self.app.update();

        let world = self.app.world_mut();
        let parts = self
            .parts
            .iter()
            .map(|&it| (marked::<Transform>(world, it, edited), marked::<Aabb>(world, it, edited)));
        let parts = parts.collect();
        let mut events = std::mem::take(&mut world.resource_mut::<Events>().0);
        events.sort_unstable();
        (parts, events)
    }
}

#[test]
fn poses_boxes_and_events_are_as_in_stock_bevy() {
    let mut events = 0;
    for seed in 0..std::env::var("SWATHE_SEEDS").map_or(4, |count| count.parse().unwrap()) {
        let [mut ours, mut stock] =
            [Some(SwathePlugin::default()), None].map(|it| Game::new(it, seed));
        for frame in 0..60 {
            let (ours, stock) = (ours.play(frame), stock.play(frame));
            for (part, (ours, stock)) in ours.0.iter().zip(&stock.0).enumerate() {
                assert_eq!(ours, stock, "seed {seed}, frame {frame}, part {part}");
            }
            assert_eq!(ours.1, stock.1, "seed {seed}, frame {frame}");
            events += ours.1.len();
        }
    }
    assert!(events > 20, "only {events} events were compared");
}

/// A bone's translation, with a count of the times that Bevy's system has written it.
#[derive(Clone)]
struct Counted<P>(P, &'static AtomicUsize);

impl<P: AnimatableProperty> AnimatableProperty for Counted<P> {
    type Property = P::Property;

    fn get_mut<'a>(
        &self,
        entity: &'a mut AnimationEntityMut,
    ) -> Result<&'a mut P::Property, AnimationEvaluationError> {
        self.1.fetch_add(1, Relaxed);
        self.0.get_mut(entity)
    }

    fn evaluator_id(&self) -> EvaluatorId<'_> {
        self.0.evaluator_id()
    }
}

/// This fails if a new version of Bevy words its curves or names its fields in another way.
#[test]
fn bevy_is_left_only_the_bones_that_are_not_plain() {
    static WRITES: AtomicUsize = AtomicUsize::new(0);
    let (keys, mut clip) = ([(0.0, Vec3::ZERO), (1.0, Vec3::X)], AnimationClip::default());
    macro_rules! add {
        ($bone:expr, $curve:expr) => {
            let property = Counted(animated_field!(Transform::translation), &WRITES);
            clip.add_curve_to_target(target($bone), AnimatableCurve::new(property, $curve));
        };
    }
    add!(0, UnevenSampleAutoCurve::new(keys).unwrap());
    add!(1, AnimatableKeyframeCurve::new(keys).unwrap());
    add!(2, SteppedKeyframeCurve::new(keys).unwrap());
    add!(3, ConstantCurve::new(Interval::EVERYWHERE, Vec3::X));
    add!(4, CubicKeyframeCurve::new([0.0, 1.0], [Vec3::X; 6]).unwrap());
    add!(5, UnevenSampleAutoCurve::new(keys).unwrap().reverse().unwrap());
    add!(6, UnevenSampleAutoCurve::new(keys).unwrap());
    clip.add_event_fn_to_target(target(6), 0.5, |_, _, _, _| {});
    clip.add_event_fn(0.5, |_, _, _, _| {});

    let plugin = SwathePlugin::default();
    for (plugin, expected) in [(plugin, 2), (plugin.with_animation(false), 7)] {
        let mut app = animated_app(Some(plugin));
        let world = app.world_mut();
        let (graph, node) =
            AnimationGraph::from_clip(world.resource_mut::<Assets<_>>().add(clip.clone()));
        let mut player = AnimationPlayer::default();
        player.play(node);
        let graph = AnimationGraphHandle(world.resource_mut::<Assets<_>>().add(graph));
        let player = world.spawn((player, graph)).id();
        (0..7).for_each(|bone| {
            _ = world.spawn((Transform::IDENTITY, target(bone), AnimatedBy(player)))
        });
        (0..5).for_each(|_| app.update());
        WRITES.store(0, Relaxed);
        app.update();
        assert_eq!(WRITES.load(Relaxed), expected);
    }
}
