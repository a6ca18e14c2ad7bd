//! Nothing that an exact ray reaches is hidden.

use fastrand::Rng;
use glam::{DVec2, DVec3};
use swathe::*;

use super::rays::{Tracer, widen};
use super::scenes::{Dice, Scene, seeds};

fn tracer(Scene { camera, meshes, .. }: &Scene) -> Tracer {
    Tracer::new(camera.position(), camera.relative_view_projection(), camera.depth_range(), meshes)
}

/// Checks the distances of a buffer where they are likeliest to be wrong: just beside the edges of
/// triangles, and at the corners of pixels next to a change. Returns how many it could check.
fn check_pixels(buffer: &OcclusionBuffer, tracer: &Tracer, forward: Vec3, seed: u64) -> usize {
    let dice = &mut Dice(Rng::with_seed(seed));
    let distances: Vec<_> = buffer.distances().collect();
    let (width, size) =
        (buffer.width() as usize, DVec2::new(buffer.width().into(), buffer.height().into()));
    let (mut points, flip) = (Vec::new(), DVec2::new(1.0, -1.0));
    for _ in 0..150 {
        let (corners, _) = tracer.triangles[dice.0.usize(..tracer.triangles.len())];
        let (edge, share) = (dice.0.usize(..3), f64::from(dice.signed().max(0.0)));
        let nudge = widen(dice.vector()).truncate() * dice.pick([1e-6, 1e-4, 1e-2]);
        let ndc = tracer.project(corners[edge].lerp(corners[(edge + 1) % 3], share));
        points.extend(ndc.map(|ndc| (ndc * flip + 1.0) * 0.5 * size + nudge));
    }
    for _ in 0..150 {
        let (mut pixel, stride) = (dice.0.usize(..distances.len()), dice.pick([1, width]));
        while distances.get(pixel + stride) == Some(&distances[pixel]) {
            pixel += stride;
        }
        let pixel = (pixel + dice.pick([0, stride])).min(distances.len() - 1);
        let corner = [(); 2].map(|()| dice.pick([1e-9, 1.0 - 1e-9]));
        points
            .push(DVec2::new((pixel % width) as f64, (pixel / width) as f64) + DVec2::from(corner));
    }

    let mut checked = 0;
    for point in points.into_iter().filter(|it| it.min_element() >= 0.0 && it.cmplt(size).all()) {
        let distance = f64::from(distances[point.y as usize * width + point.x as usize]);
        if distance.is_finite() {
            let ndc = (point / size * 2.0 - 1.0) * flip;
            let is_blocked = tracer.is_blocked(ndc, |hit| hit.dot(widen(forward)) <= distance);
            assert!(is_blocked, "seed {seed}: at {point}, a ray gets further than {distance}");
            checked += 1;
        }
    }
    checked
}

#[test]
fn no_ray_gets_further_than_its_pixel_says() {
    let check = |seed| {
        let scene = Scene::new(seed);
        check_pixels(&scene.drawn(Kernels::detect()), &tracer(&scene), scene.camera.forward(), seed)
    };
    let checked: usize = seeds(300).map(check).sum();
    assert!(checked > 40 * seeds(300).count(), "only {checked} rays met a covered pixel");
}

#[test]
fn no_light_gets_further_than_a_cascade_says() {
    let check = |seed| {
        let (scene, dice) = (Scene::new(seed), &mut Dice(Rng::with_seed(seed)));
        let Scene { camera, meshes, .. } = &scene;
        let reach = camera.position().distance(meshes[0].1.translation) + 1.0;
        let sun = Sun::new(dice.vector(), 1024).unwrap().with_headroom(dice.pick([0.0, reach]));
        let cascade = sun.cascade(camera, 0.0..reach).unwrap();
        let mut buffer = OcclusionBuffer::new(Kernels::detect(), 96, 96).unwrap();
        buffer.draw(&cascade, scene.placed());
        let matrix = cascade.relative_view_projection();
        let tracer = Tracer::new(camera.position(), matrix, camera.depth_range(), meshes);
        check_pixels(&buffer, &tracer, sun.direction(), seed)
    };
    let checked: usize = seeds(60).map(check).sum();
    assert!(checked > 30 * seeds(60).count(), "only {checked} rays met a covered pixel");
}

#[test]
fn no_point_of_a_hidden_shape_is_seen() {
    let mut behind_occluders = 0;
    for seed in seeds(150) {
        let (scene, dice) = (Scene::new(seed), &mut Dice(Rng::with_seed(seed)));
        let (buffer, tracer) = (scene.drawn(Kernels::detect()), tracer(&scene));
        for &aabb in scene.boxes.iter().filter(|&&aabb| !buffer.is_aabb_visible(aabb)) {
            let (min, max) = (tracer.offset(aabb.min), tracer.offset(aabb.max));
            for corner in 0..14 {
                let share = |axis: u32| {
                    if corner < 8 { f64::from(corner >> axis & 1) } else { dice.0.f64() }
                };
                let point = min + (max - min) * DVec3::from([0, 1, 2].map(share));
                assert!(!tracer.sees(point), "seed {seed}: {aabb:?} is seen at {point}");
            }
            behind_occluders += usize::from(tracer.project(min).is_some());
        }
        for sphere in scene.spheres().into_iter().filter(|&it| !buffer.is_sphere_visible(it)) {
            for _ in 0..10 {
                let outwards = widen(dice.vector()).normalize() * f64::from(sphere.radius);
                let point = tracer.offset(sphere.center) + outwards;
                assert!(!tracer.sees(point), "seed {seed}: {sphere:?} is seen at {point}");
            }
        }
    }
    assert!(behind_occluders > 3 * seeds(150).count(), "only {behind_occluders} boxes were hidden");
}

/// The shapes here touch a point that is seen, and lie mostly to one side of it.
#[test]
fn a_shape_that_is_seen_at_one_point_is_kept() {
    let mut seen = 0;
    for seed in seeds(150) {
        let (scene, dice) = (Scene::new(seed), &mut Dice(Rng::with_seed(seed)));
        let (buffer, tracer) = (scene.drawn(Kernels::detect()), tracer(&scene));
        let on_meshes = scene.meshes.iter().flat_map(|(mesh, placement)| {
            mesh.vertices.iter().step_by(7).take(8).map(|&it| placement.transform_point3(it))
        });
        let on_the_rim = scene.boxes[..12].iter().map(|aabb| {
            let pixel = Vec2::new(dice.pick([0.0, 1.0]), dice.pick([0.0, 0.4, 1.0]));
            scene.camera.pixel_to_world(pixel, scene.camera.distance_ahead(aabb.min))
        });
        let points: Vec<_> = on_meshes.chain(on_the_rim).collect();
        for point in points.into_iter().filter(|&point| tracer.sees(tracer.offset(point))) {
            for size in [0.0, 1e-3, 0.1, 0.9, 1e3] {
                let other = point + dice.vector() * size * point.distance(scene.camera.position());
                let aabb = Aabb::from_points([point, other]).unwrap();
                let radius = (widen(point).distance(widen(other)) as f32).next_up();
                assert!(buffer.is_aabb_visible(aabb), "seed {seed}: {aabb:?}");
                assert!(
                    buffer.is_sphere_visible(Sphere::new(other, radius)),
                    "seed {seed}: {other}"
                );
            }
            seen += 1;
        }
    }
    assert!(seen > 3 * seeds(150).count(), "only {seen} points were seen");
}
