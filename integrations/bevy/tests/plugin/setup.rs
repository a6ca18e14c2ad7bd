//! Adding the plugin: what it replaces, in any order and with any of Bevy's plugins missing.

use std::sync::Mutex;

use bevy_app::{App, PostStartup, PostUpdate};
use bevy_camera::visibility::check_visibility_cpu_culling;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::ScheduleLabel;
use bevy_light::{check_dir_light_mesh_visibility, check_point_light_mesh_visibility};
use bevy_transform::prelude::*;
use bevy_transform::systems::{
    mark_dirty_trees, propagate_parent_transforms, sync_simple_transforms,
};
use swathe_bevy::{SpatialQuery, SwathePlugin};

use crate::app_with;
use crate::headless::add_bevy;

fn count<M>(app: &App, schedule: impl ScheduleLabel, system: impl IntoSystemSet<M>) -> usize {
    let graph = app.get_schedule(schedule).unwrap().graph();
    graph.systems_in_set(system.into_system_set().intern()).map_or(0, |systems| systems.len())
}

/// Runs a frame, and counts Bevy's systems for transforms, cameras and lights.
fn stock_systems(app: &mut App) -> [usize; 3] {
    app.update();
    let transforms = [PostStartup.intern(), PostUpdate.intern()].map(|schedule| {
        count(app, schedule, mark_dirty_trees)
            + count(app, schedule, propagate_parent_transforms)
            + count(app, schedule, sync_simple_transforms)
    });
    [
        transforms[0] + transforms[1],
        count(app, PostUpdate, check_visibility_cpu_culling),
        count(app, PostUpdate, check_dir_light_mesh_visibility)
            + count(app, PostUpdate, check_point_light_mesh_visibility),
    ]
}

#[test]
fn it_replaces_just_what_it_is_asked_to() {
    let all = SwathePlugin::default();
    for (plugin, left) in [
        (None, [6, 1, 2]),
        (Some(all), [0, 0, 0]),
        (Some(all.with_propagation(false)), [6, 0, 0]),
        (Some(all.with_camera_culling(false)), [0, 1, 0]),
        (Some(all.with_shadow_culling(false)), [0, 0, 2]),
    ] {
        assert_eq!(stock_systems(&mut app_with(plugin)), left);
    }
}

#[test]
fn it_can_come_before_bevys_plugins() {
    let mut app = App::new();
    add_bevy(app.add_plugins(SwathePlugin::default()));
    app.finish();
    app.cleanup();
    assert_eq!(stock_systems(&mut app), [0, 0, 0]);
}

#[test]
fn transforms_need_no_cameras_or_lights() {
    let mut app = App::new();
    app.add_plugins((SwathePlugin::default(), TransformPlugin));
    let entity = app.world_mut().spawn(Transform::from_xyz(4.0, 0.0, 0.0)).id();
    assert_eq!(stock_systems(&mut app), [0, 0, 0]);
    assert_eq!(app.world().get::<GlobalTransform>(entity).unwrap().translation().x, 4.0);
}

#[test]
fn a_system_ordered_after_bevys_runs_after_the_replacement() {
    let mut app = app_with(Some(SwathePlugin::default()));
    let check = |placed: Query<(&Transform, &GlobalTransform)>| {
        let (local, global) = placed.single().unwrap();
        assert_eq!(local.translation, global.translation());
    };
    let advance = |mut local: Single<&mut Transform>| local.translation.x += 1.0;
    app.add_systems(PostUpdate, check.after(sync_simple_transforms));
    app.add_systems(PostUpdate, advance.before(TransformSystems::Propagate));
    app.world_mut().spawn(Transform::IDENTITY);
    (0..3).for_each(|_| app.update());
}

struct Log(Mutex<String>);

impl log::Log for Log {
    fn enabled(&self, _: &log::Metadata) -> bool {
        true
    }

    fn log(&self, record: &log::Record) {
        if record.target().starts_with("swathe_bevy") {
            self.0.lock().unwrap().push_str(&record.args().to_string());
        }
    }

    fn flush(&self) {}
}

#[test]
fn it_says_why_it_cannot_take_over() {
    #[derive(Component)]
    #[component(storage = "SparseSet")]
    struct Pooled;

    static LOG: Log = Log(Mutex::new(String::new()));
    log::set_logger(&LOG).unwrap();
    log::set_max_level(log::LevelFilter::Warn);

    App::new().add_plugins(SwathePlugin::default()).update();
    assert!(LOG.0.lock().unwrap().contains("`TransformPlugin` is missing"));

    let mut app = app_with(Some(SwathePlugin::default()));
    app.world_mut().register_disabling_component::<Pooled>();
    assert_eq!(stock_systems(&mut app), [6, 1, 2]);
    assert!(LOG.0.lock().unwrap().contains("Store it in tables"));
}

#[test]
fn a_spatial_query_asks_for_the_plugin() {
    let error = World::new().run_system_cached(|_: SpatialQuery| {}).unwrap_err();
    assert!(error.to_string().contains("needs `SwathePlugin`"), "{error}");
}
