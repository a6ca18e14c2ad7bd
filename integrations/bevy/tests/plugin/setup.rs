//! Adding the plugin: what it replaces, in any order and with any of Bevy's plugins missing.

use std::sync::Mutex;

use bevy_app::{App, PostStartup, PostUpdate, Update};
use bevy_camera::primitives::Aabb;
use bevy_camera::visibility::{
    CubemapVisibleEntities, VisibilitySystems, VisibleEntities, check_visibility_cpu_culling,
};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedSystemSet, LogLevel, ScheduleBuildSettings, ScheduleLabel};
use bevy_light::{
    SimulationLightSystems, check_dir_light_mesh_visibility, check_point_light_mesh_visibility,
};
use bevy_math::Vec3;
use bevy_transform::prelude::*;
use bevy_transform::systems::{
    mark_dirty_trees, propagate_parent_transforms, sync_simple_transforms,
};
use swathe_bevy::{SpatialQuery, SwathePlugin};

use crate::app_with;
use crate::headless::add_bevy;

/// Counts the copies of a function that a schedule runs.
pub fn count<M>(
    app: &App,
    schedule: impl ScheduleLabel,
    function: impl IntoSystem<(), (), M>,
) -> usize {
    let wanted = IntoSystem::into_system(function).system_type();
    let systems = app.get_schedule(schedule).unwrap().systems().unwrap();
    systems.filter(|(_, system)| system.system_type() == wanted).count()
}

/// Runs a frame, and counts Bevy's systems for transforms, cameras and lights.
pub fn stock_systems(app: &mut App) -> [usize; 3] {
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

/// Bevy's systems there are private, so the plugin knows them only by their sets and neighbours.
#[test]
fn it_takes_just_bevys_systems_from_the_sets_for_visibility() {
    fn first() {}
    fn second() {}

    fn running(app: &App, set: VisibilitySystems) -> Vec<std::any::TypeId> {
        let schedule = app.get_schedule(PostUpdate).unwrap();
        let nodes = schedule.graph().systems_in_set(set.intern()).unwrap();
        let systems = schedule.systems().unwrap().filter(|(key, _)| nodes.contains(key));
        systems.map(|(_, system)| system.system_type()).collect()
    }

    let sets = [
        VisibilitySystems::VisibilityPropagate,
        VisibilitySystems::MarkNewlyHiddenEntitiesInvisible,
    ];
    let mut stock = app_with(None);
    stock.update();
    for (set, is_early) in sets.iter().flat_map(|set| [(set, false), (set, true)]) {
        let mut app = App::new();
        for turn in [true, false] {
            if turn == is_early {
                app.add_systems(PostUpdate, (first, second).in_set(set.clone()));
            } else {
                add_bevy(app.add_plugins(SwathePlugin::default()));
            }
        }
        app.update();
        assert_eq!([count(&app, PostUpdate, first), count(&app, PostUpdate, second)], [1, 1]);
        let (bevys, ours) = (running(&stock, set.clone()), running(&app, set.clone()));
        assert!(is_early || bevys.iter().all(|it| !ours.contains(it)), "{set:?} is left to Bevy");
    }
}

#[test]
fn transforms_need_no_cameras_or_lights() {
    let mut app = App::new();
    app.add_plugins((SwathePlugin::default(), TransformPlugin));
    let entity = app.world_mut().spawn(Transform::from_xyz(4.0, 0.0, 0.0)).id();
    assert_eq!(stock_systems(&mut app), [0, 0, 0]);
    assert_eq!(app.world().get::<GlobalTransform>(entity).unwrap().translation().x, 4.0);
}

fn set_of<M>(function: impl IntoSystemSet<M>) -> InternedSystemSet {
    function.into_system_set().intern()
}

fn advance(mut local: Single<&mut Transform>) {
    local.translation.x += 1.0;
}

fn assert_in_place(placed: Query<(&Transform, &GlobalTransform)>) {
    let (local, global) = placed.single().unwrap();
    assert_eq!(local.translation, global.translation());
}

#[test]
fn orderings_that_name_bevys_propagation_hold() {
    let functions = [
        set_of(mark_dirty_trees),
        set_of(propagate_parent_transforms),
        set_of(sync_simple_transforms),
    ];
    for function in functions {
        let mut app = App::new();
        app.add_plugins((TransformPlugin, SwathePlugin::default()));
        app.add_systems(PostUpdate, (advance.before(function), assert_in_place.after(function)));
        // A lost ordering then fails the build, however the systems happen to run.
        let settings =
            ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..Default::default() };
        app.edit_schedule(PostUpdate, |schedule| _ = schedule.set_build_settings(settings.clone()));
        app.world_mut().spawn(Transform::IDENTITY);
        (0..3).for_each(|_| assert_eq!(stock_systems(&mut app), [0, 0, 0]));
    }
}

