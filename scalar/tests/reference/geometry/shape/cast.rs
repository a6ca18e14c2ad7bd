use glam::DVec3;
use proptest::prelude::*;
use swathe_scalar::*;

use super::{SCALES, points, ray, spoiled, v};
use crate::support::{assert_near, cases, precise, vec3};

const CUBE: Aabb = Aabb::new(Vec3::ZERO, Vec3::ONE);

#[test]
fn rays_that_make_no_sense_are_refused() {
    assert_eq!(Ray::new(Vec3::ONE, -Vec3::ZERO), Err(ShapeError::NoDirection));
    assert_eq!(Line::from_points(Vec3::ONE, Vec3::ONE), Err(ShapeError::NoDirection));
    for [origin, direction] in spoiled([Vec3::ONE; 2]) {
        assert_eq!(Ray::new(origin, direction), Err(ShapeError::NotFinite));
    }
    for scale in SCALES {
        assert_eq!(ray(Vec3::ZERO, v(3.0, 0.0, 4.0) * scale).direction, v(0.6, 0.0, 0.8));
    }
    let across_everything = Ray::from_points(Vec3::X * f32::MIN, Vec3::X * f32::MAX);
    assert_eq!(across_everything.unwrap().direction, Vec3::X);
}

#[test]
fn a_ray_in_a_face_or_an_edge_hits_the_box() {
    let turns = [|p: Vec3| p, |p: Vec3| v(p.z, p.x, p.y), |p: Vec3| v(p.y, p.z, p.x)];
    for (turn, zero) in turns.iter().flat_map(|turn| [0.0, -0.0, 1e-42].map(|zero| (turn, zero))) {
        for (x, speed) in [(-1.0, 1.0), (2.0, -1.0)] {
            let direction = turn(v(speed, zero, zero * 0.0));
            let from = |y, z| Ray { origin: turn(v(x, y, z)), direction }.intersect_aabb(CUBE);
            assert_eq!([from(0.0, 0.5), from(0.0, 0.0), from(0.5, 1.0)], [Some(1.0); 3]);
            assert_eq!([from(2.0, 0.5), from(0.5, -1e-30), from(0.5, 1.000_001)], [None; 3]);
        }
    }
}

#[test]
fn flat_boxes_are_hit_and_empty_ones_are_not() {
    let shot = ray(v(0.5, 0.5, -2.0), Vec3::Z);
    assert_eq!(shot.intersect_aabb(Aabb::new(Vec3::ZERO, v(1.0, 1.0, 0.0))), Some(2.0));
    assert_eq!(shot.intersect_aabb(Aabb::new(Vec3::ZERO, v(1.0, 1.0, -1e-20))), None);
    assert_eq!(shot.intersect_aabb(Aabb::EMPTY), None);
    assert_eq!(ray(v(0.5, 0.5, -2.0), Vec3::NEG_Z).intersect_aabb(CUBE), None);
}

#[test]
fn a_far_small_sphere_is_hit() {
    for scale in SCALES {
        let sphere = Sphere::new(Vec3::ZERO, 0.1 * scale);
        let from = |x, y| ray(v(x, y, 0.0) * scale, Vec3::X).intersect_sphere(sphere);
        assert_near([from(-5000.0, 0.05).unwrap() / scale], [4999.9134], 5e-4);
        assert_eq!([from(-5000.0, 0.5), from(-5000.0, 0.11), from(5000.0, 0.0)], [None; 3]);
    }
    let shot = ray(Vec3::ZERO, Vec3::X);
    assert_eq!(shot.intersect_sphere(Sphere::new(Vec3::X, 0.0)), Some(1.0));
    assert_eq!(shot.intersect_sphere(Sphere::new(Vec3::X, -2.0)), None);
}

