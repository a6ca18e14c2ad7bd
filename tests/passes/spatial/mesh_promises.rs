//! What a mesh promises beyond brute force: known answers, no leaks, no snags, and bad input.

use allocation_counter::measure;
use swathe::spatial::Side;
use swathe::{Affine3, Capsule, Kernels, MeshError, Ray, Sphere, TriMesh, Triangle, Vec3};
use swathe_catalogue::Random;

use super::levels::{Soup, v, within};
use super::scaled;
use crate::support::all_kernels;

#[test]
fn a_scaled_and_mirrored_mesh_is_hit_in_the_world() {
    for kernels in all_kernels() {
        let sail = TriMesh::new(kernels, &Vec3::AXES, &[[0, 1, 2]]).unwrap();
        let placed = sail.placed(Affine3::from_scale(v(-2.0, 1.0, 1.0)));
        let cast = |x: f32| {
            placed.cast_ray(&Ray::new(v(x, 0.25, 0.25), Vec3::X * -x).unwrap(), 99.0).unwrap()
        };
        let (hit, normal) = (cast(-10.0), v(-1.0, 2.0, 2.0) / 3.0);
        assert_eq!((hit.distance, hit.weights, hit.side), (9.0, v(0.5, 0.25, 0.25), Side::Front));
        assert!(
            hit.normal.abs_diff_eq(normal, 1e-7)
                && hit.point.abs_diff_eq(v(-1.0, 0.25, 0.25), 4e-6)
        );
        assert_eq!((cast(10.0).side, cast(10.0).normal), (Side::Back, -hit.normal));
        assert_eq!(placed.closest_point(v(-3.0, 3.0, 3.0), 9.0).unwrap().side, Side::Front);
    }
}

#[test]
fn a_sphere_that_touches_a_floor_is_free_to_slide_or_leave() {
    let floor = Soup::default().sheet(v(-4.0, 0.0, -4.0), Vec3::Z * 8.0, Vec3::X * 8.0, 1);
    for mesh in all_kernels().map(|kernels| floor.mesh_on(kernels)) {
        let cast = |way| mesh.cast_sphere(Sphere::new(v(-2.0, 0.625, 1.0), 0.625), way, 4.0);
        assert_eq!([cast(Vec3::X), cast(Vec3::Y)], [None; 2]);
        assert_eq!(cast(-Vec3::Y).map(|hit| (hit.distance, hit.normal)), Some((0.0, Vec3::Y)));
    }
}

fn anywhere(random: &mut Random) -> Affine3 {
    Affine3::from_rotation_translation(
        random.rotation(),
        within(random, 1.0) * random.pick(&[0.0, 30.0, 900.0]),
    )
}

#[test]
fn no_cast_catches_on_the_seams_of_a_tilted_floor_of_boxes() {
    let random = &mut Random::new(1, false);
    let corners = (-3..3_i8).flat_map(|x| (-3..3_i8).map(move |z| v(x.into(), -1.0, z.into())));
    let tiles =
        corners.fold(Soup::default(), |soup, corner| soup.block(corner, corner + Vec3::ONE));
    for _ in 0..scaled(40) {
        let map = anywhere(random);
        let (mesh, up) = (tiles.moved(map).mesh(), map.transform_vector3(Vec3::Y));
        for _ in 0..20 {
            let start = map.transform_point3(within(random, 2.0) * v(1.0, 0.0, 1.0) + Vec3::Y);
            let capsule = Capsule::new(start, start + up * random.pick(&[0.0, 1.0]), 0.4);
            let landed =
                capsule.translated(up * -mesh.cast_capsule(capsule, -up, 9.0).unwrap().distance);
            let along = map.transform_vector3(random.direction() * v(1.0, 0.0, 1.0));
            assert_eq!(mesh.cast_capsule(landed, along, 9.0), None);
        }
    }
}

