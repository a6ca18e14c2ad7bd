use proptest::prelude::*;
use swathe_scalar::Vec3;
use swathe_scalar::math::{damp, damp_half_life};

use crate::support::{assert_near, cases};

#[test]
fn the_frame_rate_does_not_matter() {
    for rate in [30, 60, 144] {
        let end = (0..rate / 2).fold(0.0, |at, _| damp(at, 10.0, 5.0, 1.0 / rate as f32));
        assert_near([end], [9.17915], 1e-4);
    }
    for rate in [20, 60, 240] {
        let end =
            (0..rate / 4).fold(0.0, |at, _| damp_half_life(at, 100.0, 0.25, 1.0 / rate as f32));
        assert_near([end], [50.0], 1e-4);
    }
}

#[test]
fn a_long_frame_does_not_overshoot() {
    assert_near([damp(0.0, 10.0, 30.0, 0.1)], [9.502129], 2e-6);
    assert_eq!(damp(1e9, 0.1, 30.0, 100.0), 0.1);
    assert_eq!(damp(1e9, 0.1, f32::INFINITY, 0.1), 0.1);
    assert_eq!(damp_half_life(1e9, 0.1, 0.0, 0.1), 0.1);
}

#[test]
fn a_decay_ends_at_zero_without_touching_a_subnormal() {
    let mut value = 1.0_f32;
    for _ in 0..10_000 {
        value = damp(value, 0.0, 5.0, 1.0 / 60.0);
        assert!(!value.is_subnormal());
    }
    assert_eq!(value, 0.0);
}

#[test]
fn a_senseless_step_changes_nothing() {
    for bad in [0.0, -0.0, -1.0, f32::NEG_INFINITY, f32::NAN] {
        assert_eq!(damp(1.0, 2.0, bad, 0.1), 1.0);
        assert_eq!(damp(1.0, 2.0, 5.0, bad), 1.0);
        assert_eq!(damp(1.0, 2.0, bad, bad), 1.0);
        assert_eq!(Vec3::ONE.damp_half_life(Vec3::ZERO, 0.5, bad), Vec3::ONE);
    }
    for bad in [-1.0, f32::INFINITY, f32::NAN] {
        assert_eq!(damp_half_life(1.0, 2.0, bad, 0.1), 1.0);
    }
}

proptest! {
    #![proptest_config(cases(20_000))]

    #[test]
    fn a_step_is_within_its_bound(
        current in -1e3..1e3_f32,
        target in -1e3..1e3_f32,
        rate in (-4.0..4.0_f32).prop_map(|exponent| 10_f32.powf(exponent)),
        dt in 1e-4..0.5_f32,
    ) {
        let gap = f64::from(target) - f64::from(current);
        let (wide_rate, wide_dt) = (f64::from(rate), f64::from(dt));
        for (actual, left) in [
            (damp(current, target, rate, dt), (-wide_rate * wide_dt).exp()),
            (damp_half_life(current, target, rate, dt), (-wide_dt / wide_rate).exp2()),
        ] {
            let exact = f64::from(target) - gap * left;
            assert_near([actual], [exact], 3e-7 * gap.abs() + 6e-8 * exact.abs());
        }
    }
}
