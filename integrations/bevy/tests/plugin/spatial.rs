//! `SpatialQuery`, against a scan of every entity.

use bevy_app::App;
use bevy_asset::Assets;
use bevy_camera::primitives::Aabb;
use bevy_camera::visibility::{NoAutoAabb, NoCpuCulling, NoFrustumCulling};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryFilter;
use bevy_light::{ClusteredDecal, LightProbe};
use bevy_math::{Dir3, Quat, Vec3};
use bevy_mesh::{Mesh, Mesh2d, Mesh3d};
use bevy_shape::{Aabb3d, BoundingVolume, Cuboid, IntersectsVolume, Ray3d, RayCast3d};
use bevy_transform::prelude::*;
use fastrand::Rng;
use swathe_bevy::{SpatialQuery, SwathePlugin};

use crate::app_with;
use crate::edits::{Game, Sprite, Tagged};

type Shapes<'w, 's, F> = Query<'w, 's, (Entity, &'static Aabb, &'static GlobalTransform), F>;

/// The room for rounding, in a world of about 200 across.
const ROUNDING: f32 = 2e-3;

fn world_box(aabb: &Aabb, global: &GlobalTransform) -> Aabb3d {
    let affine = global.affine();
    Aabb3d::new(affine.transform_point3a(aabb.center), affine.matrix3.abs() * aabb.half_extents)
}

fn distance_along(ray: Ray3d, aabb: &Aabb, global: &GlobalTransform) -> Option<f32> {
    let to_local = global.affine().inverse();
    let (direction, stretch) =
        Dir3::new_and_length(to_local.transform_vector3(*ray.direction)).ok()?;
    let cast = RayCast3d::new(to_local.transform_point3(ray.origin), direction, f32::MAX);
    Some(cast.aabb_intersection_at(&(*aabb).into())? / stretch)
}

fn sorted(entities: impl Iterator<Item = Entity>) -> Vec<Entity> {
    let mut entities = Vec::from_iter(entities);
    entities.sort();
    entities
}

/// Returns how many entities the rays hit, and how many the volumes held.
fn check<F: QueryFilter>(
    In(seed): In<u64>,
    index: SpatialQuery<F>,
    shapes: Shapes<F>,
) -> [usize; 2] {
    let mut rng = Rng::with_seed(seed);
    let mut vector = || Vec3::from_array([80.0, 20.0, 80.0].map(|it| (rng.f32() * 2.0 - 1.0) * it));
    let (point, target) = (vector(), vector());
    let ray = Ray3d::new(point, Dir3::new(target - point).unwrap());

    let hits = shapes
        .iter()
        .filter_map(|(it, aabb, global)| Some((it, distance_along(ray, aabb, global)?)));
    let mut hits = Vec::from_iter(hits.filter(|hit| hit.1 <= 120.0));
    hits.sort_by(|a, b| a.1.total_cmp(&b.1));
    let found = Vec::from_iter(index.all_hits(ray, 120.0));
    assert_eq!(sorted(found.iter().map(|hit| hit.entity)), sorted(hits.iter().map(|hit| hit.0)));
    assert!(found.iter().zip(&hits).all(|(found, hit)| (found.distance - hit.1).abs() < ROUNDING));
    assert_eq!(index.cast_ray(ray, 120.0), found.first().copied());
    assert_eq!(index.any_hit(ray, 120.0), !hits.is_empty());
    let first = found.first().map(|hit| hit.entity);
    let second = index.cast_ray_where(ray, 120.0, |entity| Some(entity) != first);
    assert_eq!(second, found.get(1).copied());

    let boxes = || shapes.iter().map(|(entity, aabb, global)| (entity, world_box(aabb, global)));
    let scan =
        |test: &dyn Fn(Aabb3d) -> bool| sorted(boxes().filter(|it| test(it.1)).map(|it| it.0));
    let distance = |aabb: Aabb3d| aabb.closest_point(point).distance(point.into());
    let room = Aabb3d::new(point, Vec3::splat(15.0));
    assert_eq!(sorted(index.in_aabb(room.into())), scan(&|aabb| aabb.intersects(&room)));
    assert!(index.in_sphere(point, 20.0).is_sorted_by_key(Entity::index_u32));
    let near = sorted(index.in_sphere(point, 20.0));
    assert_eq!(near, scan(&|aabb| distance(aabb) <= 20.0));

    let lit = sorted(index.in_cone(point, ray.direction, 0.5, 60.0).unwrap());
    let offset = |aabb: Aabb3d| Vec3::from(aabb.center()) - point;
    let inside =
        scan(&|it| offset(it).length() < 60.0 && offset(it).angle_between(*ray.direction) < 0.5);
    let behind = scan(&|it| offset(it).dot(*ray.direction) < -2.0 * it.half_size().length());
    assert!(inside.iter().all(|it| lit.contains(it)) && !behind.iter().any(|it| lit.contains(it)));

    for (share, limit) in
        [(1, f32::INFINITY), (9, 12.0), (200, f32::INFINITY), (u32::MAX, f32::INFINITY)]
    {
        let accept = |entity: Entity| entity.index_u32().is_multiple_of(share);
        let distances = boxes().filter(|it| accept(it.0)).map(|it| distance(it.1));
        let least = distances.filter(|&it| it <= limit).reduce(f32::min);
        let found = index.nearest_where(point, limit, accept);
        assert_eq!(found.is_some(), least.is_some());
        if let Some((found, least)) = found.zip(least) {
            assert!(accept(found.entity) && (found.distance - least).abs() < ROUNDING);
        }
    }
    [hits.len(), near.len()]
}