#[test]
fn orderings_that_name_bevys_culling_hold() {
    fn list_more(_: Query<(&mut VisibleEntities, &mut CubemapVisibleEntities)>) {}

    let (cameras, suns) =
        (set_of(check_visibility_cpu_culling), set_of(check_dir_light_mesh_visibility));
    // Anything that may run earlier than these is also ordered by the points where commands are applied.
    let (bounds, frusta) = (
        VisibilitySystems::CalculateBounds.intern(),
        SimulationLightSystems::UpdateLightFrusta.intern(),
    );
    for (start, function, replacement) in [
        (bounds, cameras, cameras),
        (frusta, suns, suns),
        (frusta, set_of(check_point_light_mesh_visibility), suns),
    ] {
        for system in [list_more.after(start).before(function), list_more.after(function)] {
            let mut app = app_with(Some(SwathePlugin::default()));
            assert_eq!(stock_systems(app.add_systems(PostUpdate, system)), [0, 0, 0]);
            let graph = app.get_schedule(PostUpdate).unwrap().graph();
            let pair =
                [set_of(list_more), replacement].map(|it| graph.systems_in_set(it).unwrap()[0]);
            let mut unordered = graph.conflicting_systems().iter();
            assert!(
                !unordered.any(|(a, b, _)| pair.contains(a) && pair.contains(b)),
                "{function:?}"
            );
        }
    }
}

#[test]
fn bevy_gets_its_systems_back_when_one_is_ordered_between_them() {
    let mut app = app_with(Some(SwathePlugin::default()));
    app.world_mut().spawn(Transform::IDENTITY);
    assert_eq!(stock_systems(&mut app), [0, 0, 0]);
    app.add_systems(PostUpdate, assert_in_place.after(TransformSystems::Propagate));
    assert_eq!(stock_systems(&mut app), [0, 0, 0]);

    let between = advance.after(propagate_parent_transforms).before(sync_simple_transforms);
    assert_eq!(stock_systems(app.add_systems(PostUpdate, between)), [3, 0, 0]);
    let between =
        (|| {}).after(check_point_light_mesh_visibility).before(check_dir_light_mesh_visibility);
    assert_eq!(stock_systems(app.add_systems(PostUpdate, between)), [3, 0, 2]);
}

#[test]
fn copies_in_bevys_own_set_keep_running() {
    let mut app = App::new();
    let copies = (mark_dirty_trees, propagate_parent_transforms, sync_simple_transforms).chain();
    app.add_systems(PostUpdate, (advance, copies.in_set(TransformSystems::Propagate)).chain());
    app.add_plugins((SwathePlugin::default(), TransformPlugin));
    assert_eq!(stock_systems(&mut app), [3, 0, 0]);
    // They were added first, and so have the lower keys.
    let schedule = app.get_schedule(PostUpdate).unwrap();
    let copy = schedule.graph().systems_in_set(set_of(mark_dirty_trees)).unwrap().iter().min();
    let (_, system) = schedule.systems().unwrap().find(|(key, _)| Some(key) == copy).unwrap();
    assert_eq!(system.system_type(), IntoSystem::into_system(mark_dirty_trees).system_type());
}

#[test]
fn copies_of_bevys_culling_keep_running() {
    #[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
    struct Portals;

    let mut app = App::new();
    let lights = (check_dir_light_mesh_visibility, check_point_light_mesh_visibility);
    app.add_systems(
        PostUpdate,
        lights.in_set(Portals).in_set(SimulationLightSystems::CheckLightVisibility),
    );
    app.add_systems(
        Update,
        check_visibility_cpu_culling.in_set(VisibilitySystems::CheckVisibility),
    );
    add_bevy(app.add_plugins(SwathePlugin::default()));
    assert_eq!(stock_systems(&mut app), [0, 0, 2]);
    assert_eq!(count(&app, Update, check_visibility_cpu_culling), 1);
    let schedule = app.get_schedule(PostUpdate).unwrap();
    let copies = schedule.graph().systems_in_set(Portals.intern()).unwrap();
    let running = schedule.systems().unwrap().filter(|(key, _)| copies.contains(key));
    let running = Vec::from_iter(running.map(|(_, system)| system.system_type()));
    assert!(running.contains(&IntoSystem::into_system(lights.0).system_type()));
    assert!(running.contains(&IntoSystem::into_system(lights.1).system_type()));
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

    // The game's own queries work all the same.
    let cube = (Aabb::from_min_max(-Vec3::ONE, Vec3::ONE), Transform::IDENTITY);
    let awake = app.world_mut().spawn(cube).id();
    app.world_mut().spawn((cube, Pooled));
    app.update();
    let search = |index: SpatialQuery| Vec::from_iter(index.in_sphere(Vec3::ZERO, 1.0));
    assert_eq!(app.world_mut().run_system_cached(search).unwrap(), [awake]);
}

#[test]
fn a_spatial_query_asks_for_the_plugin() {
    let error = World::new().run_system_cached(|_: SpatialQuery| {}).unwrap_err();
    assert!(error.to_string().contains("needs `SwathePlugin`"), "{error}");
}