#[test]
fn nothing_that_is_not_finite_hits_or_is_hit() {
    let (sphere, plane) = (Sphere::new(Vec3::ONE, 1.5), Plane { normal: Vec3::Z, d: -0.5 });
    let triangle = Triangle::new(Vec3::Z, v(4.0, 0.0, 1.0), v(0.0, 4.0, 1.0));
    let hits = |ray: Ray| {
        let (a, b) = (ray.intersect_sphere(sphere), ray.intersect_aabb(CUBE));
        [a, b, ray.intersect_triangle(triangle), ray.intersect_plane(plane)]
            .map(|hit| hit.is_some())
    };
    for shot in [ray(Vec3::splat(0.5), Vec3::Z), ray(Vec3::splat(-1.0), Vec3::ONE)] {
        assert_eq!(hits(shot), [true; 4]);
        assert!(spoiled(shot).all(|shot| hits(shot) == [false; 4]));
        assert!(spoiled(sphere).all(|sphere| shot.intersect_sphere(sphere).is_none()));
        assert!(spoiled(CUBE).all(|aabb| shot.intersect_aabb(aabb).is_none()));
        assert!(spoiled(triangle).all(|triangle| shot.intersect_triangle(triangle).is_none()));
        assert!(spoiled(plane).all(|plane| shot.intersect_plane(plane).is_none()));
    }
}

#[test]
fn triangles_are_hit_from_both_sides_but_not_edge_on() {
    for scale in SCALES {
        let triangle = Triangle::new(Vec3::ZERO, Vec3::X * 4.0 * scale, Vec3::Y * 3.0 * scale);
        let cast = |from: Vec3, along| ray(from * scale, along).intersect_triangle(triangle);
        assert_eq!(cast(v(1.0, 1.0, 2.0), Vec3::NEG_Z), Some(2.0 * scale));
        assert_eq!(cast(v(4.0, 0.0, -2.0), Vec3::Z), Some(2.0 * scale));
        assert_eq!(cast(v(1.0, 1.0, 0.0), Vec3::Z), Some(0.0));
        assert_eq!(cast(v(1.0, 1.0, 2.0), Vec3::Z), None);
        assert_eq!(cast(v(3.0, 3.0, 2.0), Vec3::NEG_Z), None);
        assert_eq!(cast(v(-1.0, 1.0, 0.0), Vec3::X), None);
    }
    for corners in
        [[Vec3::Z; 3], [Vec3::Z, Vec3::Z, Vec3::X], [v(-1.0, 0.0, 1.0), Vec3::Z, v(1.0, 0.0, 1.0)]]
    {
        assert_eq!(ray(Vec3::ZERO, Vec3::Z).intersect_triangle(bytemuck::cast(corners)), None);
    }
}

#[test]
fn picking_is_precise_far_from_the_origin() {
    let window = Viewport::new(Vec2::ZERO, Vec2::splat(1000.0), YAxis::Down).unwrap();
    let (eye, right) = (v(1e6, 0.0, 0.0), Handedness::Right);
    let camera = |lens| {
        Camera::new(eye, Quat::IDENTITY, lens, right, DepthRange::ZeroToOne, window).unwrap()
    };
    for depth in [DepthRange::ZeroToOne, DepthRange::OneToZero] {
        let lens = Mat4::perspective(90_f32.to_radians(), 1.0, 0.1, f32::INFINITY, right, depth);
        let pick = camera(lens.unwrap()).pixel_to_ray(window.ndc_to_pixel(Vec2::new(0.01, 0.0)));
        assert_eq!(pick.origin, eye);
        assert_near(pick.direction, [0.009_999_5, 0.0, -0.999_95], 1e-7);

        let lens = Mat4::orthographic(-8.0, 8.0, -8.0, 8.0, 0.0, 9.0, right, depth);
        let pick = camera(lens.unwrap()).pixel_to_ray(Vec2::new(750.0, 0.0));
        assert_eq!(pick, ray(eye + v(4.0, 8.0, 0.0), Vec3::NEG_Z));
    }
}

fn exact(ray: Ray) -> (DVec3, DVec3) {
    (precise(ray.origin), precise(ray.direction).normalize())
}

fn sphere_entry(ray: Ray, center: Vec3, radius: f64) -> Option<f64> {
    let (origin, direction) = exact(ray);
    let offset = precise(center) - origin;
    let half_chord = (radius * radius - offset.cross(direction).length_squared()).sqrt();
    let along = offset.dot(direction);
    (radius >= 0.0 && along + half_chord >= 0.0).then_some((along - half_chord).max(0.0))
}

fn box_entry(ray: Ray, aabb: Aabb, margin: f64) -> Option<f64> {
    let (origin, direction) = (precise(ray.origin), precise(ray.direction));
    let a = (precise(aabb.min) - margin - origin) / direction;
    let b = (precise(aabb.max) + margin - origin) / direction;
    let enter = a.min(b).max_element().max(0.0);
    (enter <= a.max(b).min_element()).then_some(enter)
}

