//! The picking backend, against Bevy's `MeshPickingPlugin`.

use std::time::{Duration, Instant};

use bevy_app::{App, PreUpdate};
use bevy_asset::{Assets, Handle};
use bevy_camera::primitives::Aabb;
use bevy_camera::visibility::{NoCpuCulling, NoFrustumCulling, RenderLayers, Visibility};
use bevy_camera::{Camera, Camera3d};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::{Dir3, Vec3};
use bevy_mesh::{Mesh, Mesh2d, Mesh3d, MeshBuilder, Meshable};
use bevy_picking::Pickable;
use bevy_picking::backend::ray::{RayId, RayMap};
use bevy_picking::backend::{HitData, PointerHits};
use bevy_picking::mesh_picking::ray_cast::{RayCastBackfaces, RayCastVisibility, SimplifiedMesh};
use bevy_picking::mesh_picking::{
    MeshPickingCamera, MeshPickingPlugin, MeshPickingSettings, update_hits,
};
use bevy_picking::pointer::PointerId;
use bevy_shape::{Plane3d, Ray3d, Sphere};
use bevy_transform::prelude::*;
use fastrand::Rng;
use swathe_bevy::{SwatheEnabled, SwathePlugin};

use crate::app_with;
use crate::setup::count;
use crate::shapes::{built_meshes, placement, point, samples};

type Picks = Vec<(RayId, f32, Vec<(Entity, HitData)>)>;

fn picking_app(plugin: SwathePlugin) -> App {
    let mut app = app_with(Some(plugin));
    app.add_plugins(MeshPickingPlugin).init_resource::<RayMap>().add_message::<PointerHits>();
    app
}

fn take_picks(world: &mut World) -> Picks {
    let mut messages = world.resource_mut::<Messages<PointerHits>>();
    Vec::from_iter(messages.drain().map(|PointerHits { pointer, mut picks, order }| {
        assert!(picks.is_sorted_by_key(|(_, hit)| hit.depth));
        // Bevy's order for equal depths depends on its threads.
        picks.sort_by_key(|&(entity, _)| entity);
        (RayId::new(picks[0].1.camera, pointer), order, picks)
    }))
}

/// Casts the rays from each camera with both backends, and returns how many hits they agree on.
fn compare(world: &mut World, cameras: &[Entity], rays: impl Iterator<Item = Ray3d>) -> usize {
    let map = &mut world.resource_mut::<RayMap>().into_inner().map;
    for (pointer, ray) in (0..).map(PointerId::Touch).zip(rays) {
        map.extend(cameras.iter().map(|&camera| (RayId::new(camera, pointer), ray)));
    }
    world.run_schedule(PreUpdate);
    let ours = take_picks(world);
    world.run_system_cached(update_hits).unwrap();
    let stock = take_picks(world);
    ours.iter().zip(&stock).for_each(|(ours, stock)| assert_eq!(ours, stock));
    assert_eq!(ours.len(), stock.len());
    world.resource_mut::<RayMap>().map.clear();
    ours.iter().map(|(.., picks)| picks.len()).sum()
}

