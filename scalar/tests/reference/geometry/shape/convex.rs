//! Capsules against convex shapes. The reference knows only the distance from a point to each shape,
//! and searches for the rest.

use glam::{DQuat, DVec3};
use proptest::prelude::*;
use swathe_scalar::{
    Aabb, Capsule, Contact, Convex, Obb, Quat, Ray, Sphere, Transform, Triangle, Vec3,
};

use super::closest::distance_to_segment;
use super::{SCALES, ray, spoiled, triangle, v};
use crate::support::{assert_near, cases, precise, vec3};

trait Target: Convex + bytemuck::Pod + std::fmt::Debug {
    /// Makes one from four points and a radius.
    fn of(points: [Vec3; 4], radius: f32) -> Self;
    /// It is negative only within a radius.
    fn away(self, point: DVec3) -> f64;
}

impl Target for Triangle {
    fn of([a, b, c, _]: [Vec3; 4], _: f32) -> Self {
        Self::new(a, b, c)
    }

    fn away(self, point: DVec3) -> f64 {
        triangle::distance(self, point)
    }
}

impl Target for Capsule {
    fn of([a, b, ..]: [Vec3; 4], radius: f32) -> Self {
        Self::new(a, b, radius)
    }

    fn away(self, point: DVec3) -> f64 {
        distance_to_segment(self.a, self.b, point) - f64::from(self.radius)
    }
}

impl Target for Sphere {
    fn of([center, ..]: [Vec3; 4], radius: f32) -> Self {
        Self::new(center, radius)
    }

    fn away(self, point: DVec3) -> f64 {
        Capsule::from(self).away(point)
    }
}

impl Target for Aabb {
    fn of([a, b, ..]: [Vec3; 4], _: f32) -> Self {
        Self::new(a.min(b), a.max(b))
    }

    fn away(self, point: DVec3) -> f64 {
        point.distance(point.clamp(precise(self.min), precise(self.max)))
    }
}

impl Target for Obb {
    fn of([center, size, turn, _]: [Vec3; 4], radius: f32) -> Self {
        Self::new(center, size.abs() * 0.5, Quat::from_xyzw(turn.x, turn.y, turn.z, radius + 0.1))
    }

    fn away(self, point: DVec3) -> f64 {
        let turn = DQuat::from_array(self.rotation.to_array().map(f64::from)).normalize();
        let local = turn.inverse() * (point - precise(self.center));
        (local.abs() - precise(self.half_size)).max(DVec3::ZERO).length()
    }
}

/// Returns the least value of a convex function from 0 to `end`, by golden section.
fn least(end: f64, steps: usize, value: impl Fn(f64) -> f64) -> f64 {
    let (mut near, mut far) = (0.0, end);
    let mut inner = (0.381_966_011_250_105 * end, value(0.381_966_011_250_105 * end));
    for _ in 0..steps {
        let at = inner.0 + (far - inner.0) * 0.381_966_011_250_105;
        let found = value(at);
        if found < inner.1 {
            (near, inner) = (inner.0, (at, found))
        } else {
            (near, far) = (at, near)
        }
    }
    inner.1.min(value(0.0)).min(value(end))
}

fn gap(capsule: Capsule, offset: DVec3, target: impl Target) -> f64 {
    let (a, b) = (precise(capsule.a) + offset, precise(capsule.b) + offset);
    let steps = if a == b { 0 } else { 48 };
    least(1.0, steps, |at| target.away(a.lerp(b, at))) - f64::from(capsule.radius)
}

/// Points anywhere, or on a grid, where they are often parallel, level or the same.
fn corners<const N: usize>() -> impl Strategy<Value = [Vec3; N]> {
    prop_oneof![
        prop::array::uniform(vec3(3.0)),
        prop::array::uniform(vec3(2.0).prop_map(Vec3::round))
    ]
}

