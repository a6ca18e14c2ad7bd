//! The exact rays and casts of `SpatialQuery`.

use bevy_app::App;
use bevy_asset::{Assets, Handle};
use bevy_camera::primitives::Aabb;
use bevy_camera::visibility::{NoFrustumCulling, Visibility};
use bevy_ecs::prelude::*;
use bevy_light::LightProbe;
use bevy_math::{Dir3, Vec3};
use bevy_mesh::PrimitiveTopology::{LineList, TriangleList, TriangleStrip};
use bevy_mesh::skinning::SkinnedMesh;
use bevy_mesh::{Indices, Mesh, Mesh2d, Mesh3d};
use bevy_shape::{Cuboid, Ray3d};
use bevy_transform::prelude::*;
use fastrand::Rng;
use swathe::{Capsule, Ray, Triangle};
use swathe_bevy::{SpatialQuery, SurfaceHit, SwathePlugin, Triangles};

use crate::app_with;
use crate::shapes::{built_meshes, extracted, mesh_of, placement, point, ring, samples};

type Exact<'w, 's> = SpatialQuery<'w, 's, (), Triangles>;

fn add(app: &mut App, mesh: impl Into<Mesh>) -> Handle<Mesh> {
    app.world_mut().resource_mut::<Assets<Mesh>>().add(mesh)
}

fn ours(vector: Vec3) -> swathe::Vec3 {
    vector.to_array().into()
}

/// Returns how many entities the ray hit.
fn check(
    In(seed): In<u64>,
    exact: Exact,
    entities: Query<(Entity, &Mesh3d, &GlobalTransform)>,
    meshes: Res<Assets<Mesh>>,
) -> usize {
    let mut rng = Rng::with_seed(seed);
    let (from, to) = (point(&mut rng), point(&mut rng));
    let ray = Ray3d::new(from, Dir3::new(to - from).unwrap());
    let direction = ours(*ray.direction);
    // No mesh reaches this far from its middle, even for the capsule.
    let is_near =
        |it: &GlobalTransform| (it.translation() - from).cross(*ray.direction).length() < 4.0;
    let near =
        Vec::from_iter(entities.iter().filter(|it| is_near(it.2)).map(|(entity, mesh, global)| {
            let mesh = meshes.get(mesh).unwrap().clone().with_duplicated_vertices();
            let corners = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
            (
                entity,
                Vec::from_iter(corners.iter().map(|&it| ours(global.transform_point(it.into())))),
            )
        }));
    let scan = |test: &dyn Fn(Triangle) -> Option<f32>| {
        let mut hits = Vec::from_iter(near.iter().filter_map(|(entity, corners)| {
            let triangles = corners.as_chunks().0.iter();
            let distances = triangles.filter_map(|&[a, b, c]| test(Triangle::new(a, b, c)));
            Some((*entity, distances.filter(|&it| it <= 15.0).reduce(f32::min)?))
        }));
        hits.sort_by(|a, b| a.1.total_cmp(&b.1));
        hits
    };
    let assert_near = |found: Option<SurfaceHit>, expected: Option<&(Entity, f32)>| {
        assert_eq!(found.is_some(), expected.is_some(), "seed {seed}");
        if let Some((found, &(entity, distance))) = found.zip(expected) {
            assert!(found.entity == entity || distance == 0.0, "seed {seed}");
            assert!((found.distance - distance).abs() < 1e-3, "seed {seed}: {found:?}, {distance}");
        }
    };

    let hits = scan(&|triangle| Ray { origin: ours(from), direction }.intersect_triangle(triangle));
    let found = Vec::from_iter(exact.all_hits(ray, 15.0));
    (0..=hits.len()).for_each(|nth| assert_near(found.get(nth).copied(), hits.get(nth)));
    for hit in &found {
        assert!(hit.point.distance(ray.get_point(hit.distance)) < 1e-3);
        assert!(hit.normal.is_normalized() && hit.normal.dot(*ray.direction) < 0.0);
    }
    assert_eq!(exact.cast_ray(ray, 15.0), found.first().copied());
    assert_eq!(exact.any_hit(ray, 15.0), !hits.is_empty());
    let second = exact.cast_ray_where(ray, 15.0, |it| hits.first().is_none_or(|hit| hit.0 != it));
    assert_eq!(second, found.get(1).copied());

    let sweep = |end: Vec3| {
        let capsule = Capsule::new(ours(from), ours(end), 0.4);
        scan(&|triangle| Some(capsule.cast(direction, 15.0, triangle)?.distance))
    };
    assert_near(exact.cast_sphere(ray, 0.4, 15.0), sweep(from).first());
    let (ends, swept) = ([from, from + Vec3::Y], sweep(from + Vec3::Y));
    assert_near(exact.cast_capsule(ends, 0.4, ray.direction, 15.0), swept.first());
    let is_later = |it| swept.first().is_none_or(|hit| hit.0 != it);
    assert_near(exact.cast_capsule_where(ends, 0.4, ray.direction, 15.0, is_later), swept.get(1));
    hits.len()
}