#[test]
fn queries_find_what_a_scan_finds() {
    let mut app = app_with(Some(SwathePlugin::default()));
    let mut game = Game::new(app.world_mut(), 7, 800);
    let mut totals = [0; 2];
    for frame in 0..30 {
        game.play(app.world_mut(), frame);
        app.update();
        let world = app.world_mut();
        for seed in (0..4).map(|ray| 4 * frame as u64 + ray) {
            let [hits, near] = world.run_system_cached_with(check::<With<Aabb>>, seed).unwrap();
            world.run_system_cached_with(check::<(With<Sprite>, With<Aabb>)>, seed).unwrap();
            world.run_system_cached_with(check::<(With<Tagged>, With<Aabb>)>, seed).unwrap();
            totals = [totals[0] + hits, totals[1] + near];
        }
    }
    assert!(totals[0] > 20 && totals[1] > 200, "too little was found: {totals:?}");
}

#[test]
fn a_ray_passes_the_corner_of_a_turned_box_and_what_was_despawned() {
    fn shoot(In(x): In<f32>, index: SpatialQuery) -> Option<Entity> {
        let ray = Ray3d::new(Vec3::new(x, x, 9.0), Dir3::NEG_Z);
        index.cast_ray(ray, f32::INFINITY).map(|hit| hit.entity)
    }

    let mut app = app_with(Some(SwathePlugin::default()));
    let cube = Aabb::from_min_max(-Vec3::ONE, Vec3::ONE);
    let turned = Transform::from_rotation(Quat::from_rotation_z(std::f32::consts::FRAC_PI_4));
    let flat = turned.with_translation(-5.0 * Vec3::Z).with_scale(Vec3::new(3.0, 3.0, 0.0));
    let [diamond, wall] = [turned, flat].map(|it| app.world_mut().spawn((cube, it)).id());
    app.update();
    let world = app.world_mut();
    assert_eq!(world.run_system_cached_with(shoot, 0.0).unwrap(), Some(diamond));
    assert_eq!(world.run_system_cached_with(shoot, 0.9).unwrap(), Some(wall));
    assert_eq!(world.run_system_cached_with(shoot, 3.0).unwrap(), None);
    world.despawn(diamond);
    assert_eq!(world.run_system_cached_with(shoot, 0.0).unwrap(), Some(wall));
}

fn hits_along_x(index: SpatialQuery) -> Vec<(Entity, f32)> {
    let hits = index.all_hits(Ray3d::new(Vec3::ZERO, Dir3::X), f32::INFINITY);
    hits.map(|hit| (hit.entity, hit.distance)).collect()
}

