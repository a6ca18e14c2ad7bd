//! Spheres against a cone, and cones flattened onto the ground.

use std::f32::consts::PI;

use glam::DQuat;
use proptest::prelude::*;
use swathe_scalar::{Cone, ConeError, Sphere, Vec3};

use crate::support::{cases, precise, rounded, vec3};
use crate::visibility::cone::along_z;

fn touches(cone: &Cone, center: [f32; 3], radius: f32) -> bool {
    cone.overlaps_sphere(Sphere::new(center.into(), radius))
}

#[test]
fn a_sphere_behind_the_apex_can_touch_a_wide_cone() {
    let cone = along_z(80.0, 100.0);
    assert!(touches(&cone, [2.0, 0.0, -0.5], 0.9));
    assert!(!touches(&cone, [2.0, 0.0, -0.5], 0.8));
}

#[test]
fn a_sphere_touches_at_any_scale() {
    for scale in [1.0, 1e10, 1e19, 1e30, 5e37] {
        let cone = along_z(0.0, 2.0 * scale);
        // Beside the axis, behind the apex, and past the end.
        for center in [[3.0, 0.0, 1.0], [0.0, 0.0, -3.0], [0.0, 0.0, 5.0]] {
            let center = center.map(|component| component * scale);
            assert!(touches(&cone, center, 3.0 * scale) && !touches(&cone, center, 2.99 * scale));
        }
    }
    assert!(touches(&along_z(180.0, f32::INFINITY), [0.0, 0.0, f32::MIN], 0.0));
    assert!(touches(&along_z(10.0, 0.0), [0.0, 0.0, -9.0], f32::MAX));
    assert!(touches(&along_z(10.0, 5.0), [0.0, 0.0, -0.0009], 0.0));
}

#[test]
fn what_is_empty_or_not_finite_is_not_detected() {
    let cone = along_z(180.0, f32::INFINITY);
    assert!(!touches(&cone, [0.0; 3], -1.0));
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert!(!touches(&cone, [0.0; 3], bad));
        for center in [[bad, 0.0, 0.0], [0.0, bad, 0.0], [0.0, 0.0, bad]] {
            assert!(!touches(&cone, center, 1.0));
            assert!(!cone.flatten(Vec3::Y).unwrap().contains(center.into()));
        }
    }
}

#[test]
fn a_flat_cone_ignores_height_and_pitch() {
    let flat = |degrees: f32, range| {
        let (eye, looking_down) = (Vec3::new(2.0, -3e38, 1.0), Vec3::new(0.0, -50.0, 1.0));
        Cone::new(eye, looking_down, degrees.to_radians(), range)
            .unwrap()
            .flatten(Vec3::Y * 7.0)
            .unwrap()
    };
    for height in [0.0, 1e6, -3e38, 3e38] {
        let (target, overhead) = (Vec3::new(5.0, height, 5.0), Vec3::new(2.0, height, 0.9995));
        assert!(flat(37.0, 5.0).contains(target) && flat(1.0, 5.0).contains(overhead));
        assert!(!flat(36.0, 5.0).contains(target) && !flat(37.0, 4.99).contains(target));
    }
    assert!(flat(46.0, f32::INFINITY).contains(Vec3::splat(3e38)));
    assert!(!flat(44.0, f32::INFINITY).contains(Vec3::splat(3e38)));
    assert!(flat(180.0, 9.0).contains(Vec3::new(2.0, 0.0, -5.0)));
    assert!(!flat(0.0, 9.0).contains(Vec3::new(2.0, 0.0, -5.0)));
}

#[test]
fn a_flat_cone_needs_a_ground_and_a_heading() {
    let cone = along_z(30.0, 9.0);
    assert_eq!(cone.flatten(Vec3::ZERO), Err(ConeError::Up(Vec3::ZERO)));
    assert_eq!(cone.flatten(-Vec3::Z), Err(ConeError::NoHeading(Vec3::Z)));
}

fn half_angles() -> impl Strategy<Value = f32> {
    prop_oneof![0.0..PI, 0.0..1e-3_f32, PI - 1e-3..=PI]
}

proptest! {
    #![proptest_config(cases(20_000))]

    #[test]
    fn spheres_touch_where_f64_says(
        (apex, axis, offset) in (vec3(1e4), vec3(5.0), vec3(30.0)),
        half_angle in half_angles(),
        range in 0.1..60.0_f32,
        short_by in prop_oneof![Just(0.0), -1e-6..1e-5_f64, -1.0..1.0_f64],
    ) {
        let center = apex + offset;
        let (offset, unit) = (precise(center) - precise(apex), precise(axis).normalize());
        let (distance, reach) = (offset.length(), f64::from(range));
        let past_side = (offset.cross(unit).length().atan2(offset.dot(unit)) - f64::from(half_angle)).max(0.0);
        let (sin, cos) = past_side.sin_cos();
        let to_cone = (distance * sin).hypot(distance * cos - (distance * cos).clamp(0.0, reach));
        let radius = (to_cone - short_by * distance).max(0.0) as f32;

        let found = Cone::new(apex, axis, half_angle, range).unwrap().overlaps_sphere(Sphere::new(center, radius));
        let radius = f64::from(radius);
        if to_cone <= radius {
            prop_assert!(found);
        } else if to_cone - radius > 6e-6 * (distance + radius) && distance - radius > 0.0011 {
            prop_assert!(!found);
        }
    }

    #[test]
    fn a_flat_cones_edge_is_where_f64_puts_it(
        (axis, tilted) in (vec3(5.0), prop::option::of(vec3(5.0))),
        half_angle in half_angles(),
        past_side in -8e-6..8e-6_f64,
        past_range in prop_oneof![-0.9..0.0_f64, -5e-6..5e-6_f64],
        height in -50.0..50.0_f64,
    ) {
        let up = tilted.unwrap_or(Vec3::Z);
        let cone = Cone::new(Vec3::ZERO, axis, half_angle, 50.0).unwrap().flatten(up).unwrap();
        let (up, axis) = (precise(up).normalize(), precise(axis).normalize());
        let heading = axis.reject_from(up).normalize();
        let angle = (f64::from(half_angle) + past_side).copysign(height);
        let point = rounded(DQuat::from_axis_angle(up, angle) * heading * 50.0 * (1.0 + past_range) + up * height);

        let ground = precise(point).reject_from(up);
        let past_side = ground.cross(heading).length().atan2(ground.dot(heading)) - f64::from(half_angle);
        let past_range = ground.length() / 50.0 - 1.0;
        let steepness = 1.0 / axis.cross(up).length();
        let blur = tilted.map_or(0.0, |_| 1e-6 * height.abs() / ground.length() + 2e-7 * steepness);
        if past_side <= -blur && past_range <= -blur {
            prop_assert!(cone.contains(point));
        } else if past_side > 4e-6 + blur || past_range > 3e-6 + blur {
            prop_assert!(!cone.contains(point));
        }
    }
}
