use std::f32::consts::PI;

use glam::DQuat;
use proptest::prelude::*;
use swathe_scalar::{Cone, ConeError, Vec3};

use crate::support::{cases, precise, vec3};

pub fn along_z(degrees: f32, range: f32) -> Cone {
    Cone::new(Vec3::ZERO, Vec3::Z, degrees.to_radians(), range).unwrap()
}

#[test]
fn an_observer_sees_a_target_by_angle_and_range() {
    let (eye, target) = (Vec3::new(2.0, 0.0, 1.0), Vec3::new(5.0, 0.0, 5.0));
    let view = |degrees: f32, range| Cone::new(eye, Vec3::Z, degrees.to_radians(), range).unwrap();
    assert!(view(37.0, 5.0).contains(target));
    assert!(!view(36.0, 5.0).contains(target));
    assert!(!view(37.0, 4.99).contains(target));
    assert!(view(36.0, 5.0).contains(eye));
    assert!(view(36.0, 5.0).contains(eye - Vec3::Z * 0.0009));
    assert!(!view(36.0, 5.0).contains(eye - Vec3::Z * 0.0011));
}

#[test]
fn half_angles_run_from_nothing_to_everything() {
    assert!(along_z(0.0, 9.0).contains(Vec3::Z));
    assert!(!along_z(0.0, 9.0).contains(-Vec3::Z));
    assert!(along_z(0.01, 9.0).contains(Vec3::new(1.7e-4, 0.0, 1.0)));
    assert!(!along_z(0.01, 9.0).contains(Vec3::new(1.8e-4, 0.0, 1.0)));
    assert!(along_z(90.0, 9.0).contains(Vec3::X));
    assert!(along_z(120.0, 9.0).contains(Vec3::new(1.0, 0.0, -0.5)));
    assert!(!along_z(120.0, 9.0).contains(-Vec3::Z));
    assert!(!along_z(179.99, 9.0).contains(-Vec3::Z));
    assert!(along_z(180.0, 9.0).contains(-Vec3::Z));
}

#[test]
fn an_infinite_range_reaches_every_finite_point_and_no_other() {
    let cone = along_z(45.0, f32::INFINITY);
    assert!(cone.contains(Vec3::new(1e38, 0.0, 3e38)));
    assert!(!cone.contains(Vec3::new(3e38, 0.0, 1e38)));
    for bad in [f32::INFINITY, f32::NAN] {
        assert!(!cone.contains(Vec3::new(0.0, 0.0, bad)));
        assert!(!along_z(180.0, f32::INFINITY).contains(Vec3::new(bad, 0.0, 0.0)));
    }
    assert!(along_z(45.0, 1e30).contains(Vec3::Z * 0.9e30));
    assert!(!along_z(45.0, 1e30).contains(Vec3::Z * 1.1e30));
}

#[test]
fn the_axis_may_have_any_length() {
    for length in [1e-44, 1e-25, 1.0, 1e25, f32::MAX] {
        assert_eq!(Cone::new(Vec3::ZERO, Vec3::Y * length, 1.0, 1.0).unwrap().axis(), Vec3::Y);
    }
}

#[test]
fn nonsense_is_refused_by_name() {
    let (origin, far) = (Vec3::ZERO, Vec3::INFINITY);
    assert_eq!(Cone::new(far, Vec3::Z, 1.0, 1.0), Err(ConeError::Apex(far)));
    assert_eq!(Cone::new(origin, origin, 1.0, 1.0), Err(ConeError::Axis(origin)));
    assert_eq!(Cone::new(origin, far, 1.0, 1.0), Err(ConeError::Axis(far)));
    for bad in [-0.1, 3.2, f32::NAN] {
        assert!(matches!(Cone::new(origin, Vec3::Z, bad, 1.0), Err(ConeError::HalfAngle(_))));
    }
    for bad in [-0.1, f32::NAN] {
        assert!(matches!(Cone::new(origin, Vec3::Z, 1.0, bad), Err(ConeError::Range(_))));
    }
    assert!(ConeError::Axis(origin).to_string().contains("axis"));
}

proptest! {
    #![proptest_config(cases(20_000))]

    #[test]
    fn the_edge_is_where_f64_puts_it(
        axis in vec3(5.0),
        half_angle in prop_oneof![0.0..PI, 0.0..1e-3_f32, 0.24..0.26_f32, 2.88..2.9_f32, PI - 1e-3..PI],
        past_side in -8e-6..8e-6_f64,
        past_range in prop_oneof![-0.9..0.0_f64, -2e-6..2e-6_f64],
        roll in 0.0..6.3_f64,
    ) {
        let cone = Cone::new(Vec3::ZERO, axis, half_angle, 50.0).unwrap();
        let axis = precise(axis).normalize();
        let hinge = DQuat::from_axis_angle(axis, roll) * axis.any_orthonormal_vector();
        let direction = DQuat::from_axis_angle(hinge, f64::from(half_angle) + past_side) * axis;
        let point = Vec3::from_array((direction * 50.0 * (1.0 + past_range)).as_vec3().to_array());

        let exact = precise(point);
        let past_side = exact.cross(axis).length().atan2(exact.dot(axis)) - f64::from(half_angle);
        let past_range = exact.length() / 50.0 - 1.0;
        if past_side <= 0.0 && past_range <= 0.0 {
            prop_assert!(cone.contains(point));
        } else if past_side > 4e-6 || past_range > 1e-6 {
            prop_assert!(!cone.contains(point));
        }
    }
}