fn check_contact(capsule: Capsule, target: impl Target) {
    let (Contact { distance, point, normal }, expected) =
        (capsule.contact(target).unwrap(), gap(capsule, DVec3::ZERO, target));
    assert!(
        (f64::from(capsule.distance_to(target)) - expected.max(0.0)).abs() < 1e-6,
        "{target:?}"
    );
    assert!(capsule.overlaps(target) == (distance <= 0.0) && f64::from(distance) < expected + 1e-6);
    // Moving by the contact's distance makes the two touch, whether they overlapped or not.
    let step = precise(normal) * -f64::from(distance);
    assert!(gap(capsule, step, target).abs() < 2e-6 && normal.is_normalized(), "{target:?}");
    assert!(gap(capsule, step + precise(normal) * 1e-3, target) > 0.99e-3, "{target:?}");
    assert!(target.away(precise(point)) < 1e-6, "{target:?}");
    for way in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).filter(|_| distance < -0.01) {
        assert!(
            gap(capsule, precise(way) * f64::from(distance) * 0.99, target) < 1e-7,
            "{target:?}"
        );
    }
}

fn check_cast(capsule: Capsule, direction: Vec3, target: impl Target) {
    let way = precise(direction).normalize_or_zero();
    let gap_at = |distance: f64| gap(capsule, way * distance, target);
    let Some(Contact { distance, point, normal }) = capsule.cast(direction, 20.0, target) else {
        return assert!(least(20.0, 28, gap_at) > -1e-4, "{target:?} is missed");
    };
    assert_eq!(capsule.cast(direction, distance, target).unwrap().distance, distance);
    if distance > 0.0 {
        assert_eq!(capsule.cast(direction, distance.next_down(), target), None);
        let distance = f64::from(distance);
        assert!(gap_at(distance).abs() < 1e-6 && gap_at(distance - 1e-3) > 0.0, "{target:?}");
        assert!(target.away(precise(point) + precise(normal)) > 1.0 - 2e-6, "{target:?}");
        assert!(capsule.away(precise(point) - way * distance).abs() < 2e-6, "{target:?}");
    }
    assert!(gap_at(distance.into()) < 1e-6 && normal.is_normalized(), "{target:?}");
}

fn check_ray(shot: Ray, found: Option<f32>, target: impl Target) {
    let away =
        |distance: f64| target.away(precise(shot.origin) + precise(shot.direction) * distance);
    match found.map(f64::from) {
        None => assert!(least(20.0, 60, away) > 0.0, "{target:?} is missed"),
        Some(at) => {
            assert!(away(at) < 1e-6 && (at < 1e-5 || away(at - 1e-5) > -1e-15), "{target:?}")
        }
    }
}

macro_rules! for_each_target {
    ($points:expr, $radius:expr, |$target:ident| $check:expr) => {
        for_each_target!(@ $points, $radius, $target, $check, Triangle Capsule Sphere Aabb Obb)
    };
    (@ $points:expr, $radius:expr, $target:ident, $check:expr, $($type:ident)+) => {{
        $(let $target = $type::of($points, $radius); $check;)+
    }};
}

fn capsules() -> impl Strategy<Value = Capsule> {
    (corners(), any::<bool>(), prop_oneof![0.0..1.0_f32, Just(0.0), Just(1.0)])
        .prop_map(|([a, b], is_ball, radius)| Capsule::new(a, if is_ball { a } else { b }, radius))
}

