use proptest::prelude::*;
use swathe_scalar::{LodBands, Vec2, Vec3};

use crate::support::{cases, precise, vec3};

#[test]
fn a_range_includes_its_end_at_any_scale() {
    for scale in [2_f32.powi(-120), 1.0, 2_f32.powi(120)] {
        let point = Vec2::new(3.0, 4.0) * scale;
        for (range, inside) in [(5.0, true), (4.99, false), (-9.0, false), (f32::NAN, false)] {
            assert_eq!(point.is_in_range(Vec2::ZERO, range * scale), inside);
            assert_eq!(point.extend(0.0).is_in_range(Vec3::ZERO, range * scale), inside);
        }
    }
    assert!(Vec3::X.is_in_range(Vec3::X, 0.0));
    assert!((Vec3::X * f32::MAX).is_in_range(Vec3::ZERO, f32::INFINITY));
}

#[test]
fn what_is_not_finite_is_out_of_range_but_never_hidden() {
    let bands = LodBands::new([0.0, 10.0]).unwrap();
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY].map(|x| Vec3::new(x, 99.0, 0.0)) {
        assert!(!bad.is_in_range(Vec3::ZERO, f32::INFINITY));
        assert!(!bad.truncate().is_in_range(Vec2::ZERO, f32::INFINITY));
        assert_eq!([bands.level(Vec3::ZERO, bad), bands.level(bad, Vec3::ZERO)], [0, 0]);
    }
}

#[test]
fn bands_may_be_empty_or_endless() {
    let bands = LodBands::new([1.0, 1.0, 1e30, f32::INFINITY]).unwrap();
    assert_eq!([1.0, 1.1, 1e29, 1e38].map(|x| bands.level(Vec3::ZERO, Vec3::X * x)), [0, 2, 2, 3]);
    assert_eq!(LodBands::new([]).unwrap().level(Vec3::ZERO, Vec3::X), 0);
}

#[test]
fn limits_that_do_not_rise_are_refused_by_place() {
    for (limits, level) in [([-1.0, 2.0], 0), ([3.0, 2.0], 1), ([1.0, f32::NAN], 1)] {
        assert_eq!(LodBands::new(limits).unwrap_err().level, level);
    }
}

proptest! {
    #![proptest_config(cases(2000))]

    #[test]
    fn a_level_changes_where_f64_says(eye in vec3(1e4), point in vec3(1e4)) {
        let distance = precise(eye).distance(precise(point));
        let limits = [0.5, 1.0 - 4e-7, 1.0 + 4e-7, 2.0].map(|share| (distance * share) as f32);
        prop_assert_eq!(LodBands::new(limits).unwrap().level(eye, point), 2);
        prop_assert_eq!(limits.map(|range| point.is_in_range(eye, range)), [false, false, true, true]);
    }
}
