use proptest::prelude::*;
use swathe_scalar::math::*;

use crate::support::{assert_near, cases};

const NAN: f32 = f32::NAN;

#[test]
fn clamping_never_panics() {
    assert_eq!([-5.0, 1.5, 5.0].map(|x| clamp(x, 1.0, 2.0)), [1.0, 1.5, 2.0]);
    assert_eq!([-5.0, 1.5, 5.0].map(|x| clamp(x, 2.0, 1.0)), [1.0; 3]);
    assert_eq!([clamp(-5.0, NAN, 2.0), clamp(5.0, 1.0, NAN)], [-5.0, 5.0]);
    assert!(saturate(NAN).is_nan());
}

#[test]
fn zero_counts_as_positive() {
    assert_eq!([-1e-45, -0.0, 0.0, 7.0].map(sign), [-1.0, 1.0, 1.0, 1.0]);
    assert!(sign(NAN).is_nan());
}

#[test]
fn approximate_equality_is_relative() {
    for scale in [1.0, -1e-30, 1e30] {
        assert!(approximately(1.000_000_1 * scale, scale));
        assert!(!approximately(1.000_01 * scale, scale));
    }
    assert!(approximately(1e-40, 0.0) && !approximately(1e-20, 0.0));
    assert!(approximately(f32::INFINITY, f32::INFINITY));
    assert!(!approximately(f32::INFINITY, f32::MAX) && !approximately(NAN, NAN));
    assert!(abs_diff_eq(1.0, 1.5, 0.5) && !abs_diff_eq(1.0, 1.5, 0.4));
}

#[test]
fn only_the_clamped_forms_clamp() {
    assert_eq!([lerp(2.0, 4.0, 1.5), lerp_clamped(2.0, 4.0, 1.5)], [5.0, 4.0]);
    assert_eq!([inverse_lerp(2.0, 4.0, 1.0), inverse_lerp_clamped(2.0, 4.0, 1.0)], [-0.5, 0.0]);
    assert_near([remap(45.0, 0.0, 30.0, 0.8, 2.0)], [2.6], 1e-6);
    assert_near([15.0, 45.0].map(|x| remap_clamped(x, 0.0, 30.0, 0.8, 2.0)), [1.4, 2.0], 1e-7);
    assert_eq!(remap_clamped(12.5, 20.0, 5.0, 0.0, 1.0), 0.5);
}

#[test]
fn empty_and_enormous_ranges_have_answers() {
    assert_eq!([2.0, 3.0, 4.0].map(|x| inverse_lerp(3.0, 3.0, x)), [0.0; 3]);
    assert_eq!(remap(9.0, 3.0, 3.0, 5.0, 6.0), 5.0);
    assert_eq!(
        [f32::MIN, 0.0, f32::MAX].map(|x| inverse_lerp(f32::MIN, f32::MAX, x)),
        [0.0, 0.5, 1.0]
    );
    assert_eq!(inverse_lerp(f32::MIN, 0.0, f32::MAX), 2.0);
    assert_eq!(inverse_lerp(0.0, 3e-45, 1e-45), 0.5);
    assert_eq!(lerp(f32::MIN, f32::MAX, 0.5), 0.0);
}

#[test]
fn smooth_steps() {
    assert_eq!([-1.0, 0.25, 2.0].map(|t| lerp_smooth(0.0, 100.0, t)), [0.0, 15.625, 100.0]);
    assert_eq!([-1.0, 25.0, 200.0].map(|x| smoothstep(x, 0.0, 100.0)), [0.0, 0.156_25, 1.0]);
    assert_eq!(smoothstep(75.0, 100.0, 0.0), 0.156_25);
    assert_eq!([2.0, 3.0, 4.0].map(|x| smoothstep(x, 3.0, 3.0)), [0.0, 1.0, 1.0]);
}