proptest! {
    #![proptest_config(cases(600))]

    #[test]
    fn contacts_are_the_shortest_way_in_or_out(capsule in capsules(), points in corners(), radius in 0.0..1.0_f32) {
        for_each_target!(points, radius, |target| check_contact(capsule, target));
    }

    #[test]
    fn casts_stop_at_the_first_touch(capsule in capsules(), points in corners(), [aside] in corners(), radius in 0.0..1.0_f32) {
        let capsule = capsule.translated(aside);
        for_each_target!(points, radius, |target| check_cast(capsule, points[3] - capsule.a, target));
    }

    #[test]
    fn rays_stop_at_the_surface(points in corners(), [origin] in corners(), radius in 0.0..1.0_f32) {
        if let Ok(shot) = Ray::from_points(origin * 2.0, points[3]) {
            let (capsule, obb) = (Capsule::of(points, radius), Obb::of(points, radius));
            check_ray(shot, shot.intersect_capsule(capsule), capsule);
            check_ray(shot, shot.intersect_obb(obb), obb);
        }
    }

    #[test]
    fn what_starts_beyond_an_end_does_not_meet_the_side_behind_it(capsule in capsules(), [aside, way] in corners(), beyond in 0.0..2.0_f32) {
        let along = (capsule.b - capsule.a).normalize_or_zero();
        let origin = capsule.b + along * beyond + aside * (0.5 * capsule.radius);
        if let Ok(shot) = Ray::from_points(origin, origin + way + along) {
            check_ray(shot, shot.intersect_capsule(capsule), capsule);
            check_cast(Sphere::new(origin, 0.1).into(), shot.direction, capsule);
        }
    }

    #[test]
    fn a_turned_box_knows_its_points(points in corners(), radius in 0.0..1.0_f32) {
        let (obb, point) = (Obb::of(points, radius), points[3]);
        let (closest, away) = (obb.closest_point(point), obb.away(precise(point)));
        prop_assert!(obb.away(precise(closest)) < 1e-6 && (f64::from(closest.distance(point)) - away).abs() < 2e-6);
        prop_assert!(obb.bounds().distance(closest) < 1e-6);
        prop_assert!(obb.contains(point) == (away == 0.0) || away < 1e-12);
    }

    #[test]
    fn a_triangle_overlaps_a_box_that_some_part_of_it_is_in(points in corners(), [a, b] in corners()) {
        let (face, aabb) = (Triangle::of(points, 0.0), Aabb::new(a.min(b), a.max(b)));
        let rung = |at| (precise(face.a).lerp(precise(face.c), at), precise(face.b).lerp(precise(face.c), at));
        let away = least(1.0, 40, |up| least(1.0, 40, |along| aabb.away(rung(up).0.lerp(rung(up).1, along))));
        prop_assert_eq!(face.overlaps_aabb(aabb), away < 1e-6);
    }
}

#[test]
fn a_ray_that_leaves_from_just_past_a_capsule_misses_it() {
    let capsule = Capsule::new(Vec3::ZERO, Vec3::Y, 0.5);
    assert_eq!(ray(v(-0.2, 1.6, 0.0), v(0.28, 0.96, 0.0)).intersect_capsule(capsule), None);
}

#[test]
fn a_capsule_lands_on_a_corner() {
    for scale in SCALES {
        let peak = Triangle::new(Vec3::ZERO, v(1.0, -2.0, 0.0) * scale, v(-1.0, -2.0, 0.0) * scale);
        let capsule = Capsule::new(v(0.0, 3.0, 0.3) * scale, v(0.0, 5.0, 0.3) * scale, 0.5 * scale);
        let hit = capsule.cast(-Vec3::Y, f32::INFINITY, peak).unwrap();
        assert_near([hit.distance / scale], [2.6], 3e-7);
        assert_near(hit.point / scale, [0.0; 3], 1e-12);
        assert_near(hit.normal, [0.0, 0.8, 0.6], 1e-7);
    }
}

#[test]
fn a_sweep_in_a_triangles_plane_meets_its_edge() {
    let floor = Triangle::new(Vec3::ZERO, Vec3::X * 4.0, Vec3::Z * 4.0);
    let cast = |x| Sphere::new(v(x, 0.3, 1.0), 0.5).cast(Vec3::X, 9.0, floor).unwrap();
    assert_eq!((cast(1.0).distance, cast(1.0).normal), (0.0, Vec3::Y));
    assert_near([cast(-5.0).distance], [4.6], 3e-7);
    assert_near(cast(-5.0).normal, [-0.8, 0.6, 0.0], 1e-7);
}

