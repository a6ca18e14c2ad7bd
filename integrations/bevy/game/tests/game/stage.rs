//! A scene with one of everything whose drawing depends on the plugin.
//!
//! The main camera looks straight down on a floor, of which it sees about 15 by 11.

use bevy::animation::{AnimatedBy, AnimationTargetId, animated_field};
use bevy::camera::visibility::{
    DynamicSkinnedMeshBounds, NoCpuCulling, NoFrustumCulling, RenderLayers, VisibilityRange,
};
use bevy::camera::{RenderTarget, ShadowLodOrigin, Viewport};
use bevy::light::{CascadeShadowConfigBuilder, DirectionalLightShadowMap, PointLightShadowMap};
use bevy::mesh::VertexAttributeValues;
use bevy::mesh::morph::{MeshMorphWeights, MorphAttributes};
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;
use bevy::render::view::Tonemapping;
use swathe_bevy::Occluder;

const INSET_LAYER: usize = 1;
const OVERLAY_LAYER: usize = 2;

/// Swings an entity to either side of where it starts, and turns it.
#[derive(Component)]
struct Swing {
    reach: Vec3,
    turn: f32,
}

/// One of a row of cubes, of which the oldest is replaced in each frame.
#[derive(Component)]
struct Fleeting(usize);

#[derive(Resource)]
struct Props {
    cube: Mesh3d,
    paints: [MeshMaterial3d<StandardMaterial>; 4],
}

pub fn build(app: &mut App, target: Handle<Image>) {
    app.add_systems(Update, (swing, morph, replace_oldest));
    app.insert_resource(DirectionalLightShadowMap { size: 256 });
    app.insert_resource(PointLightShadowMap { size: 128 });
    let world = app.world_mut();
    let colours = [[0.6, 0.6, 0.6], [0.9, 0.2, 0.1], [0.1, 0.7, 0.2], [0.2, 0.3, 0.9]];
    let paints = colours.map(|it| MeshMaterial3d(world.add_asset(Color::srgb_from_array(it))));
    let cube = Mesh3d(world.add_asset(Cuboid::from_length(0.8)));
    world.insert_resource(Props { cube, paints });

    add_cameras(world, target.into());
    add_lights(world);
    add_meshes(world);
    add_deformed_meshes(world);
    add_overlay(world);
}

fn cube<'a>(
    world: &'a mut World,
    name: &'static str,
    paint: usize,
    at: [f32; 3],
) -> EntityWorldMut<'a> {
    let Props { cube, paints } = world.resource();
    let look = (cube.clone(), paints[paint].clone());
    world.spawn((Name::new(name), look, Transform::from_translation(at.into())))
}

fn along(reach: Vec3) -> Swing {
    Swing { reach, turn: 0.0 }
}

fn add_cameras(world: &mut World, target: RenderTarget) {
    let plain = || (target.clone(), Msaa::Off, Tonemapping::Linear);
    let above = |x, y| Transform::from_xyz(x, y, 0.0).looking_to(Vec3::NEG_Y, Vec3::NEG_Z);
    let over = |order| Camera { order, clear_color: ClearColorConfig::None, ..default() };
    world.spawn((
        Name::new("camera"),
        Camera3d::default(),
        ShadowLodOrigin,
        plain(),
        above(0.0, 14.0),
        along(Vec3::Y * 0.5),
    ));

    let viewport = Some(Viewport { physical_size: UVec2::new(64, 48), ..default() });
    let layers = RenderLayers::from_layers(&[0, INSET_LAYER]);
    let inset = (Camera3d::default(), Camera { viewport, ..over(1) }, layers);
    world.spawn((Name::new("inset"), inset, plain(), above(0.0, 7.0), along(Vec3::X * 3.0)));
    world.spawn((
        Camera2d,
        over(2),
        plain(),
        RenderLayers::layer(OVERLAY_LAYER),
        IsDefaultUiCamera,
    ));
}

