//! A flight over a large city. The space bar switches the plugin off and on.
//!
//! `cargo run --release --example city`, with `-- 40` for a city of 40 by 40 blocks.

mod clock;
mod streets;

use bevy::light::CascadeShadowConfigBuilder;
use bevy::prelude::*;
use bevy::render::view::Tonemapping;
use bevy::window::PresentMode;
use swathe_bevy::{SwatheEnabled, SwathePlugin};

const SKY: Color = Color::srgb(0.72, 0.82, 0.92);

fn main() -> AppExit {
    let blocks = match std::env::args().nth(1).map_or(Ok(80), |text| text.parse()) {
        Ok(blocks @ 1..=400) => blocks,
        _ => {
            eprintln!("The argument is the number of blocks along a side, from 1 to 400.");
            return AppExit::error();
        }
    };
    let window =
        Window { title: "swathe".into(), present_mode: PresentMode::AutoNoVsync, ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() }))
        .add_plugins(SwathePlugin::default())
        .add_plugins((streets::City { blocks }, clock::plugin))
        .insert_resource(ClearColor(SKY))
        .insert_resource(GlobalAmbientLight { brightness: 450.0, ..default() })
        .add_systems(Startup, add_camera_and_sun)
        .add_systems(Update, (switch, fly))
        .run()
}

fn switch(keys: Res<ButtonInput<KeyCode>>, mut enabled: ResMut<SwatheEnabled>) {
    if keys.just_pressed(KeyCode::Space) {
        enabled.0 = !enabled.0;
    }
}

fn add_camera_and_sun(mut commands: Commands) {
    let haze = DistanceFog {
        color: SKY,
        falloff: FogFalloff::Linear { start: 200.0, end: 1000.0 },
        ..default()
    };
    commands.spawn((Camera3d::default(), Tonemapping::Linear, haze));
    let cascades = CascadeShadowConfigBuilder {
        first_cascade_far_bound: 120.0,
        maximum_distance: 600.0,
        ..default()
    };
    commands.spawn((
        DirectionalLight { illuminance: 3000.0, shadow_maps_enabled: true, ..default() },
        cascades.build(),
        Transform::from_xyz(3.0, 4.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y),
    ));
}

fn fly(time: Res<Time>, mut camera: Single<&mut Transform, With<Camera>>) {
    let around = Quat::from_rotation_y(0.3 + time.elapsed_secs() * 0.04);
    let eye = around * Vec3::new(0.0, 120.0, 330.0);
    **camera = Transform::from_translation(eye).looking_at(Vec3::Y * 20.0, Vec3::Y);
}