#[test]
fn moving_stops_on_the_target() {
    assert_eq!([0.0, 8.0, 20.0].map(|from| move_towards(from, 10.0, 3.0)), [3.0, 10.0, 17.0]);
    assert_eq!(move_towards(1e9, 0.1, f32::INFINITY), 0.1);
    assert_eq!(move_towards(f32::MIN, f32::MAX, f32::MAX), 0.0);
    for bad in [0.0, -1.0, NAN] {
        assert_eq!(move_towards(1.0, 2.0, bad), 1.0);
    }
}

#[test]
fn wrapping() {
    assert_eq!([-30.0, 370.0, 360.0].map(|x| repeat(x, 360.0)), [330.0, 10.0, 0.0]);
    assert_eq!(repeat(-1e-6, 360.0), 360_f32.next_down());
    assert!(repeat(-720.0, 360.0).is_sign_positive() && repeat(-0.0, 1.0).is_sign_positive());
    assert_eq!([5.0, 2.0, 3.5, -0.5].map(|x| ping_pong(x, 2.0)), [1.0, 2.0, 0.5, 0.5]);
    for empty in [0.0, -0.0, -2.0] {
        assert_eq!([repeat(5.0, empty), ping_pong(5.0, empty)], [0.0; 2]);
    }
}

/// Finite numbers of every size, with everyday ones well represented.
fn finite() -> impl Strategy<Value = f32> {
    use proptest::num::f32::{NEGATIVE, NORMAL, POSITIVE, SUBNORMAL, ZERO};
    prop_oneof![-10.0..10.0_f32, -1e4..1e4_f32, POSITIVE | NEGATIVE | NORMAL | SUBNORMAL | ZERO]
}

proptest! {
    #![proptest_config(cases(10_000))]

    #[test]
    fn lerp_has_exact_ends(a in finite(), b in finite(), t in 0.0..1.0_f32) {
        prop_assert_eq!([lerp(a, b, 0.0), lerp(a, b, 1.0), lerp_clamped(a, a, t)], [a, b, a]);
        let exact = f64::from(a) + (f64::from(b) - f64::from(a)) * f64::from(t);
        assert_near([lerp(a, b, t)], [exact], 2e-7 * f64::from(a.abs().max(b.abs())) + 2e-45);
    }

    #[test]
    fn remapping_is_within_its_bound(
        [a, b] in prop::array::uniform2(finite()),
        [c, d] in prop::array::uniform2(-1e3..1e3_f32),
        t in 0.0..1.0_f32,
    ) {
        prop_assume!(a != b);
        prop_assert_eq!([a, b].map(|end| remap(end, a, b, c, d)), [c, d]);

        let x = lerp_clamped(a, b, t);
        let along = (f64::from(x) - f64::from(a)) / (f64::from(b) - f64::from(a));
        assert_near([inverse_lerp(a, b, x)], [along], 2e-7 * along);
        assert_near([smoothstep(x, a, b)], [along * along * (3.0 - 2.0 * along)], 4e-7);
        let exact = f64::from(c) + (f64::from(d) - f64::from(c)) * along;
        assert_near([remap(x, a, b, c, d)], [exact], 6e-7 * f64::from(c.abs().max(d.abs())));
    }

    #[test]
    fn wrapping_is_exact(
        length in finite().prop_map(f32::abs),
        anywhere in finite(),
        halves in -4200..4200,
    ) {
        let seam = clamp(halves as f32 * 0.5 * length, -3e38, 3e38);
        for x in [anywhere, seam.next_down(), seam, seam.next_up()].into_iter().filter(|_| length > 0.0) {
            let (wide_x, wide_length) = (f64::from(x), f64::from(length));
            let wrapped = wide_x.rem_euclid(wide_length) as f32;
            prop_assert_eq!(repeat(x, length), wrapped.min(length.next_down()));
            let phase = wide_x.abs() % (2.0 * wide_length);
            prop_assert_eq!(f64::from(ping_pong(x, length)), phase.min(2.0 * wide_length - phase));
        }
    }
}