#[test]
fn meshes_that_bevy_does_not_cull_are_found() {
    let mut app = app_with(Some(SwathePlugin::default()));
    let world = app.world_mut();
    let cube = world.resource_mut::<Assets<Mesh>>().add(Cuboid::from_length(2.0));
    let at = |x| Transform::from_xyz(x, 0.0, 0.0);
    let a = world.spawn((Mesh3d(cube.clone()), at(10.0), NoCpuCulling)).id();
    let b = world.spawn((Mesh3d(cube.clone()), at(20.0), NoFrustumCulling)).id();
    let c = world.spawn((Mesh2d(cube.clone()), at(30.0), NoFrustumCulling)).id();
    let hits = |app: &mut App| {
        app.update();
        app.world_mut().run_system_cached(hits_along_x).unwrap()
    };
    assert_eq!(hits(&mut app), [(a, 9.0), (b, 19.0), (c, 29.0)]);
    assert!(app.world().get::<Aabb>(b).is_none());

    let larger = Cuboid::from_length(4.0).into();
    app.world_mut().resource_mut::<Assets<Mesh>>().insert(&cube, larger).unwrap();
    app.world_mut().entity_mut(b).insert(at(40.0));
    assert_eq!(hits(&mut app), [(a, 8.0), (c, 28.0), (b, 38.0)]);

    app.world_mut().entity_mut(b).remove::<Mesh3d>();
    assert_eq!(hits(&mut app), [(a, 8.0), (c, 28.0)]);
}

#[test]
fn a_box_follows_its_mesh_where_bevy_keeps_none() {
    let mut app = app_with(Some(SwathePlugin::default()));
    let world = app.world_mut();
    let cube = world.resource_mut::<Assets<Mesh>>().add(Cuboid::from_length(2.0));
    let mesh_at = |x| (Mesh3d(cube.clone()), Transform::from_xyz(x, 0.0, 0.0));
    let own = Aabb::from_min_max(Vec3::splat(-3.0), Vec3::splat(3.0));
    let late = world.spawn(mesh_at(10.0)).id();
    let bare = world.spawn((mesh_at(20.0), NoAutoAabb)).id();
    let fixed = world.spawn((mesh_at(30.0), own, NoAutoAabb, NoFrustumCulling)).id();
    let assert_hits = |app: &mut App, [a, b, c]: [f32; 3]| {
        app.update();
        let hits = app.world_mut().run_system_cached(hits_along_x).unwrap();
        assert_eq!(hits, [(late, a), (bare, b), (fixed, c)]);
    };
    (0..2).for_each(|_| assert_hits(&mut app, [9.0, 19.0, 27.0]));

    app.world_mut().entity_mut(late).insert(NoFrustumCulling);
    let larger = Cuboid::from_length(8.0).into();
    app.world_mut().resource_mut::<Assets<Mesh>>().insert(&cube, larger).unwrap();
    (0..2).for_each(|_| assert_hits(&mut app, [6.0, 16.0, 27.0]));
    let nearest = |index: SpatialQuery| index.nearest(Vec3::ZERO, 99.0).unwrap().distance.round();
    assert_eq!(app.world_mut().run_system_cached(nearest).unwrap(), 6.0);

    // The game's own box takes over again.
    app.world_mut().insert_batch([(late, own), (bare, own)]);
    assert_hits(&mut app, [7.0, 17.0, 27.0]);
}

#[test]
fn a_ray_passes_through_light_probes_and_decals() {
    let mut app = app_with(Some(SwathePlugin::default()));
    let world = app.world_mut();
    let cube = Aabb::from_min_max(-Vec3::ONE, Vec3::ONE);
    let wall = world.spawn((cube, Transform::from_xyz(5.0, 0.0, 0.0))).id();
    let effects =
        [world.spawn(LightProbe::default()).id(), world.spawn(ClusteredDecal::default()).id()];
    (0..2).for_each(|_| app.update());
    let world = app.world_mut();
    assert_eq!(world.run_system_cached(hits_along_x).unwrap(), [(wall, 4.0)]);
    let around = |index: SpatialQuery| sorted(index.in_sphere(Vec3::ZERO, 1.0));
    assert_eq!(world.run_system_cached(around).unwrap(), sorted(effects.into_iter()));
}
