use std::f32::consts::{PI, TAU};

use proptest::prelude::*;
use swathe_scalar::math::*;

use crate::support::{assert_near, cases};

fn radians(degrees: i16) -> f32 {
    f32::from(degrees).to_radians()
}

#[track_caller]
fn assert_degrees(angle: f32, expected: f64) {
    assert_near([angle], [expected.to_radians()], 1e-6);
}

#[test]
fn angles_take_the_shorter_way() {
    let (from, to) = (radians(350), radians(10));
    assert_degrees(delta_angle(to, from), -20.0);
    assert_degrees(delta_angle(0.0, radians(190)), -170.0);
    assert_degrees(lerp_angle(from, to, 0.5), 360.0);
    assert_degrees(lerp_angle(from, to, 2.0), 390.0);
    assert_degrees(lerp_angle_clamped(from, to, 2.0), 370.0);
    assert_degrees(move_towards_angle(from, to, radians(15)), 365.0);
    assert_degrees(damp_angle(from, to, 5.0, 0.5), 368.3583);
    assert_degrees(damp_angle_half_life(from, to, 0.25, 0.25), 360.0);
    assert_degrees(smooth_damp_angle(from, to, &mut 0.0, 0.5, f32::INFINITY, 1.0), 368.168436);
}

#[test]
fn half_a_turn_is_positive_and_a_whole_one_is_nothing() {
    assert_eq!([PI, -PI, TAU, -4.0 * TAU, 1e-30].map(wrap_angle), [PI, PI, 0.0, 0.0, 1e-30]);
}

#[test]
fn a_turn_ends_on_the_target_itself() {
    assert_eq!(move_towards_angle(radians(350), radians(10), radians(21)), radians(10));
    for bad in [0.0, -1.0, f32::NAN] {
        assert_eq!(move_towards_angle(TAU, 0.0, bad), TAU);
        assert_eq!(damp_angle(6.0, 1.0, 5.0, bad), 6.0);
    }
}

#[test]
fn a_spring_settles_across_the_seam() {
    let (mut angle, mut spin) = (radians(350), 0.0);
    for _ in 0..600 {
        angle = smooth_damp_angle(angle, radians(10), &mut spin, 0.3, 1.0, 1.0 / 60.0);
    }
    assert_eq!((angle, spin), (radians(10) + TAU, 0.0));
}

proptest! {
    #![proptest_config(cases(10_000))]

    #[test]
    fn wrapping_takes_away_exact_turns(
        angle in prop_oneof![
            -20.0..20.0_f32,
            -1e38..1e38_f32,
            (-3000..3000).prop_map(|halves| halves as f32 * PI),
        ],
    ) {
        let (rest, turn) = (f64::from(angle).rem_euclid(TAU.into()), f64::from(TAU));
        let exact = if rest > turn / 2.0 { rest - turn } else { rest };
        prop_assert_eq!(f64::from(wrap_angle(angle)), exact);
    }
}
