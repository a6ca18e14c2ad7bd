//! A scene with triangles: as its nodes' shapes, and as occluders.

use swathe::{
    Affine3, Camera, DepthRange, DrawLists, DrawView, Frustum, Handedness, Hit, Level, Mat4,
    Occluder, OcclusionBuffer, Quat, Ray, Sphere, TriMesh, Vec2, Vec3, Viewport, YAxis,
};

use super::model::{Pair, Shape, vector};
use crate::support::all_kernels;

#[test]
fn casts_meet_what_a_list_of_all_the_meshes_gives() {
    for kernels in all_kernels() {
        let corners = [Vec3::X, Vec3::Y, Vec3::Z, -Vec3::ONE].map(|corner| corner * 5.0);
        let mesh = TriMesh::new(kernels, &corners, &[[0, 1, 2], [1, 0, 3], [2, 1, 3]]).unwrap();
        let mut pair = Pair::new(kernels, Shape::SmallTrees, 150, 7);
        let nodes = Vec::from_iter(pair.scene.nodes());
        pair.scene.set_bounds_of_each(&nodes, mesh.bounds()).unwrap();
        let solid = Vec::from_iter(
            pair.placed().into_iter().filter(|it| it.is_shown && it.node.mesh.is_some()),
        );
        let all = Vec::from_iter(solid.iter().map(|it| mesh.placed(it.world)));
        let level = pair.scene.update().of_meshes(|node| node.mesh().map(|_| &mesh));

        let renumber =
            |hit: Option<Hit>| hit.map(|it| (solid[it.mesh].id.index(), it.index, it.distance));
        let plain = |hit: Option<Hit>| hit.map(|it| (it.mesh, it.index, it.distance));
        let mut hits = 0;
        for target in solid.iter().step_by(6).map(|it| it.world.translation) {
            let ray = Ray::from_points(target + vector(60.0, &mut pair.random), target).unwrap();
            let (ball, way) = (Sphere::new(ray.origin, 3.0), ray.direction);
            assert_eq!(plain(level.cast_ray(&ray, 200.0)), renumber(all.cast_ray(&ray, 200.0)));
            assert_eq!(
                plain(level.cast_sphere(ball, way, 50.0)),
                renumber(all.cast_sphere(ball, way, 50.0))
            );
            assert_eq!(
                plain(level.closest_point(ray.origin, 40.0)),
                renumber(all.closest_point(ray.origin, 40.0))
            );
            hits += usize::from(level.any_hit(&ray, 200.0));
        }
        assert!(hits > 5);
    }
}

#[test]
fn a_view_draws_just_what_its_buffer_does_not_hide() {
    let (hand, depth) = (Handedness::Left, DepthRange::OneToZero);
    let window = Viewport::new(Vec2::ZERO, Vec2::splat(100.0), YAxis::Down).unwrap();
    let lens = Mat4::perspective(1.5, 1.0, 0.1, 500.0, hand, depth).unwrap();
    let camera = Camera::new(Vec3::Z * -150.0, Quat::IDENTITY, lens, hand, depth, window).unwrap();
    let corners =
        [(-900.0, 0.0), (10.0, -900.0), (10.0, 900.0)].map(|(x, y)| Vec3::new(x, y, -60.0));
    let wall = Occluder::two_sided(&corners, &[[0, 1, 2]]).unwrap();
    for kernels in all_kernels() {
        let mut buffer = OcclusionBuffer::new(kernels, 64, 64).unwrap();
        buffer.draw(&camera, [(&wall, Affine3::IDENTITY)]);
        let mut pair = Pair::new(kernels, Shape::NotFinite, 800, 8);
        let mut expected = pair.placed();
        expected.retain(|it| {
            it.is_shown
                && it.node.mesh.is_some()
                && Frustum::from_camera(&camera).intersects_aabb(it.bounds)
        });
        let in_frustum = expected.len();
        expected.retain(|it| buffer.is_aabb_visible(it.bounds));
        assert!((50..in_frustum - 50).contains(&expected.len()));

        let (view, mut lists) =
            (DrawView::camera(&camera).with_occlusion(&buffer), DrawLists::default());
        let drawn = pair.scene.update().draw(&[view], &mut lists, &mut Vec::<u8>::new()).unwrap();
        let mut drawn = Vec::from_iter(drawn.nodes().map(|node| node.id()));
        drawn.sort();
        assert_eq!(drawn, Vec::from_iter(expected.iter().map(|it| it.id)));
    }
}

/// Stack frames are largest in an unoptimised build, where CI runs the tests of this name.
mod stack {
    #[test]
    fn a_scene_runs_on_a_small_one() {
        let thread = std::thread::Builder::new().stack_size(256 * 1024);
        let run = || {
            super::casts_meet_what_a_list_of_all_the_meshes_gives();
            super::a_view_draws_just_what_its_buffer_does_not_hide();
            for kernels in super::all_kernels() {
                super::super::brute_force::check(&mut super::Pair::new(
                    kernels,
                    super::Shape::OneTree,
                    100,
                    9,
                ));
            }
        };
        thread.spawn(run).unwrap().join().unwrap();
    }
}
