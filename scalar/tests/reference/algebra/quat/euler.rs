use std::f32::consts::{FRAC_PI_2, PI};

use glam::DQuat;
use proptest::prelude::*;
use swathe_scalar::{EulerRot, Quat};

use super::{precise_quat, precise_turn, rounded};
use crate::algebra::vector::{assert_within, nudge};
use crate::support::{assert_near, cases};

const ORDERS: [(EulerRot, glam::EulerRot); 6] = [
    (EulerRot::XYZ, glam::EulerRot::XYZ),
    (EulerRot::XZY, glam::EulerRot::XZY),
    (EulerRot::YXZ, glam::EulerRot::YXZ),
    (EulerRot::YZX, glam::EulerRot::YZX),
    (EulerRot::ZXY, glam::EulerRot::ZXY),
    (EulerRot::ZYX, glam::EulerRot::ZYX),
];

#[test]
fn unitys_order_is_yxz() {
    let (x, y, z) = (0.3, -1.1, 2.0);
    let product = Quat::from_rotation_y(y) * Quat::from_rotation_x(x) * Quat::from_rotation_z(z);
    assert!(Quat::from_euler(EulerRot::YXZ, y, x, z).abs_diff_eq(product, 2e-7));
}

#[test]
fn a_pole_puts_the_whole_turn_in_the_first_angle() {
    let [yaw, pitch, roll] = [50.0, 90.0, 20.0].map(f32::to_radians);
    let (a, b, c) = Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll).to_euler(EulerRot::YXZ);
    assert_near([a, b, c].map(f32::to_degrees), [30.0, 90.0, 0.0], 1e-4);
    let expected = [0.683_012_7, 0.183_012_7, -0.183_012_7, 0.683_012_7];
    assert_near(Quat::from_euler(EulerRot::YXZ, a, b, c), expected, 3e-7);
}

#[test]
fn no_rotation_has_no_angles() {
    for (order, _) in ORDERS {
        for w in [1.0, -1.0, 0.0] {
            assert_eq!(Quat::from_xyzw(0.0, 0.0, 0.0, w).to_euler(order), (0.0, 0.0, 0.0));
        }
    }
}

proptest! {
    #![proptest_config(cases(1000))]

    #[test]
    fn angles_go_both_ways(a in -3.1..3.1_f32, b in -1.4..1.4_f32, c in -3.1..3.1_f32) {
        for (order, glam_order) in ORDERS {
            let exact = DQuat::from_euler(glam_order, a.into(), b.into(), c.into());
            assert_near(Quat::from_euler(order, a, b, c), exact.to_array(), 3e-7);
            assert_near(rounded(-exact).to_euler(order), [a, b, c].map(f64::from), 2e-6);
        }
    }

    #[test]
    fn the_rotation_comes_back_near_a_pole(
        a in -PI..PI,
        gap in nudge(),
        c in -PI..PI,
        sign in prop_oneof![Just(1.0), Just(-1.0_f32)],
    ) {
        for (order, glam_order) in ORDERS {
            let rotation = Quat::from_euler(order, a, (FRAC_PI_2 - gap) * sign, c);
            let (a, b, c) = rotation.to_euler(order);
            assert!(a.abs() <= PI && b.abs() <= FRAC_PI_2 && c.abs() <= PI);
            assert!(FRAC_PI_2 - gap < FRAC_PI_2 || c == 0.0);
            let back = DQuat::from_euler(glam_order, a.into(), b.into(), c.into());
            assert_within(precise_turn(back, precise_quat(rotation)), 2e-6);
        }
    }
}