#[test]
fn rays_neither_leak_from_a_room_nor_hit_one_spot_twice() {
    let random = &mut Random::new(2, false);
    for _ in 0..scaled(30) {
        let map = anywhere(random);
        let room = Soup::default().block(-Vec3::splat(4.0), Vec3::splat(4.0)).moved(map);
        let mesh = room.mesh();
        for _ in 0..100 {
            let Triangle { a, b, .. } = random.pick(&room.0);
            let along = random.between(0.0, 1.0);
            let on_edge = a.lerp(b, random.pick(&[0.0, along]));
            let eye = map.transform_point3(within(random, 2.0));
            let shot = Ray::from_points(eye, on_edge).unwrap();
            let hit = mesh.cast_ray(&shot, 99.0).expect("it slipped through an edge");
            let ends = [hit.point, on_edge];
            assert!(
                ends.iter()
                    .all(|&end| !mesh.any_hit_between(eye, end) && !mesh.any_hit_between(end, eye))
            );
            assert!(mesh.any_hit_between(eye, eye.lerp(on_edge, 1.01)));

            let shot = Ray::new(eye, random.direction()).unwrap();
            let hit = mesh.cast_ray(&shot, 99.0).unwrap();
            let bounce = shot.direction.reflect(hit.normal);
            for ricochet in [Ray::new(hit.point, bounce), hit.ray_towards(bounce)] {
                assert!(
                    mesh.cast_ray(&ricochet.unwrap(), 99.0).unwrap().normal.dot(hit.normal) < 0.5
                );
            }
            let beyond = mesh.cast_ray(&hit.ray_towards(shot.direction).unwrap(), 99.0);
            assert!(beyond.is_none_or(|next| next.normal.dot(hit.normal) < 0.5));
        }
    }
}

#[test]
fn a_far_end_hides_no_blocker_at_the_near_one() {
    let floor = Soup::floor().mesh();
    for far in [1e1, 1e5, 1e6, 1e12].map(|it| [Vec3::Y * -it, v(0.3, -0.5, 0.2) * it]).concat() {
        for (height, is_blocked) in
            [(1.0, true), (0.3, true), (1e-3, true), (0.0, false), (-0.3, false)]
        {
            let near = Vec3::Y * height;
            let both_ways = [floor.any_hit_between(near, far), floor.any_hit_between(far, near)];
            assert_eq!(both_ways, [is_blocked; 2], "{near} and {far}");
        }
    }
}