proptest! {
    #![proptest_config(cases(4000))]

    #[test]
    fn a_ray_from_inside_hits_at_zero([center, origin] in points(), direction in vec3(1.0)) {
        // On the surface and along it is where rounding could tell `contains` and the ray apart.
        let sphere = Sphere::new(center, center.distance(origin));
        for direction in [direction, direction.cross((origin - center).normalize())] {
            let shot = ray(origin, direction);
            prop_assert!(!sphere.contains(origin) || shot.intersect_sphere(sphere) == Some(0.0));
            let aabb = Aabb::from_points([center, origin]).unwrap();
            prop_assert_eq!(shot.intersect_aabb(aabb), Some(0.0));
        }
    }

    #[test]
    fn a_sphere_is_hit_between_a_larger_and_a_smaller_one(
        [origin, center] in points(),
        size in -5.0..0.3_f32,
        aim in vec3(1.0),
    ) {
        let radius = origin.distance(center) * 10_f32.powf(size);
        let shot = Ray::from_points(origin, center + aim * radius).unwrap();
        let slack = 6e-7 * f64::from(origin.distance(center) + radius);
        let [larger, smaller] = [slack, -slack]
            .map(|slack| sphere_entry(shot, center, f64::from(radius) + slack).unwrap_or(f64::INFINITY));
        let hit = shot.intersect_sphere(Sphere::new(center, radius)).map_or(f64::INFINITY, f64::from);
        prop_assert!(larger <= hit && hit <= smaller, "{larger} {hit} {smaller}");
    }

    #[test]
    fn a_box_that_is_touched_is_hit([origin, a, b, c] in points(), aim in 0..3_usize) {
        let aabb = Aabb::from_points([a, b]).unwrap();
        let shot = Ray::from_points(origin, [a, v(a.x, b.y, c.z), c][aim]).unwrap();
        let hit = shot.intersect_aabb(aabb).map(f64::from);
        if let Some(expected) = box_entry(shot, aabb, 0.0) {
            prop_assert!((hit.unwrap() - expected).abs() <= 2e-7 * expected);
        } else if let Some(hit) = hit {
            prop_assert!(box_entry(shot, aabb, 1e-6 * hit).is_some());
        }
    }

    #[test]
    fn a_hit_is_on_the_triangle_however_flat_the_angle(
        [a, b, c, away] in points(),
        (u, w) in (-0.2..1.0_f32, -0.2..1.0_f32),
        lift in -8.0..0.0_f32,
    ) {
        let triangle = Triangle::new(a, b, c);
        let origin = a + (b - c) * 3.0 + away * 10_f32.powf(lift);
        let shot = Ray::from_points(origin, a + (b - a) * u + (c - a) * w).unwrap();
        let hit = shot.intersect_triangle(triangle);
        let reach = [a, b, c].map(|corner| corner.distance(origin)).into_iter().fold(0.0, f32::max);
        if let Some(distance) = hit {
            let point = exact(shot).0 + exact(shot).1 * f64::from(distance);
            let gap = super::triangle::distance(triangle, point);
            prop_assert!(gap <= 6e-7 * f64::from(reach), "{gap} {reach}");
        }
        if lift > -1.0 && u.min(w).min(1.0 - u - w).abs() > 0.05 {
            prop_assert_eq!(hit.is_some(), u > 0.0 && w > 0.0 && u + w < 1.0);
        }
    }

    #[test]
    fn no_ray_slips_through_a_closed_mesh([center, origin] in points(), along in 0.0..1.0_f32) {
        let size = center.distance(origin) * 3.0;
        let corners = [v(1.0, 0.9, 1.1), v(1.2, -1.0, -0.8), v(-0.9, 1.1, -1.0), v(-1.0, -1.3, 0.9)];
        let [a, b, c, d] = corners.map(|corner| center + corner * size);
        let faces: [Triangle; 4] = bytemuck::cast([[a, b, c], [a, d, b], [a, c, d], [b, d, c]]);
        for target in [a, b, c, d, a.lerp(b, along), b.lerp(c, along), c.lerp(d, along)] {
            let shot = Ray::from_points(origin, target).unwrap();
            prop_assert!(faces.iter().any(|&face| shot.intersect_triangle(face).is_some()));
        }
    }
}