/// Waits until so many meshes have been built in the background.
fn wait_for_trees(app: &mut App, count: usize) {
    let start = Instant::now();
    while built_meshes(app) < count {
        assert!(start.elapsed() < Duration::from_secs(60), "the trees were not built");
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn spawn(world: &mut World, rng: &mut Rng, meshes: &[Handle<Mesh>]) -> Entity {
    let [mesh, other] = [(); 2].map(|()| meshes[rng.usize(..meshes.len())].clone());
    let mut entity = world.spawn((Mesh3d(mesh.clone()), placement(rng)));
    let small = Aabb::from_min_max(Vec3::splat(-0.7), Vec3::splat(0.7));
    for _ in 0..2 {
        match rng.u8(..20) {
            0 => entity.remove::<Mesh3d>().insert((Mesh2d(mesh.clone()), small)),
            1 => entity.insert(SimplifiedMesh(other.clone())),
            2 => entity.remove::<Mesh3d>().insert((SimplifiedMesh(other.clone()), small)),
            3 => entity.insert(Visibility::Hidden),
            4 => entity.insert(RenderLayers::layer(1)),
            5 => entity.insert(RenderLayers::from_layers(&[0, 1])),
            6 => entity.insert(NoFrustumCulling),
            7 => entity.insert(NoCpuCulling),
            8 => entity.insert(Disabled),
            9..12 => entity.insert(RayCastBackfaces),
            12..17 => entity
                .insert(Pickable { should_block_lower: rng.bool(), is_hoverable: rng.u8(..4) > 0 }),
            _ => &mut entity,
        };
    }
    entity.id()
}

#[test]
fn the_hits_are_bevys_to_the_bit() {
    let (mut app, mut rng) = (picking_app(SwathePlugin::default()), Rng::with_seed(3));
    let world = app.world_mut();
    let meshes = samples().map(|mesh| world.resource_mut::<Assets<Mesh>>().add(mesh));
    let mut entities = Vec::from_iter((0..300).map(|_| spawn(world, &mut rng, &meshes)));
    let camera = |order| {
        (
            Camera3d::default(),
            Camera { order, ..Default::default() },
            Transform::from_xyz(0.0, 0.0, 14.0),
        )
    };
    let cameras = [
        world.spawn((camera(0), MeshPickingCamera)).id(),
        world.spawn((camera(3), RenderLayers::layer(1))).id(),
    ];

    let visibilities =
        [RayCastVisibility::VisibleInView, RayCastVisibility::Visible, RayCastVisibility::Any];
    for frame in 0..18 {
        let settings = MeshPickingSettings {
            require_markers: frame % 2 == 1,
            ray_cast_visibility: visibilities[frame % 3],
        };
        app.insert_resource(settings).insert_resource(SwatheEnabled(frame != 12)).update();
        if frame == 6 {
            wait_for_trees(&mut app, 3);
        }
        let world = app.world_mut();
        let rays = (0..40).map(|_| [point(&mut rng), point(&mut rng)]);
        let rays = rays.map(|[from, to]| Ray3d::new(from, Dir3::new(to - from).unwrap()));
        let hits = compare(world, &cameras, rays);
        assert!(hits > 3, "frame {frame} has only {hits} hits");

        world.despawn(entities.swap_remove(rng.usize(..entities.len())));
        entities.push(spawn(world, &mut rng, &meshes));
        entities
            .iter()
            .step_by(5)
            .for_each(|&it| _ = world.entity_mut(it).insert(placement(&mut rng)));
        let mut assets = world.resource_mut::<Assets<Mesh>>();
        match frame {
            6 => assets.get_mut(&meshes[0]).unwrap().translate_by(Vec3::X),
            9 => _ = assets.remove(&meshes[1]),
            _ => {}
        }
    }
    assert_eq!(count(&app, PreUpdate, update_hits), 0);
}

/// There Bevy's test finds several triangles or none, as its rounding falls.
#[test]
fn so_they_are_through_corners_and_from_afar() {
    let (mut app, mut rng) = (picking_app(SwathePlugin::default()), Rng::with_seed(4));
    let world = app.world_mut();
    let grid = Plane3d::default().mesh().size(3.0, 3.0).subdivisions(5).build();
    let corners = grid.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap().to_vec();
    let grid = world.resource_mut::<Assets<Mesh>>().add(grid);
    let place = placement(&mut rng);
    world.spawn((Mesh3d(grid), place, RayCastBackfaces));
    let camera = world.spawn(Camera::default()).id();
    world.resource_mut::<MeshPickingSettings>().ray_cast_visibility = RayCastVisibility::Any;
    app.update();
    for distance in [1.0, 0.1, 1.0, 30.0, 1000.0] {
        let rays = corners.iter().cycle().take(500).map(|&corner| {
            let (to, away) = (place * Vec3::from(corner), point(&mut rng) * distance);
            Ray3d::new(to + away, Dir3::new(-away).unwrap())
        });
        assert!(compare(app.world_mut(), &[camera], rays) > 100);
        wait_for_trees(&mut app, 1);
    }
}

#[test]
fn a_mesh_that_keeps_changing_is_never_built() {
    let mut app = picking_app(SwathePlugin::default());
    let world = app.world_mut();
    let [ball, ..] = samples();
    let ball = world.resource_mut::<Assets<Mesh>>().add(ball);
    world.spawn((Mesh3d(ball.clone()), Transform::from_xyz(0.0, 0.0, -5.0)));
    let camera = world.spawn(Camera3d::default()).id();
    for frame in 0..60 {
        if frame < 30 {
            app.world_mut()
                .resource_mut::<Assets<Mesh>>()
                .get_mut(&ball)
                .unwrap()
                .scale_by(Vec3::ONE);
        }
        app.update();
        let ray = Ray3d::new(Vec3::new(0.1, 0.2, 0.0), Dir3::NEG_Z);
        assert_eq!(compare(app.world_mut(), &[camera], [ray].into_iter()), 1);
        assert!(frame >= 30 || built_meshes(&mut app) == 0);
    }
    wait_for_trees(&mut app, 1);
}

#[test]
fn a_mesh_that_is_replaced_just_before_picking_is_hit() {
    let mut app = picking_app(SwathePlugin::default());
    let world = app.world_mut();
    let [ball, ..] = samples();
    let handle = world.resource_mut::<Assets<Mesh>>().add(ball);
    world.spawn((Mesh3d(handle.clone()), Transform::from_xyz(0.0, 0.0, -5.0)));
    let camera = world.spawn(Camera3d::default()).id();
    let rays = || std::iter::repeat_n(Ray3d::new(Vec3::new(0.1, 0.2, 0.0), Dir3::NEG_Z), 20);
    app.update();
    assert_eq!(compare(app.world_mut(), &[camera], rays()), 20);
    wait_for_trees(&mut app, 1);

    let finer = Sphere::new(0.9).mesh().uv(30, 20);
    app.world_mut().resource_mut::<Assets<Mesh>>().insert(&handle, finer).unwrap();
    assert_eq!(compare(app.world_mut(), &[camera], rays()), 20);
}

#[test]
fn picking_can_be_left_to_bevy() {
    let mut app = picking_app(SwathePlugin::default().with_picking(false));
    app.update();
    assert_eq!(count(&app, PreUpdate, update_hits), 1);
}
