use proptest::prelude::*;
use swathe_scalar::{Aabb, Aabb2, Circle, Sphere, Vec2, Vec3};

use crate::support::{cases, vec3};

#[test]
fn points_that_are_not_finite_are_skipped_whole() {
    let bad = [Vec3::new(9.0, f32::NAN, 9.0), Vec3::new(-9.0, -9.0, f32::INFINITY)];
    assert_eq!(Aabb::from_points(bad), None);
    assert_eq!(Aabb::from_points([]), None);
    let bounds = Aabb::from_points([bad[0], Vec3::ONE, bad[1]]);
    assert_eq!(bounds, Some(Aabb { min: Vec3::ONE, max: Vec3::ONE }));
}

#[test]
fn the_order_of_signed_zeros_does_not_show() {
    let bits = |points| bytemuck::cast::<_, [u32; 6]>(Aabb::from_points(points).unwrap());
    assert_eq!(bits([Vec3::ZERO, -Vec3::ZERO]), bits([-Vec3::ZERO, Vec3::ZERO]));
}

#[test]
fn every_empty_box_is_nowhere() {
    let unit = Aabb::new(Vec3::ZERO, Vec3::ONE);
    let shrunk = Aabb::new(Vec3::X * 10.0, Vec3::new(11.0, 5.0, 5.0)).expanded(-Vec3::ONE);
    let inverted_along = |axis: Vec3| Aabb::new(Vec3::splat(7.0) + axis * 2.0, Vec3::splat(8.0));
    let no_ball = Sphere::new(Vec3::splat(-9.0), -1.0).bounds();
    for empty in Vec3::AXES.map(inverted_along).into_iter().chain([shrunk, no_ball, Aabb::EMPTY]) {
        assert_eq!([unit.union(empty), empty.union(unit)], [unit; 2]);
        assert_eq!(empty.distance(Vec3::ZERO), f32::INFINITY);
        assert_eq!(empty.closest_point(Vec3::ZERO), Vec3::NEG_INFINITY);
        assert_eq!(empty.including(Vec3::ONE), Aabb::new(Vec3::ONE, Vec3::ONE));
        assert!(empty.union(no_ball).is_empty() && empty.including(Vec3::NAN).is_empty());
    }

    let square = Aabb2::new(Vec2::ZERO, Vec2::ONE);
    let empty = Aabb2::new(shrunk.min.truncate(), shrunk.max.truncate());
    assert_eq!([square.union(empty), empty.union(square)], [square; 2]);
    assert_eq!(empty.distance(Vec2::ZERO), f32::INFINITY);
    assert_eq!(empty.including(Vec2::X), Aabb2::new(Vec2::X, Vec2::X));
    assert!(empty.union(empty).is_empty());
}

proptest! {
    #![proptest_config(cases(200))]

    #[test]
    fn bounds_are_the_extremes_of_each_component(points in prop::collection::vec(vec3(1e6), 1..40)) {
        let bounds = Aabb::from_points(points.iter().copied()).unwrap();
        for axis in 0..3 {
            let values = points.iter().map(|point| point.to_array()[axis]);
            prop_assert_eq!(Some(bounds.min.to_array()[axis]), values.clone().reduce(f32::min));
            prop_assert_eq!(Some(bounds.max.to_array()[axis]), values.reduce(f32::max));
        }
    }
}

#[test]
fn an_empty_sphere_or_circle_is_nowhere() {
    // So far out, the radius is lost in rounding.
    let (ball, disc) = (Sphere::new(Vec3::splat(1e6), -1e-3), Circle::new(Vec2::splat(1e6), -1e-3));
    assert_eq!((ball.bounds(), disc.bounds()), (Aabb::EMPTY, Aabb2::EMPTY));
    assert_eq!([ball.distance(ball.center), disc.distance(disc.center)], [f32::INFINITY; 2]);
    assert_eq!(ball.closest_point(ball.center), Vec3::NEG_INFINITY);
}