#[test]
fn pushing_out_leaves_a_shape_just_clear() {
    let fine = Soup::default().sheet(v(-2.0, 0.0, -2.0), Vec3::Z * 4.0, Vec3::X * 4.0, 20).mesh();
    for sunk in [0.0, 0.1, 0.29, 0.6] {
        let capsule = Capsule::new(v(0.03, 0.3 - sunk, 0.07), v(0.03, 1.5 - sunk, 0.07), 0.3);
        assert!(fine.push_out(capsule).unwrap().abs_diff_eq(Vec3::Y * sunk, 1e-5));
    }
    let cupboard = Soup::default().block(-Vec3::ONE, Vec3::ONE).mesh();
    assert_eq!(cupboard.push_out(Sphere::new(Vec3::ZERO, 0.5)), Some(Vec3::ZERO));
    assert!(
        cupboard
            .push_out(Sphere::new(Vec3::splat(0.9), 0.5))
            .unwrap()
            .abs_diff_eq(Vec3::splat(-0.4), 1e-5)
    );
    assert_eq!(cupboard.push_out(Sphere::new(Vec3::ZERO, 1.1)), None);

    let random = &mut Random::new(3, false);
    let (junk, mut freed) = (Soup::junkyard(random, 30).mesh(), 0);
    for _ in 0..300 {
        let low = within(random, 7.0) * v(1.0, 0.05, 1.0) + Vec3::Y * 0.4;
        let capsule = Capsule::new(low, low + Vec3::Y * random.pick(&[0.0, 1.2]), 0.3);
        if let Some(push) = junk.push_out(capsule) {
            assert!(!junk.overlaps(capsule.translated(push)));
            freed += 1;
        }
    }
    assert!(freed > 270, "{freed}");
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let kernels = Kernels::detect();
    let stray = TriMesh::new(kernels, &Vec3::AXES, &[[0, 1, 2], [0, 3, 1]]).unwrap_err();
    assert_eq!(stray, MeshError::Index { triangle: 1, index: 3, vertex_count: 3 });
    let lone = TriMesh::new(kernels, &[Vec3::X], &[[0, 0, 1]]).unwrap_err();
    assert_eq!(lone.to_string(), "triangle 0 names vertex 1, but the mesh has 1 vertex");
    let spoiled = [Vec3::X, Vec3::INFINITY, Vec3::Z];
    let not_finite = MeshError::NotFinite { vertex: 1, value: Vec3::INFINITY };
    assert_eq!(TriMesh::new(kernels, &spoiled, &[[0, 1, 2]]).unwrap_err(), not_finite);

    let mut sail = TriMesh::new(kernels, &Vec3::AXES, &[[0, 1, 2]]).unwrap();
    assert_eq!(sail.refit(&spoiled), Err(not_finite));
    assert_eq!(sail.refit(&[Vec3::ZERO; 4]), Err(MeshError::VertexCount { expected: 3, given: 4 }));
    assert_eq!(sail.triangle(0), Some(Triangle::new(Vec3::X, Vec3::Y, Vec3::Z)));

    let empty = TriMesh::new(kernels, &[], &[]).unwrap();
    assert!(empty.bounds().is_empty() && empty.placed(Affine3::IDENTITY).bounds().is_empty());
    let queries = [
        (&empty, Vec3::ZERO, 9.0),
        (&sail, Vec3::NAN, 9.0),
        (&sail, Vec3::INFINITY, f32::INFINITY),
        (&sail, Vec3::X, f32::NAN),
        (&sail, Vec3::X, -1.0),
    ];
    for (mesh, origin, max) in queries {
        assert_eq!(mesh.cast_ray(&Ray { origin, direction: Vec3::X }, max), None);
        assert_eq!(mesh.cast_sphere(Sphere::new(origin, 1.0), Vec3::X, max), None);
        assert_eq!(mesh.closest_point(origin, max), None);
    }
}

#[test]
fn any_layout_builds_a_small_tree_and_queries_allocate_nothing() {
    let around = |center: Vec3, size: f32| {
        Triangle::new(center + Vec3::X * size, center + Vec3::Y * size, center + Vec3::Z * size)
    };
    let count = 2000_i16;
    let piled = (0..count).map(|_| around(Vec3::ZERO, 1.0));
    let spreading = (0..count)
        .map(|it| 1.08_f32.powi((it - 1000).into()))
        .map(|size| around(Vec3::X * size, size));
    let widest = (0..count).map(|it| around(Vec3::ONE * f32::from(it - 1000) * 3e35, 1e37));
    for soup in [
        Soup(piled.collect()),
        Soup(spreading.collect()),
        Soup(widest.collect()),
        Soup::junkyard(&mut Random::new(4, false), 166),
    ] {
        let mut built = None;
        let bytes = measure(|| built = Some(soup.mesh())).bytes_current;
        assert!(bytes <= 95 * i64::from(count), "{bytes}");
        let (mesh, corner) = (built.unwrap(), soup.0[1234].b);
        let queries = measure(|| {
            assert_eq!(mesh.closest_point(corner, f32::INFINITY).unwrap().distance, 0.0);
            assert!(
                mesh.placed(Affine3::IDENTITY)
                    .cast_sphere(Sphere::new(corner, 1.0), Vec3::X, 1.0)
                    .is_some()
            );
        });
        assert_eq!(queries.count_total, 0);
    }
}
