use std::f64::consts::TAU;

use proptest::prelude::*;
use swathe_scalar::{Vec2, Vec3, math};

use crate::support::{assert_near, cases};

const DAY: f64 = 86_400.0;

#[test]
fn every_frame_is_as_smooth_after_a_month_as_at_the_start() {
    for days in [0.0, 1.0, 30.0] {
        for frame in 0..1000 {
            let time = days * DAY + f64::from(frame) / 144.0;
            let angle = (f64::from(0.7_f32) * time).fract() * TAU;
            let (sin, cos) = angle.sin_cos();
            assert_near(
                [math::bob(5.0, 2.0, 0.7, 1.0, time)],
                [5.0 + 2.0 * (angle + 1.0).sin()],
                5e-6,
            );
            assert_near(Vec2::X.bob(Vec2::Y, 0.7, 0.0, time), [1.0, sin], 3e-6);
            assert_near(Vec3::X.bob(Vec3::Z, -0.7, 0.0, time), [1.0, 0.0, -sin], 3e-6);
            assert_near(Vec2::ONE.orbit(Vec2::X, 0.7, time), [1.0 + cos, 1.0 + sin], 3e-6);
            let gull = Vec3::X.orbit(Vec3::new(0.0, 2.0, 1.0), Vec3::Y * 9.0, 0.7, time);
            assert_near(gull, [1.0 + sin, 2.0, cos], 3e-6);
        }
    }
}

#[test]
fn degenerate_cycles_stand_still() {
    assert_eq!([math::phase(0.0, 1e9), math::phase(3.0, 0.0), math::phase(1e9, 1e9)], [0.0; 3]);
    assert_eq!(Vec3::X.orbit(Vec3::Y, Vec3::ZERO, 1.0, 0.3), Vec3::X + Vec3::Y);
    assert!(math::phase(1.0, f64::INFINITY).is_nan() && math::phase(f32::NAN, 1.0).is_nan());
}

proptest! {
    #![proptest_config(cases(20_000))]

    #[test]
    fn phase_matches_f64(size in -4.0..3_f32, backwards: bool, turns in -1e7..1e7_f64, scale in 0..8) {
        let frequency = 10_f32.powf(size) * if backwards { -1.0 } else { 1.0 };
        let time = turns / 10_f64.powi(scale) / f64::from(frequency);
        let angle = f64::from(math::phase(frequency, time));
        let error = angle / TAU - (f64::from(frequency) * time).fract();
        prop_assert!((error - error.round()).abs() * TAU < 2e-6 && angle.abs() < TAU / 2.0 + 1e-7);
    }
}