/// Each light has a caster that no camera sees, and whose shadow the main one does.
fn add_lights(world: &mut World) {
    let shadow_maps_enabled = true;
    let aimed = |from: [f32; 3], to: [f32; 3]| {
        Transform::from_translation(from.into()).looking_at(to.into(), Vec3::Y)
    };
    let cascades = CascadeShadowConfigBuilder {
        num_cascades: 2,
        first_cascade_far_bound: 10.0,
        maximum_distance: 20.0,
        ..default()
    };
    let sun = DirectionalLight { illuminance: 1500.0, shadow_maps_enabled, ..default() };
    world.spawn((Name::new("sun"), sun, cascades.build(), aimed([0.0, 1.0, -1.0], [0.0; 3])));
    let (intensity, range) = (2e6, 11.0);
    let bulb = PointLight { intensity, range, shadow_maps_enabled, ..default() };
    world.spawn((Name::new("bulb"), bulb, Transform::from_xyz(-10.0, 5.0, 0.0), along(Vec3::Z)));
    let torch = SpotLight { intensity, range, shadow_maps_enabled, outer_angle: 0.5, ..default() };
    world.spawn((Name::new("torch"), torch, aimed([10.0, 5.0, 0.0], [6.0, 0.0, 0.0])));
    for (name, at) in [
        ("sun's caster", [0.0, 6.0, -10.5]),
        ("bulb's caster", [-8.0, 2.5, 0.0]),
        ("torch's caster", [8.0, 2.5, 0.0]),
    ] {
        cube(world, name, 0, at).insert(Swing { reach: Vec3::Z * 0.5, turn: 1.0 });
    }
}

fn add_meshes(world: &mut World) {
    let floor = Transform::from_xyz(0.0, -0.4, 0.0).with_scale(Vec3::new(30.0, 1.0, 30.0));
    cube(world, "floor", 0, [0.0; 3]).insert(floor);

    // Its end leaves the view and comes back.
    let mut parent = cube(world, "shoulder", 1, [5.0, 0.5, -4.0])
        .insert(Swing { reach: Vec3::X * 2.0, turn: 1.0 })
        .id();
    for name in ["elbow", "wrist", "finger"] {
        let swing = Swing { reach: Vec3::ZERO, turn: -0.7 };
        parent = cube(world, name, 2, [1.0, 0.2, 0.0]).insert((swing, ChildOf(parent))).id();
    }

    cube(world, "for the inset", 3, [0.0, 0.5, 0.0]).insert(RenderLayers::layer(INSET_LAYER));
    // These rise towards the camera, and one takes over from the other.
    for (name, paint, start, end) in [("near", 1, 0.0, 11.8), ("far", 3, 11.8, 99.0)] {
        let range = VisibilityRange::abrupt(start, end);
        cube(world, name, paint, [-2.0, 2.5, -2.0]).insert((range, along(Vec3::Y * 2.0)));
    }
    cube(world, "never culled", 2, [-4.0, 0.5, -2.5]).insert((NoFrustumCulling, along(Vec3::X)));
    cube(world, "left to the GPU", 3, [2.0, 0.5, -2.5]).insert((NoCpuCulling, along(Vec3::Z)));
    // The roof slides off the cube below it and back, and never covers that cube's shadow.
    let roof = Transform::from_xyz(0.0, 5.0, 0.0).with_scale(Vec3::new(2.0, 0.2, 2.0));
    cube(world, "roof", 1, [0.0; 3]).insert((roof, Occluder, along(Vec3::X * 1.2)));
    cube(world, "sheltered", 2, [0.0, 2.5, 0.0]);
    (0..4).for_each(|number| spawn_fleeting(world, number));
}

fn spawn_fleeting(world: &mut World, number: usize) {
    let at = [(number % 9) as f32 - 6.0, 0.5, 4.5];
    let parent = cube(world, "fleeting", 1 + number % 3, at).insert(Fleeting(number)).id();
    cube(world, "rider", 1 + number % 2, [0.1, 0.3, -0.5]).insert(ChildOf(parent));
}