#[test]
fn rays_and_casts_find_what_a_scan_of_the_triangles_finds() {
    let (mut app, mut rng) = (app_with(Some(SwathePlugin::default())), Rng::with_seed(5));
    let meshes = Vec::from_iter(samples().into_iter().take(4).map(|mesh| add(&mut app, mesh)));
    for (number, mesh) in meshes.iter().cycle().take(80).enumerate() {
        let mut entity = app.world_mut().spawn((Mesh3d(mesh.clone()), placement(&mut rng)));
        match number % 7 {
            0 => _ = entity.insert(NoFrustumCulling),
            1 => _ = entity.insert(Visibility::Hidden),
            _ => {}
        }
    }
    app.update();
    let hits = (0..30).map(|seed| app.world_mut().run_system_cached_with(check, seed).unwrap());
    assert!(hits.sum::<usize>() > 10);
}

/// Looks down from a height of 5, and returns the distance to the millimetre and the triangle.
fn look_down(app: &mut App, x: f32, z: f32) -> Option<(f32, Option<usize>)> {
    let cast = |In(ray): In<Ray3d>, exact: Exact| exact.cast_ray(ray, f32::INFINITY);
    let ray = Ray3d::new(Vec3::new(x, 5.0, z), Dir3::NEG_Y);
    let hit = app.world_mut().run_system_cached_with(cast, ray).unwrap()?;
    Some(((hit.distance * 1000.0).round() / 1000.0, hit.triangle))
}

fn app_showing<B: Bundle>(mesh: Mesh, bundle: impl FnOnce(Handle<Mesh>) -> B) -> App {
    let mut app = app_with(Some(SwathePlugin::default()));
    let bundle = bundle(add(&mut app, mesh));
    app.world_mut().spawn(bundle);
    app.update();
    app
}

/// The corners of a ladder along x, in the order of a strip.
fn ladder() -> Vec<[f32; 3]> {
    (0..8).map(|corner| [(corner / 2) as f32, 1.0, (corner % 2) as f32]).collect()
}

#[test]
fn strips_and_damaged_lists_are_met_as_they_are_drawn() {
    let met = |mesh: Mesh| {
        let mut app = app_showing(mesh, Mesh3d);
        [0.1, 0.9, 1.1, 1.9, 2.1, 2.9]
            .map(|x| look_down(&mut app, x, 0.5).map(|hit| hit.1.unwrap()))
    };
    let strip = || mesh_of(TriangleStrip, ladder());
    assert_eq!(met(strip()), [0, 1, 2, 3, 4, 5].map(Some));
    let broken = [0, 1, 2, 3, u32::MAX, 4, 5, 6, 7];
    for indices in [Indices::U32(broken.into()), Indices::U16(broken.map(|it| it as u16).into())] {
        let expected = [Some(0), Some(1), None, None, Some(2), Some(3)];
        assert_eq!(met(strip().with_inserted_indices(indices)), expected);
    }
    assert_eq!(met(mesh_of(TriangleList, ladder())), [Some(0), None, None, Some(1), None, None]);
    assert_eq!(met(mesh_of(LineList, ladder())), [None; 6]);

    let mut corners = ladder();
    corners[0] = [f32::NAN; 3];
    let indices = Indices::U32(vec![0, 1, 2, 1, 2, 99, 2, 3, 4, 5, 6, 7, 1]);
    let damaged = mesh_of(TriangleList, corners).with_inserted_indices(indices);
    assert_eq!(met(damaged), [None, None, Some(2), None, None, Some(3)]);
}

