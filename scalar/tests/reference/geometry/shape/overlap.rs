use proptest::prelude::*;
use swathe_scalar::{Aabb, Aabb2, Circle, Ray2, Sphere, Vec2, Vec3};

use super::{SCALES, points, spoiled, v};
use crate::support::{cases, precise};

#[test]
fn touching_counts_as_overlap() {
    for scale in SCALES {
        let at = |x, y| Vec2::new(x, y) * scale;
        let circle = |x, y, radius: f32| Circle::new(at(x, y), radius * scale);
        assert!(circle(0.0, 0.0, 2.0).overlaps(circle(3.0, 4.0, 3.0)));
        assert!(!circle(0.0, 0.0, 2.0).overlaps(circle(3.0, 4.0, 2.9999)));
        assert!(circle(0.0, 0.0, 5.0).contains(at(3.0, 4.0)));
        assert!(circle(1.0, 1.0, 0.0).contains(at(1.0, 1.0)));

        let room = Aabb2::new(at(0.0, 0.0), at(4.0, 2.0));
        assert!(!room.overlaps(Aabb2::new(at(3.0, 3.0), at(6.0, 5.0))));
        let corner = Aabb2::new(at(4.0, 2.0), at(6.0, 5.0));
        assert!(room.overlaps(corner));
        assert_eq!(room.intersection(corner), Some(Aabb2::new(room.max, room.max)));
        assert!(room.overlaps_circle(circle(7.0, 6.0, 5.0)));
        assert!(!room.overlaps_circle(circle(7.0, 6.0, 4.9999)));
    }
}

#[test]
fn empty_and_broken_shapes_overlap_nothing() {
    let (ball, cube) = (Sphere::new(Vec3::ZERO, 9.0), Aabb::new(-Vec3::ONE, Vec3::ONE));
    for bad in spoiled(ball).chain([Sphere::new(Vec3::ZERO, -1.0)]) {
        assert!(!ball.overlaps(bad) && !bad.overlaps(ball) && !cube.overlaps_sphere(bad));
    }
    for bad in spoiled(cube).chain([Aabb::EMPTY, Aabb::new(v(0.5, 0.0, 0.0), Vec3::ZERO)]) {
        assert!(!cube.overlaps(bad) && !bad.overlaps(cube) && !ball.overlaps_aabb(bad));
        assert!(!cube.contains_aabb(bad));
    }
    assert_eq!(cube.intersection(Aabb::new(Vec3::NAN, Vec3::ONE)), None);
}

#[test]
fn infinite_shapes_hold_every_finite_point() {
    let ball = Sphere::new(Vec3::splat(f32::MIN), f32::INFINITY);
    let space = Aabb::new(Vec3::NEG_INFINITY, Vec3::INFINITY);
    assert!(ball.contains(Vec3::splat(f32::MAX)) && space.contains(Vec3::splat(f32::MAX)));
    assert!(spoiled(Vec3::ONE).all(|bad| !ball.contains(bad) && !space.contains(bad)));
}

#[test]
fn flat_shapes_measure_as_solid_ones_do() {
    let circle = Circle::new(Vec2::new(4.0, 0.0), 1.0);
    let square =
        Aabb2::from_points([Vec2::new(5.0, -1.0), Vec2::NAN, Vec2::new(3.0, 1.0)]).unwrap();
    assert_eq!(circle.bounds(), square);
    assert_eq!((square.center(), square.half_size()), (circle.center, Vec2::ONE));
    assert_eq!(Aabb2::EMPTY.including(square.min).union(square), square);
    assert!(square.expanded(Vec2::ONE).contains_aabb(square));
    assert!(square.expanded(Vec2::splat(-1.5)).is_empty());

    let shot = Ray2::new(Vec2::ZERO, Vec2::X).unwrap();
    assert_eq!([shot.intersect_circle(circle), shot.intersect_aabb(square)], [Some(3.0); 2]);
    assert_eq!([circle.distance(Vec2::ZERO), square.distance(Vec2::ZERO)], [3.0; 2]);
    assert_eq!(circle.closest_point(Vec2::ZERO), square.closest_point(Vec2::ZERO));
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn overlaps_are_right_just_off_the_boundary([a, b, c] in points(), share in 0.0..1.0_f64) {
        let aabb = Aabb::from_points([b, c]).unwrap();
        let apart = precise(a).distance(precise(b));
        let to_box = precise(a).distance(precise(a).clamp(precise(aabb.min), precise(aabb.max)));
        // The bound, and the rounding of the radius.
        for (factor, expected) in [(1.0 + 3.6e-7, true), (1.0 - 3.6e-7, false)] {
            let sphere = |center, radius: f64| Sphere::new(center, (radius * factor) as f32);
            prop_assert_eq!(sphere(a, apart).contains(b), expected);
            prop_assert_eq!(sphere(a, apart * share).overlaps(sphere(b, apart * (1.0 - share))), expected);
            prop_assert_eq!(sphere(a, to_box).overlaps_aabb(aabb), expected || to_box == 0.0);
        }
    }

    #[test]
    fn boxes_overlap_where_they_have_an_intersection([a, b, c, d, point] in points()) {
        let [first, second] = [[a, b], [c, d]].map(|corners| Aabb::from_points(corners).unwrap());
        let common = first.intersection(second);
        prop_assert_eq!(first.overlaps(second), common.is_some());
        let in_both = first.contains(point) && second.contains(point);
        prop_assert_eq!(common.is_some_and(|common| common.contains(point)), in_both);
        prop_assert_eq!(first.contains(point), first.distance(point) == 0.0);
    }
}
