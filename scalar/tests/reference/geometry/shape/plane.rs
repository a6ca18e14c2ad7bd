use proptest::prelude::*;
use swathe_scalar::{Line, Plane, Segment, ShapeError, Vec3, Vec4};

use super::{SCALES, points, ray, spoiled, v};
use crate::support::{cases, precise};

const GROUND: Plane = Plane { normal: Vec3::Y, d: 0.0 };

#[test]
fn every_constructor_gives_the_same_plane() {
    for scale in SCALES {
        let (point, x, z) = (Vec3::Y * 2.0 * scale, Vec3::X * scale, Vec3::Z * scale);
        let expected = Ok(Plane { normal: Vec3::Y, d: -2.0 * scale });
        assert_eq!(Plane::from_point_normal(point, point), expected);
        assert_eq!(Plane::from_points(point, point + z, point + x), expected);
        assert_eq!(Plane::from_point_vectors(point, z, x + z), expected);
        assert_eq!(Plane::from_coefficients(Vec4::new(0.0, 4.0, 0.0, -8.0 * scale)), expected);
    }
}

#[test]
fn planes_that_make_no_sense_are_refused() {
    let p = v(1.0, 2.0, 3.0);
    assert_eq!(Plane::from_point_normal(p, Vec3::ZERO), Err(ShapeError::NoDirection));
    assert_eq!(Plane::from_points(p, p * 2.0, p * 7.0), Err(ShapeError::Collinear));
    assert_eq!(Plane::from_points(p, p, Vec3::X), Err(ShapeError::Collinear));
    assert_eq!(Plane::from_point_vectors(p, p, -p), Err(ShapeError::Collinear));
    assert_eq!(Plane::from_point_normal(Vec3::splat(3e38), p), Err(ShapeError::OutOfRange));
    for [a, b, c] in spoiled(Vec3::AXES) {
        assert_eq!(Plane::from_points(a, b, c), Err(ShapeError::NotFinite));
    }
    assert!(
        spoiled(Vec4::ONE).all(|bad| Plane::from_coefficients(bad) == Err(ShapeError::NotFinite))
    );
}

#[test]
fn a_point_on_the_plane_is_on_neither_side() {
    let sides = |y| (GROUND.has_in_front(Vec3::Y * y), GROUND.has_behind(Vec3::Y * y));
    assert_eq!([1e-40, -1e-40].map(sides), [(true, false), (false, true)]);
    assert_eq!([0.0, -0.0, f32::NAN].map(sides), [(false, false); 3]);
}

#[test]
fn rays_lines_and_segments_meet_either_side() {
    for plane in [GROUND, GROUND.flipped()] {
        let from = |y, along| ray(Vec3::Y * y, along).intersect_plane(plane);
        assert_eq!(
            [Vec3::NEG_Y, Vec3::X, Vec3::Y].map(|along| from(5.0, along)),
            [Some(5.0), None, None]
        );
        assert_eq!([from(0.0, Vec3::X), from(0.0, Vec3::Y)], [Some(0.0); 2]);
        assert_eq!(from(1.0, v(1e7, -1.0, 0.0)), Some(1e7));

        let line = |along| Line::new(Vec3::Y * 5.0, along).unwrap().intersect_plane(plane);
        assert_eq!([Vec3::Y, Vec3::X].map(line), [Some(-5.0), None]);

        for scale in SCALES {
            let between = |a, b| Segment::new(v(0.0, a, 0.0) * scale, v(1.0, b, 0.0) * scale);
            let fractions =
                [(1.0, -3.0), (1.0, 0.0), (0.0, 1.0), (0.0, 0.0), (2.0, 1.0), (1.0, 1.0)]
                    .map(|(a, b)| between(a, b).intersect_plane(plane));
            assert_eq!(fractions, [Some(0.25), Some(1.0), Some(0.0), Some(0.0), None, None]);
        }
        assert!(
            spoiled(Segment::new(Vec3::Y, -Vec3::Y))
                .all(|bad| bad.intersect_plane(plane).is_none())
        );
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn distances_are_within_their_bounds([a, b, c, point] in points()) {
        let plane = Plane::from_points(a, b, c).unwrap();
        prop_assert_eq!(plane.signed_distance(a), 0.0);
        let normal = (precise(b) - precise(a)).cross(precise(c) - precise(a)).normalize();
        prop_assert!(precise(plane.normal).abs_diff_eq(normal, 6e-8));

        let distance = normal.dot(precise(point)) + f64::from(plane.d);
        let size = f64::from(point.length() + plane.d.abs());
        prop_assert!((f64::from(plane.signed_distance(point)) - distance).abs() <= 3e-7 * size);
        let closest = precise(point) - normal * distance;
        prop_assert!(precise(plane.closest_point(point)).distance(closest) <= 5e-7 * size);
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn two_parameters_name_a_point_of_the_plane([point, normal, at] in points()) {
        let (plane, at) = (Plane::from_point_normal(point, normal).unwrap(), at.truncate());
        let ([u, v], normal) = (plane.axes().map(precise), precise(plane.normal));
        prop_assert!(u.cross(v).distance(normal) < 1e-6 && u.dot(v).abs() < 3e-7);
        prop_assert!(u.dot(normal).abs() < 3e-7 && (u.length() - 1.0).abs() < 3e-7);

        let expected = u * f64::from(at.x) + v * f64::from(at.y) - normal * f64::from(plane.d);
        let size = at.length() + plane.d.abs();
        prop_assert!(precise(plane.point_at(at)).distance(expected) <= 5e-7 * f64::from(size));
        prop_assert!(plane.coordinates_of(plane.point_at(at)).distance(at) <= 1e-6 * size);
    }
}
