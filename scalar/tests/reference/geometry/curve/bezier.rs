use proptest::prelude::*;
use swathe_scalar::{CubicBezier, QuadraticBezier, Vec2, Vec3};

use super::bezier_point;
use crate::support::{assert_near, cases, precise, vec3};

#[test]
fn doubled_points_keep_their_direction_at_any_scale() {
    for scale in [1.0, 1e-30, 1e30] {
        let [o, p, q] =
            [Vec2::ZERO, Vec2::new(3.0, 4.0), Vec2::new(9.0, 4.0)].map(|point| point * scale);
        for (points, t) in [
            ([o, o, p, q], 0.0),
            ([o, o, o, p], 0.0),
            ([o, o, o, p], 1e-30),
            ([q, o, p, p], 1.0),
            ([q, o, p, p], 0.999_999_94),
            ([o, p, p, p], 1.0),
        ] {
            assert_near(CubicBezier { points }.direction(t), [0.6, 0.8], 3e-7);
        }
        assert_eq!(CubicBezier::new(o, o, p, q).tangent(0.0), Vec2::ZERO);
        assert_near(QuadraticBezier::new(o, o, p).direction(0.0), [0.6, 0.8], 2e-7);
        assert_near(QuadraticBezier::new(o, p, p).direction(1.0), [0.6, 0.8], 2e-7);
    }
}

#[test]
fn a_cusp_points_the_way_that_the_curve_leaves() {
    let cusp = CubicBezier::new(Vec2::ZERO, Vec2::ONE, Vec2::Y, Vec2::X);
    assert_eq!((cusp.tangent(0.5), cusp.direction(0.5)), (Vec2::ZERO, -Vec2::Y));
    assert_eq!(QuadraticBezier::new(Vec2::ZERO, Vec2::Y, Vec2::ZERO).direction(0.5), -Vec2::Y);
}

#[test]
fn a_curve_of_no_length_stays_put() {
    let spot = Vec3::new(0.1, 1e6, -7.3);
    let (cubic, quadratic) =
        (CubicBezier { points: [spot; 4] }, QuadraticBezier { points: [spot; 3] });
    assert_eq!((cubic.point(0.3), cubic.direction(0.3), cubic.length()), (spot, Vec3::ZERO, 0.0));
    assert_eq!(
        (quadratic.point(0.3), quadratic.direction(0.3), quadratic.length()),
        (spot, Vec3::ZERO, 0.0)
    );
}

#[test]
fn lengths_match_closed_forms_and_never_hang() {
    let parabola = QuadraticBezier::new(Vec2::ZERO, Vec2::X * 0.5, Vec2::ONE);
    assert_near([parabola.length()], [5_f64.sqrt() / 2.0 + 2_f64.asinh() / 4.0], 1e-6);
    for scale in [1.0, 1e-25, 1e30] {
        let cusp =
            CubicBezier { points: [Vec2::ZERO, Vec2::ONE, Vec2::Y, Vec2::X].map(|p| p * scale) };
        assert_near([cusp.length() / scale], [8_f64.sqrt() - 1.0], 1e-6);
    }
    for odd in [1e-42, 3e38, f32::INFINITY, f32::NAN] {
        let length =
            CubicBezier::new(Vec2::ZERO, Vec2::X * odd, Vec2::Y * odd, Vec2::ZERO).length();
        assert_eq!(length.is_finite(), odd < 1.0);
    }
}

proptest! {
    #![proptest_config(cases(5000))]

    #[test]
    fn cubics_match_f64(points in prop::array::uniform4(vec3(100.0)), t in 0.0..1_f32) {
        let (curve, exact) = (CubicBezier { points }, points.map(precise));
        prop_assert_eq!([curve.point(0.0), curve.point(1.0)], [points[0], points[3]]);
        let polygon: f64 = exact.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let at = |offset| bezier_point(exact, f64::from(t) + offset);
        assert_near(curve.point(t), at(0.0).to_array(), 1e-6 * polygon + 4e-6);
        let tangent = (at(1e-5) - at(-1e-5)) / 2e-5;
        assert_near(curve.tangent(t), tangent.to_array(), 1e-6 * polygon);
        assert_near(curve.direction(t), tangent.normalize().to_array(), 1e-6 * polygon / tangent.length());
    }

    #[test]
    fn quadratics_match_their_cubics(points in prop::array::uniform3(vec3(100.0)), t in -0.2..1.2_f32) {
        let curve = QuadraticBezier { points };
        prop_assert_eq!([curve.point(0.0), curve.point(1.0)], [points[0], points[2]]);
        prop_assert!(curve.point(t).abs_diff_eq(curve.to_cubic().point(t), 2e-4));
        prop_assert!(curve.tangent(t).abs_diff_eq(curve.to_cubic().tangent(t), 4e-4));
        prop_assert_eq!(curve.direction(t), curve.tangent(t).normalize());
    }
}
