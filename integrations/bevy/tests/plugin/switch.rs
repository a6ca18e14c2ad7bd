//! Switching the plugin off and on. `twins.rs` compares such a game with stock Bevy.

use bevy_app::{App, PostUpdate};
use bevy_camera::primitives::Aabb;
use bevy_math::Vec3;
use bevy_transform::prelude::*;
use swathe_bevy::{SpatialQuery, SwatheEnabled, SwathePlugin};

use crate::app_with;
use crate::setup::stock_systems;

fn switch(app: &mut App, is_on: bool) -> &mut App {
    app.insert_resource(SwatheEnabled(is_on))
}

#[test]
fn bevys_systems_run_while_it_is_off() {
    let mut app = app_with(Some(SwathePlugin::default()));
    assert_eq!(stock_systems(switch(&mut app, false)), [6, 1, 2]);
    let systems = app.get_schedule(PostUpdate).unwrap().systems_len();
    for _ in 0..3 {
        // `PostStartup` has had its only run.
        assert_eq!(stock_systems(switch(&mut app, true)), [3, 0, 0]);
        assert_eq!(stock_systems(switch(&mut app, false)), [6, 1, 2]);
    }
    assert_eq!(app.get_schedule(PostUpdate).unwrap().systems_len(), systems);
}

#[test]
fn bevy_goes_on_from_where_the_plugin_stopped() {
    let mut app = app_with(Some(SwathePlugin::default()));
    let entity = app.world_mut().spawn(Transform::IDENTITY).id();
    app.update();
    let by_hand = GlobalTransform::from_xyz(1.0, 2.0, 3.0);
    app.world_mut().entity_mut(entity).insert(by_hand);
    switch(&mut app, false).update();
    assert_eq!(app.world().get(entity), Some(&by_hand));
}

#[test]
fn spatial_queries_work_while_it_is_off() {
    fn distance(index: SpatialQuery) -> Option<f32> {
        index.nearest(Vec3::ZERO, 99.0).map(|hit| hit.distance.round())
    }

    let mut app = app_with(Some(SwathePlugin::default()));
    let point = app.world_mut().spawn((Aabb::default(), Transform::IDENTITY)).id();
    app.update();
    // The first query is made while nothing keeps the index.
    for (x, is_on) in [(1.0, false), (2.0, false), (3.0, true), (4.0, false), (5.0, false)] {
        app.world_mut().entity_mut(point).insert(Transform::from_xyz(x, 0.0, 0.0));
        switch(&mut app, is_on).update();
        assert_eq!(app.world_mut().run_system_cached(distance).unwrap(), Some(x));
    }
}
