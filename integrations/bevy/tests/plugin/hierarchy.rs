//! Hierarchies and values that the random game does not make.

use bevy_app::{App, Startup, Update};
use bevy_camera::Camera3d;
use bevy_camera::primitives::{Aabb, Frustum};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_light::{DirectionalLight, PointLight};
use bevy_math::Vec3;
use bevy_mesh::Mesh3d;
use bevy_transform::prelude::*;
use bevy_transform::systems::StaticTransformOptimizations;
use swathe_bevy::SwathePlugin;

use crate::app_with;
use crate::compare::lists;

fn ours() -> App {
    app_with(Some(SwathePlugin::default()))
}

/// Spawns a line of descendants, each one further along x.
fn line<const N: usize>(world: &mut World) -> [Entity; N] {
    let line = [(); N].map(|()| world.spawn(Transform::from_xyz(1.0, 0.0, 0.0)).id());
    line.windows(2).for_each(|pair| _ = world.entity_mut(pair[1]).insert(ChildOf(pair[0])));
    line
}

fn places<const N: usize>(app: &mut App, entities: [Entity; N]) -> [f32; N] {
    app.update();
    entities.map(|entity| app.world().get::<GlobalTransform>(entity).unwrap().translation().x)
}

fn set_x(app: &mut App, entity: Entity, x: f32) {
    app.world_mut().get_mut::<Transform>(entity).unwrap().translation.x = x;
}

#[test]
fn the_first_update_sees_what_startup_spawned_in_place() {
    let mut app = ours();
    app.add_systems(Startup, |world: &mut World| _ = line::<3>(world));
    app.add_systems(Update, |leaf: Query<&GlobalTransform, Without<Children>>| {
        assert_eq!(leaf.single().unwrap().translation().x, 3.0);
    });
    app.update();
}

#[test]
fn a_parent_and_its_child_can_change_places_in_one_frame() {
    let mut app = ours();
    let [a, b, c] = line(app.world_mut());
    assert_eq!(places(&mut app, [a, b, c]), [1.0, 2.0, 3.0]);
    app.world_mut().entity_mut(b).remove::<ChildOf>();
    app.world_mut().entity_mut(a).insert(ChildOf(c));
    assert_eq!(places(&mut app, [a, b, c]), [3.0, 1.0, 2.0]);
}

#[test]
fn a_cycle_is_left_alone_until_it_is_broken() {
    let mut app = ours();
    let [a, b, c] = line(app.world_mut());
    app.update();
    app.world_mut().entity_mut(a).insert(ChildOf(b));
    set_x(&mut app, b, 10.0);
    assert_eq!(places(&mut app, [a, b, c]), [1.0, 2.0, 3.0]);
    app.world_mut().entity_mut(b).remove::<ChildOf>();
    assert_eq!(places(&mut app, [a, b, c]), [11.0, 10.0, 11.0]);
}

#[test]
fn a_subtree_catches_up_when_it_is_enabled() {
    let mut app = ours();
    let [a, b, c] = line(app.world_mut());
    app.update();
    app.world_mut().entity_mut(b).insert(Disabled);
    set_x(&mut app, a, 10.0);
    set_x(&mut app, c, 5.0);
    assert_eq!(places(&mut app, [a, b, c]), [10.0, 2.0, 3.0]);
    app.world_mut().entity_mut(b).remove::<Disabled>();
    assert_eq!(places(&mut app, [a, b, c]), [10.0, 11.0, 16.0]);
}

#[test]
fn unmarked_changes_count_only_without_static_optimizations() {
    for mut app in [app_with(None), ours()] {
        let [a, b] = line(app.world_mut());
        app.update();
        let mut transform = app.world_mut().get_mut::<Transform>(a).unwrap();
        transform.bypass_change_detection().translation.x = 10.0;
        assert_eq!(places(&mut app, [a, b]), [1.0, 2.0]);
        app.insert_resource(StaticTransformOptimizations::Disabled);
        assert_eq!(places(&mut app, [a, b]), [10.0, 11.0]);
    }
}

#[test]
fn degenerate_values_are_culled_as_in_stock_bevy() {
    let values = [0.0, -1.0, 1.0, 40.0, 1e15, f32::INFINITY, f32::NAN];
    let [stock, ours] = [app_with(None), ours()].map(|mut app| {
        let world = app.world_mut();
        let shadow_maps_enabled = true;
        let mut viewers = vec![
            world.spawn(Camera3d::default()).id(),
            world.spawn(DirectionalLight { shadow_maps_enabled, ..Default::default() }).id(),
        ];
        for range in [0.0, 20.0, f32::INFINITY] {
            let lamp = PointLight { range, shadow_maps_enabled, ..Default::default() };
            viewers.push(world.spawn((lamp, Transform::from_xyz(0.5, 0.0, -5.0))).id());
        }
        for (x, scale) in values.into_iter().flat_map(|x| values.map(|scale| (x, scale))) {
            for half in values {
                let aabb = Aabb { half_extents: Vec3::splat(half).into(), ..Aabb::default() };
                let transform = Transform::from_xyz(x, 0.0, -9.0).with_scale(Vec3::splat(scale));
                world.spawn((Mesh3d::default(), aabb, transform));
            }
        }
        [false, true].map(|has_no_frustum| {
            if has_no_frustum {
                app.world_mut().entity_mut(viewers[0]).insert(Frustum::default());
            }
            app.update();
            let lists = viewers.iter().flat_map(|&viewer| lists(app.world(), viewer).into_values());
            let number = |entity: &Entity| entity.index_u32() - viewers[0].index_u32();
            Vec::from_iter(lists.map(|list| Vec::from_iter(list.iter().map(number))))
        })
    });
    assert!(stock[0].iter().filter(|list| (10..300).contains(&list.len())).count() > 10);
    assert_eq!(ours, stock);
}