#[test]
fn compressed_and_flat_meshes_are_exact_too() {
    let expected = look_down(&mut app_showing(ring(), Mesh3d), 0.8, 0.1);
    assert!(expected.is_some_and(|hit| hit.1.is_some()));
    let mut compressed = ring();
    compressed.compress_positions().unwrap();
    let flat = |mesh| (Mesh2d(mesh), NoFrustumCulling);
    for mut app in [app_showing(compressed, Mesh3d), app_showing(ring(), flat)] {
        assert_eq!(
            [look_down(&mut app, 0.8, 0.1), look_down(&mut app, 0.0, 0.0)],
            [expected, None]
        );
    }
}

#[test]
fn a_box_stands_in_for_what_has_no_triangles_to_read() {
    let aabb = bevy_camera::primitives::MeshAabb::get_aabb(&ring()).unwrap();
    let top = Some((((5.0 - aabb.max().y) * 1000.0).round() / 1000.0, None));
    for mut app in [
        app_showing(extracted(), Mesh3d),
        app_showing(ring(), |mesh| (Mesh3d(mesh), SkinnedMesh::default())),
        app_showing(ring(), |_| (aabb, Transform::IDENTITY)),
    ] {
        assert_eq!([look_down(&mut app, 0.0, 0.0), look_down(&mut app, 1.5, 0.0)], [top, None]);
    }
    let sprite = Aabb::from_min_max(Vec3::new(-1.0, 2.0, -1.0), Vec3::new(1.0, 2.0, 1.0));
    let mut app = app_showing(ring(), |_| (sprite, Transform::IDENTITY));
    assert_eq!(look_down(&mut app, 0.3, 0.0), Some((3.0, None)));
    let mut app = app_showing(ring(), |_| (sprite, LightProbe::default()));
    assert_eq!(look_down(&mut app, 0.3, 0.0), None);
}

#[test]
fn trees_are_built_when_needed_and_follow_their_assets() {
    let mut app = app_with(Some(SwathePlugin::default()));
    let slab = |height: f32| Mesh::from(Cuboid::new(1.0, 2.0 * height, 1.0));
    let mut slabs = Vec::from_iter((0..100).map(|at| {
        let mesh = Mesh3d(add(&mut app, slab(1.0)));
        (
            mesh.id(),
            app.world_mut().spawn((mesh, Transform::from_xyz(at as f32 * 2.0, 0.0, 0.0))).id(),
        )
    }));
    let depth = |app: &mut App, at: usize| look_down(app, at as f32 * 2.0, 0.1).map(|hit| hit.0);
    app.update();
    assert_eq!(built_meshes(&mut app), 0);
    assert_eq!((depth(&mut app, 0), built_meshes(&mut app)), (Some(4.0), 1));
    (0..100).for_each(|at| assert_eq!(depth(&mut app, at), Some(4.0)));
    assert_eq!(built_meshes(&mut app), 100);

    let mut assets = app.world_mut().resource_mut::<Assets<Mesh>>();
    for three in slabs.as_chunks::<3>().0 {
        assets.insert(three[0].0, slab(2.0)).unwrap();
        assets.remove(three[1].0);
    }
    app.update();
    assert_eq!(built_meshes(&mut app), 34);
    (0..99).for_each(|at| assert_eq!(depth(&mut app, at), [Some(3.0), None, Some(4.0)][at % 3]));
    assert_eq!(built_meshes(&mut app), 67);

    // Bevy has yet to announce this asset.
    let lower = Mesh3d(add(&mut app, slab(0.5)));
    app.world_mut().entity_mut(slabs[0].1).insert(lower);
    assert_eq!(depth(&mut app, 0), Some(4.5));

    slabs.drain(..).for_each(|(_, entity)| _ = app.world_mut().despawn(entity));
    app.update();
    assert_eq!(built_meshes(&mut app), 0);
}

#[test]
fn a_query_of_boxes_leaves_the_meshes_to_its_system() {
    fn edit(_: SpatialQuery, _: ResMut<Assets<Mesh>>, _: Query<&mut Mesh3d>) {}

    app_with(Some(SwathePlugin::default())).world_mut().run_system_cached(edit).unwrap();
}