fn add_deformed_meshes(world: &mut World) {
    let column = Mesh::from(Cuboid::from_length(0.8));
    let corners = column.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
    let is_top = Vec::from_iter(corners.iter().map(|corner| corner[1] > 0.0));

    let spread = corners.iter().map(|&[x, y, z]| Vec3::new(x, 0.0, z) * y * 4.0);
    let targets = spread.map(|it| MorphAttributes::new(it, Vec3::ZERO, Vec3::ZERO)).collect();
    let morphed = Mesh3d(world.add_asset(column.clone().with_morph_targets(targets)));
    cube(world, "morphed", 2, [3.0, 0.5, 1.0])
        .insert((morphed, MeshMorphWeights::Value { weights: vec![0.5] }));

    let joints = is_top.iter().map(|&is_top| [is_top.into(), 0, 0, 0]).collect();
    let skin = column
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_JOINT_INDEX,
            VertexAttributeValues::Uint16x4(joints),
        )
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_JOINT_WEIGHT,
            vec![[1.0, 0.0, 0.0, 0.0]; is_top.len()],
        );
    let skin = Mesh3d(world.add_asset(skin.with_generated_skinned_mesh_bounds().unwrap()));
    let inverse_bindposes =
        world.add_asset(SkinnedMeshInverseBindposes::from(vec![Mat4::IDENTITY; 2]));
    let hip =
        world.spawn((Name::new("hip"), Transform::from_xyz(-3.0, 0.5, 1.5), along(Vec3::Z))).id();
    let neck = world.spawn((Name::new("neck"), Transform::IDENTITY, ChildOf(hip))).id();
    animate(world, hip, neck);
    // The mesh itself stands out of every view, and so is drawn only if its bounds follow its joints.
    let skeleton = SkinnedMesh { inverse_bindposes, joints: vec![hip, neck] };
    cube(world, "skinned", 1, [0.0, 0.0, 500.0]).insert((skin, skeleton, DynamicSkinnedMeshBounds));
}

fn animate(world: &mut World, root: Entity, joint: Entity) {
    let id = AnimationTargetId::from_name(&Name::new("neck"));
    let places = [(0.0, Vec3::X * 0.5), (1.0, Vec3::new(-1.0, 0.5, 0.5)), (2.0, Vec3::X * 0.5)];
    let turns = [0.0, 1.0, 2.0].map(|time| (time, Quat::from_rotation_y(time * 0.4)));
    let mut clip = AnimationClip::default();
    let (places, turns) =
        (AnimatableKeyframeCurve::new(places), AnimatableKeyframeCurve::new(turns));
    clip.add_curve_to_target(
        id,
        AnimatableCurve::new(animated_field!(Transform::translation), places.unwrap()),
    );
    clip.add_curve_to_target(
        id,
        AnimatableCurve::new(animated_field!(Transform::rotation), turns.unwrap()),
    );
    let (graph, node) = AnimationGraph::from_clip(world.add_asset(clip));
    let (graph, mut player) =
        (AnimationGraphHandle(world.add_asset(graph)), AnimationPlayer::default());
    player.play(node).repeat();
    world.entity_mut(root).insert((graph, player));
    world.entity_mut(joint).insert((id, AnimatedBy(root)));
}

fn add_overlay(world: &mut World) {
    let layer = || RenderLayers::layer(OVERLAY_LAYER);
    let font = || TextFont { font_size: FontSize::Px(16.0), ..default() };
    let sprite = Sprite::from_color(Color::srgb(1.0, 0.8, 0.0), Vec2::splat(16.0));
    // The two leave the view and come back.
    let place = (Transform::from_xyz(110.0, -60.0, 0.0), along(Vec3::X * 110.0));
    let sprite = world.spawn((Name::new("sprite"), sprite, place, layer())).id();
    let label = (Text2d::new("text"), font(), Transform::from_xyz(0.0, 18.0, 1.0));
    world.spawn((Name::new("text"), label, layer(), ChildOf(sprite)));

    let node =
        Node { position_type: PositionType::Absolute, right: px(4), bottom: px(4), ..default() };
    let panel = world.spawn((Name::new("panel"), node, BackgroundColor(Color::BLACK))).id();
    world.spawn((Name::new("caption"), Text::new("UI"), font(), ChildOf(panel)));
}

fn swing(time: Res<Time>, mut swinging: Query<(&Swing, &mut Transform)>) {
    let (now, step) = (time.elapsed_secs(), time.delta_secs());
    for (swing, mut transform) in swinging.iter_mut().filter(|_| step > 0.0) {
        transform.translation += swing.reach * ((2.0 * now).sin() - (2.0 * (now - step)).sin());
        transform.rotate_y(swing.turn * step);
    }
}

fn morph(time: Res<Time>, mut morphed: Query<&mut MeshMorphWeights>) {
    for mut weights in morphed.iter_mut().filter(|_| time.delta_secs() > 0.0) {
        *weights = MeshMorphWeights::Value { weights: vec![0.6 + 0.4 * time.elapsed_secs().sin()] };
    }
}

fn replace_oldest(world: &mut World) {
    let mut row = world.query::<(Entity, &Fleeting)>();
    let oldest = row.iter(world).map(|(entity, it)| (it.0, entity)).min();
    if let Some((number, entity)) = oldest.filter(|_| world.resource::<Time>().delta_secs() > 0.0) {
        world.despawn(entity);
        spawn_fleeting(world, number + 4);
    }
}
