use glam::DVec3;
use proptest::prelude::*;
use swathe_scalar::{Line, Ray, Segment, Segment2, Sphere, Vec2, Vec3};

use super::{SCALES, points, v};
use crate::support::{assert_near, cases, precise};

pub fn distance_to_segment(start: Vec3, end: Vec3, point: DVec3) -> f64 {
    let (step, offset) = (precise(end) - precise(start), point - precise(start));
    let fraction = (offset.dot(step) / step.length_squared()).clamp(0.0, 1.0);
    if fraction.is_nan() { offset.length() } else { offset.distance(step * fraction) }
}

#[test]
fn the_closest_point_stays_on_the_segment() {
    for scale in SCALES {
        let rail = Segment2::new(Vec2::ZERO, Vec2::X * 10.0 * scale);
        let closest = |x, y| rail.closest_point(Vec2::new(x, y) * scale) / scale;
        let found = [closest(4.0, 3.0), closest(-2.0, 1.0), closest(13.0, -4.0)];
        assert_eq!(found, [4.0, 0.0, 10.0].map(|x| Vec2::X * x));
    }
}

#[test]
fn degenerate_shapes_have_closest_points() {
    let (p, q) = (v(1.0, 2.0, 3.0), v(4.0, 6.0, 3.0));
    assert_eq!((Segment::new(p, p).closest_point(q), Segment::new(p, p).distance(q)), (p, 5.0));
    assert_eq!(Segment::new(p, p).closest_points(Segment::new(q, q)), (p, q));
    assert!(Segment::new(p, q).closest_point(Vec3::NAN).is_nan());
    assert_eq!(Sphere::new(p, 1.0).closest_point(p), p);
    assert_eq!((Sphere::new(p, 0.0).closest_point(q), Sphere::new(p, 0.0).distance(q)), (p, 5.0));
}

#[test]
fn parallel_segments_have_closest_points() {
    for scale in SCALES {
        let segment = |from, to, y| Segment::new(v(from, y, 0.0) * scale, v(to, y, 0.0) * scale);
        let own = segment(0.0, 1.0, 0.0);
        for other in [segment(3.0, 5.0, 1.0), segment(5.0, 3.0, 1.0), segment(3.0, 3.0, 1.0)] {
            assert_near([own.distance_to_segment(other) / scale], [2.236_068], 1e-6);
            assert_eq!(other.distance_to_segment(own), own.distance_to_segment(other));
            assert_eq!(own.closest_points(other), (own.end, v(3.0, 1.0, 0.0) * scale));
        }
        let beside = segment(9.0, 0.5, 1.0);
        assert_eq!(own.closest_points(beside), (own.point_at(0.5), beside.end));
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn distances_are_within_their_bounds([a, b, point] in points()) {
        let offset = precise(point) - precise(a);
        let near = |actual: f32, expected: f64, bound| (f64::from(actual) - expected).abs() <= bound * offset.length();
        let expected = distance_to_segment(a, b, precise(point));
        prop_assert!(near(Segment::new(a, b).distance(point), expected, 5e-7));

        let (ray, line) = (Ray::from_points(a, b).unwrap(), Line::from_points(a, b).unwrap());
        let direction = (precise(b) - precise(a)).normalize();
        let across = offset.cross(direction).length();
        let to_ray = if offset.dot(direction) > 0.0 { across } else { offset.length() };
        prop_assert!(near(line.distance(point), across, 5e-7) && near(ray.distance(point), to_ray, 5e-7));

        let sphere = Sphere::new(a, b.length());
        let to_sphere = (offset.length() - f64::from(sphere.radius)).max(0.0);
        prop_assert!(near(sphere.distance(point), to_sphere, 3e-7));

        let closest = [Segment::new(a, b).closest_point(point), line.closest_point(point), ray.closest_point(point), sphere.closest_point(point)];
        let size = f64::from(a.length() + b.length() + point.length());
        for (closest, expected) in closest.into_iter().zip([expected, across, to_ray, to_sphere]) {
            prop_assert!((precise(closest).distance(precise(point)) - expected).abs() <= 5e-7 * size);
        }
    }

    #[test]
    fn no_pair_is_closer_even_when_nearly_parallel([a, b, c, d] in points(), skew in -8.0..1.0_f32, gap in -6.0..1.0_f32) {
        let (skew, gap) = (10_f32.powf(skew), 10_f32.powf(gap));
        let other = Segment::new(a.lerp(b, 0.2) + c * gap + d * skew, b + c * gap - d * skew);
        // The distance from a point of one segment to the other is convex along it.
        let from = |t: f64| distance_to_segment(other.start, other.end, precise(a).lerp(precise(b), t));
        let (low, _) = (0..90).fold((0.0, 1.0), |(low, high): (f64, f64), _| {
            let third = (high - low) / 3.0;
            if from(low + third) < from(high - third) { (low, high - third) } else { (low + third, high) }
        });
        let (own, size) = (Segment::new(a, b), f64::from(a.length() + b.length() + other.start.length()));
        let distance = f64::from(own.distance_to_segment(other));
        prop_assert!((distance - from(low)).abs() <= 1e-7 * distance + 1e-13 * size);

        let (p, q) = own.closest_points(other);
        prop_assert!(distance_to_segment(a, b, precise(p)) <= 1e-7 * size);
        prop_assert!(distance_to_segment(other.start, other.end, precise(q)) <= 1e-7 * size);
        prop_assert!((precise(p).distance(precise(q)) - distance).abs() <= 2e-7 * size);
    }
}
