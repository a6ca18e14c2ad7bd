use glam::DVec3;
use proptest::prelude::*;
use swathe_scalar::{Triangle, Vec3};

use super::closest::distance_to_segment;
use super::{SCALES, points, spoiled, v};
use crate::support::{cases, precise};

pub fn distance(Triangle { a, b, c }: Triangle, point: DVec3) -> f64 {
    let normal = (precise(b) - precise(a)).cross(precise(c) - precise(a)).normalize();
    let edges = [(a, b), (b, c), (c, a)];
    let is_inward = |&(from, to): &(Vec3, Vec3)| {
        (precise(to) - precise(from)).cross(point - precise(from)).dot(normal) >= 0.0
    };
    if edges.iter().all(is_inward) {
        return (point - precise(a)).dot(normal).abs();
    }
    edges.iter().map(|&(from, to)| distance_to_segment(from, to, point)).fold(f64::MAX, f64::min)
}

#[test]
fn the_normal_and_the_area_hold_at_any_size() {
    for scale in SCALES {
        let sail = Triangle::new(Vec3::ZERO, Vec3::X * 4.0 * scale, Vec3::Y * 3.0 * scale);
        assert_eq!((sail.try_normal(), sail.area()), (Some(Vec3::Z), 6.0 * scale * scale));
        assert_eq!(sail.barycentric(v(1.0, 1.5, 7.0) * scale), Some(v(0.25, 0.25, 0.5)));
    }
}

#[test]
fn a_triangle_of_no_area_has_no_normal() {
    let p = v(0.1, 0.2, 0.7);
    for flat in [[p; 3], [p, p, p * 4.0], [p, p * 2.0, p * 4.0]].map(bytemuck::cast::<_, Triangle>)
    {
        assert_eq!((flat.normal_and_area(), flat.try_normal()), ((Vec3::ZERO, 0.0), None));
        assert_eq!((flat.barycentric(p), flat.closest_point(Vec3::ZERO)), (None, p));
    }
    assert!(spoiled(Triangle::new(Vec3::X, Vec3::Y, p)).all(|bad| bad.try_normal().is_none()));
}

proptest! {
    #![proptest_config(cases(4000))]

    #[test]
    fn slivers_are_within_the_bound([a, b, c] in points(), along in -1.0..2.0_f32, width in -4.0..1.0_f32) {
        let c = a.lerp(b, along) + c * 10_f32.powf(width);
        let (u, w) = (precise(b) - precise(a), precise(c) - precise(a));
        let cross = u.cross(w);
        let bound = if cross.length() >= 0.5 * u.length() * w.length() { 5e-7 } else { 2e-5 };
        let (normal, area) = Triangle::new(a, b, c).normal_and_area();
        prop_assert!(precise(normal).abs_diff_eq(cross.normalize(), bound));
        prop_assert!(!area.is_normal() || (f64::from(area) * 2.0 / cross.length() - 1.0).abs() <= bound);
    }

    #[test]
    fn the_closest_point_is_on_the_triangle_and_nearest([a, b, c, point] in points()) {
        let triangle = Triangle::new(a, b, c);
        let closest = precise(triangle.closest_point(point));
        let slack = 1e-7 * closest.length();
        prop_assert!(distance(triangle, closest) <= slack);
        prop_assert!(closest.distance(precise(point)) <= distance(triangle, precise(point)) + slack);
    }
}

proptest! {
    #![proptest_config(cases(4000))]

    #[test]
    fn corners_on_one_line_are_never_hit(
        [start, step, origin] in prop::array::uniform3(prop::array::uniform3(-9..9_i8)),
        places in prop::array::uniform3(-4..4_i8),
        aim in -4.0..4.0_f32,
    ) {
        let [start, step, origin] = [start, step, origin].map(|p| Vec3::from_array(p.map(f32::from)));
        let [a, b, c] = places.map(|place| start + step * f32::from(place));
        for target in [a, b, start + step * aim] {
            if let Ok(shot) = swathe_scalar::Ray::from_points(origin, target) {
                prop_assert_eq!(shot.intersect_triangle(Triangle::new(a, b, c)), None);
            }
        }
    }
}

#[test]
fn a_ray_through_a_triangle_of_no_area_misses() {
    let line = Triangle::new(v(1.0, 2.0, 4.0), v(3.0, -2.0, 0.0), v(5.0, -6.0, -4.0));
    let shot = swathe_scalar::Ray::from_points(v(-5.0, -3.0, 2.0), v(2.0, 0.0, 2.0)).unwrap();
    assert_eq!(shot.intersect_triangle(line), None);
}
