//! Normals and directions that a caller wrote field by field, at any length.

use proptest::prelude::*;
use swathe_scalar::*;

use crate::support::{cases, precise, vec3};

#[test]
fn a_plane_is_the_same_at_any_scale() {
    let (floor, point) = (Plane { normal: Vec3::Y, d: -2.0 }, Vec3::new(1.0, 2.25, 3.0));
    let answers = |plane: Plane| {
        let (mut first, mut second) = (Vec3::NEG_Y, Vec3::NEG_Y);
        let bounced = point.bounce(&mut first, plane, 0.5, 1.0);
        let flown = point.integrate_with_bounce(&mut second, Vec3::NEG_Y, plane, 0.1, 1.0, 0.5);
        let on_plane = (plane.closest_point(point), plane.point_at(Vec2::ONE), plane.axes());
        (plane.signed_distance(point), on_plane, [bounced, first, flown, second])
    };
    for scale in [0.25, 4.0, 2_f32.powi(-100), 2_f32.powi(100)] {
        let scaled = Plane { normal: floor.normal * scale, d: floor.d * scale };
        assert_eq!((scaled.normalized(), answers(scaled)), (floor, answers(floor)));
        assert_eq!(Vec3::ONE.reflect(scaled.normal), Vec3::new(1.0, -1.0, 1.0));
    }
}

#[test]
fn a_ray_hits_the_same_points_at_any_length() {
    let wall = Triangle::new(
        Vec3::new(-1.0, -1.0, 9.0),
        Vec3::new(1.0, -1.0, 9.0),
        Vec3::new(0.0, 1.0, 9.0),
    );
    let (ball, beside) = (Sphere::new(Vec3::Z * 10.0, 1.0), Vec3::new(0.0, 3.0, 9.0));
    for length in [0.25, 2.0, 1024.0] {
        let ray = Ray { origin: Vec3::ZERO, direction: Vec3::Z * length };
        let hits = [
            ray.intersect_sphere(ball),
            ray.intersect_aabb(ball.bounds()),
            ray.intersect_triangle(wall),
            ray.intersect_plane(Plane { normal: Vec3::Z * 2.0, d: -18.0 }),
        ];
        assert_eq!(hits.map(|hit| hit.map(|at| ray.point_at(at))), [Some(Vec3::Z * 9.0); 4]);
        let huge = 2_f32.powi(70);
        assert_eq!(
            ray.intersect_sphere(Sphere::new(ball.center * huge, huge)),
            Some(9.0 * huge / length)
        );

        let line = Line::from(ray);
        assert_eq!([ray.closest_point(beside), line.closest_point(beside)], [Vec3::Z * 9.0; 2]);
        assert_eq!([ray.distance(beside), line.distance(beside)], [3.0; 2]);
        let (flat, above) =
            (Line2 { origin: Vec2::ZERO, direction: Vec2::X * length }, Vec2::new(9.0, 3.0));
        assert_eq!((flat.closest_point(above), flat.signed_distance(above)), (Vec2::X * 9.0, 3.0));
    }
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn a_reflection_needs_no_unit_normal(vector in vec3(9.0), normal in vec3(9.0)) {
        prop_assume!(!normal.is_normalized());
        let exact = precise(vector).reflect(precise(normal).normalize());
        prop_assert!(precise(vector.reflect(normal)).distance(exact) <= 2e-6 * exact.length());
    }

    #[test]
    fn scaled_axes_give_their_rotation(turn in vec3(3.0), scale in vec3(9.0)) {
        let (rotation, scale) = (Quat::from_scaled_axis(turn), scale.abs() + 0.01);
        let Mat3 { x_axis, y_axis, z_axis } = Mat3::from_scale_rotation(scale, rotation);
        prop_assert!(Quat::from_rotation_axes(x_axis, y_axis, z_axis).angle_between(rotation) < 2e-6);
    }
}
