//! A walk among occluders of every kind. They must shorten the camera's list, and change no pixel.

use std::any::TypeId;
use std::f32::consts::TAU;
use std::time::Duration;

use bevy::camera::visibility::{RenderLayers, VisibilityRange, VisibleEntities};
use bevy::camera::{RenderTarget, ScalingMode};
use bevy::prelude::*;
use bevy::render::view::Tonemapping;
use fastrand::Rng;
use swathe_bevy::{Occluder, TwoSidedOccluder};

use crate::renderer::Renderer;
use crate::twins::{Twins, find};

const SIDE: f32 = 60.0;
const WALLS: usize = 72;
const CRATES: usize = 600;
const FRAMES: usize = 32;

/// A wall that is drawn from one side only.
#[derive(Component)]
struct Sheet;

fn build(app: &mut App, target: Handle<Image>) {
    let (world, mut rng) = (app.world_mut(), Rng::with_seed(1));
    let camera = (Camera3d::default(), RenderTarget::from(target), Tonemapping::Linear);
    world.spawn((Name::new("camera"), camera));

    let mut paint = |hue: f32, is_two_sided| {
        let mut material = StandardMaterial::from(Color::hsl(hue, 0.6, 0.5));
        material.cull_mode.take_if(|_| is_two_sided);
        MeshMaterial3d::<StandardMaterial>(
            world.add_asset(StandardMaterial { unlit: true, ..material }),
        )
    };
    let paints = Vec::from_iter((0..7).map(|number| paint(number as f32 * 45.0, false)));
    let two_sided = paint(320.0, true);
    let shapes: [Mesh; 4] = [
        Cuboid::new(6.0, 6.0, 0.5).into(),
        Rectangle::new(6.0, 6.0).into(),
        Torus::new(1.0, 3.0).mesh().build().rotated_by(Quat::from_rotation_x(TAU / 4.0)),
        Cuboid::from_length(0.5).into(),
    ];
    let [slab, sheet, ring, cube] = shapes.map(|mesh| Mesh3d(world.add_asset(mesh)));
    let mut anywhere = || {
        let [x, y, z, turn, tilt] = [(); 5].map(|()| rng.f32() - 0.5);
        let turned = Quat::from_rotation_y(turn * TAU) * Quat::from_rotation_x(tilt * 0.4);
        Transform::from_xyz(x * SIDE, y * 4.0, z * SIDE).with_rotation(turned)
    };

    for (number, paint) in paints.iter().cycle().take(WALLS).enumerate() {
        let place = anywhere();
        let mirrored = place.with_scale(Vec3::new(-1.0, 1.0, 1.0));
        let fading =
            VisibilityRange { start_margin: 0.0..0.0, end_margin: 10.0..30.0, use_aabb: false };
        let mut wall = world.spawn((slab.clone(), paint.clone(), place, Occluder));
        match number % 12 {
            0 | 1 => wall.insert((sheet.clone(), Sheet)),
            2 => wall.insert((sheet.clone(), mirrored)),
            3 => wall.insert((sheet.clone(), two_sided.clone(), TwoSidedOccluder)),
            4 => wall.insert(ring.clone()),
            5 => wall.insert(fading),
            6 => wall.insert(Visibility::Hidden),
            7 => wall.insert(RenderLayers::layer(1)),
            _ => &mut wall,
        };
    }
    for paint in paints.iter().cycle().take(CRATES) {
        world.spawn((cube.clone(), paint.clone(), anywhere()));
    }
}

/// Puts the camera on a circle, looking across it. One frame in four is orthographic.
fn walk(twins: &mut Twins, frame: usize) {
    let eye = Quat::from_rotation_y(frame as f32 * TAU / FRAMES as f32) * Vec3::Z * SIDE * 0.4;
    let place = Transform::from_translation(eye).looking_at(Vec3::X * 8.0, Vec3::Y);
    let scaling_mode = ScalingMode::FixedVertical { viewport_height: 20.0 };
    let flat = OrthographicProjection { scaling_mode, ..OrthographicProjection::default_3d() };
    let projection = if frame % 4 == 3 { flat.into() } else { Projection::default() };
    twins.edit("camera", |camera| _ = camera.insert((place, projection.clone())));
}

fn listed(renderer: &mut Renderer) -> usize {
    let world = renderer.app.world_mut();
    let camera = find(world, "camera");
    world.get::<VisibleEntities>(camera).unwrap().len(TypeId::of::<Mesh3d>())
}

#[test]
fn occluders_hide_much_and_change_nothing() {
    let mut twins = Twins::new("maze", build);
    let (mut ours, mut stock) = (0, 0);
    for frame in 0..FRAMES {
        walk(&mut twins, frame);
        twins.draw(Duration::ZERO, &format!("frame {frame}"));
        ours += listed(&mut twins.ours);
        stock += listed(&mut twins.stock);
    }
    println!("the plugin lists {ours} meshes, and Bevy {stock}");
    assert!(ours * 3 < stock * 2, "the occluders hide too little");

    // The comparison must notice occluders that hide what the renderer does not cover.
    let world = twins.ours.app.world_mut();
    let sheets = Vec::from_iter(world.query_filtered::<Entity, With<Sheet>>().iter(world));
    world.insert_batch(sheets.into_iter().map(|sheet| (sheet, TwoSidedOccluder)));
    let is_noticed = (0..FRAMES).any(|frame| {
        walk(&mut twins, frame);
        twins.ours.draw(Duration::ZERO) != twins.stock.draw(Duration::ZERO)
    });
    assert!(is_noticed, "false occluders went unnoticed");
}