#[test]
fn touching_blocks_only_the_way_in() {
    let (floor, ball) =
        (Aabb::new(v(-4.0, -1.0, -4.0), v(4.0, 0.0, 4.0)), Sphere::new(Vec3::Y * 0.625, 0.625));
    let cast =
        |ball: Sphere, way| ball.cast(way, 99.0, floor).map(|hit| (hit.distance, hit.normal));
    assert!(Capsule::from(ball).overlaps(floor));
    assert_eq!([Vec3::X, Vec3::Y, Vec3::ZERO].map(|way| cast(ball, way)), [None; 3]);
    assert_eq!(
        [-Vec3::Y, v(1.0, -1e-3, 0.0)].map(|way| cast(ball, way)),
        [Some((0.0, Vec3::Y)); 2]
    );
    assert_eq!(cast(Sphere::new(v(-9.0, 0.625_f32.next_down(), 0.0), 0.625), Vec3::X), None);
    assert!(cast(Sphere::new(v(-9.0, 0.6249, 0.0), 0.625), Vec3::X).is_some());
    assert_eq!(cast(Sphere::new(Vec3::Y * 0.6, 0.625), Vec3::ZERO), Some((0.0, Vec3::Y)));
}

#[test]
fn what_is_empty_or_not_finite_is_never_met() {
    let capsule = Capsule::new(Vec3::ZERO, Vec3::Y, 9.0);
    fn is_missed(capsule: Capsule, target: impl Convex) -> bool {
        capsule.cast(Vec3::X, 9.0, target).or(capsule.contact(target)).is_none()
            && capsule.distance_to(target) == f32::INFINITY
    }
    for_each_target!([Vec3::X, Vec3::Y, Vec3::Z, Vec3::ONE], 1.0, |target| {
        assert!(!is_missed(capsule, target) && spoiled(target).all(|bad| is_missed(capsule, bad)));
        assert!(spoiled(capsule).all(|bad| is_missed(bad, target)));
        assert!(spoiled(Vec3::X).all(|bad| capsule.cast(bad, 9.0, target).is_none()));
        assert!([-1.0, f32::NAN].iter().all(|&max| capsule.cast(Vec3::X, max, target).is_none()));
    });
    let (hollow, flat) =
        (Capsule { radius: -1.0, ..capsule }, Obb::from_aabb(Aabb::EMPTY, &Transform::IDENTITY));
    assert!(is_missed(hollow, capsule) && is_missed(capsule, hollow) && is_missed(capsule, flat));
    assert!(hollow.bounds().is_empty() && flat.bounds().is_empty() && !hollow.contains(Vec3::ZERO));
    let shot = ray(Vec3::ZERO, Vec3::X);
    assert!(spoiled(capsule).chain([hollow]).all(|bad| shot.intersect_capsule(bad).is_none()));
    let obb = Obb::new(Vec3::ZERO, Vec3::ONE, Quat::IDENTITY);
    assert_eq!(flat.closest_point(Vec3::X), hollow.closest_point(Vec3::X));
    for bad in spoiled(obb).filter(|bad| !bad.is_empty()) {
        let Aabb { min, max } = bad.bounds();
        assert!([min, max, bad.closest_point(Vec3::X)].iter().all(|it| it.x.is_nan()));
    }
    assert!(spoiled(obb).chain([flat]).all(|bad| shot.intersect_obb(bad).is_none()));
    assert!(
        spoiled(shot)
            .all(|bad| bad.intersect_obb(obb).or(bad.intersect_capsule(capsule)).is_none())
    );
}

#[test]
fn a_box_follows_its_transform() {
    let transform = Transform {
        translation: Vec3::Z,
        rotation: Quat::from_rotation_z(90_f32.to_radians()),
        scale: v(-2.0, 1.0, 1.0),
    };
    let bounds = Obb::from_aabb(Aabb::new(Vec3::ZERO, Vec3::ONE), &transform).bounds();
    assert_near(bounds.min, [-1.0, -2.0, 1.0], 1e-6);
    assert_near(bounds.max, [0.0, 0.0, 2.0], 1e-6);
}
