//! An app with Bevy's transforms, cameras and lights, and no renderer.

use bevy_app::{App, TaskPoolPlugin};
use bevy_asset::{AssetApp, AssetPlugin};
use bevy_tasks::{ComputeTaskPool, TaskPoolBuilder};

pub const THREADS: usize = 2;

pub fn start_threads() {
    ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(THREADS).build());
}

pub fn add_bevy(app: &mut App) -> &mut App {
    start_threads();
    app.add_plugins((
        TaskPoolPlugin::default(),
        AssetPlugin::default(),
        bevy_transform::TransformPlugin,
        bevy_mesh::MeshPlugin,
        bevy_camera::CameraPlugin,
        bevy_light::LightPlugin,
    ))
    .init_asset::<bevy_image::Image>()
}
