use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

use proptest::prelude::*;
use swathe_scalar::math::*;

use crate::support::{assert_near, cases};

const INFINITY: f32 = f32::INFINITY;

/// Returns the error in units of the spacing of `f32`s at the exact value.
fn ulps(actual: f32, exact: f64) -> f64 {
    if !(exact as f32).is_finite() {
        return if same(actual, exact as f32) { 0.0 } else { f64::INFINITY };
    }
    let binade = f64::from_bits(exact.to_bits() & f64::INFINITY.to_bits());
    let spacing = binade.max(f32::MIN_POSITIVE.into()) * f64::from(f32::EPSILON);
    (f64::from(actual) - exact).abs() / spacing
}

fn same(a: f32, b: f32) -> bool {
    a.to_bits() == b.to_bits() || (a.is_nan() && b.is_nan())
}

/// A stride through every bit pattern, a finer one through everyday sizes, and the `edges` with
/// their neighbours, all in both signs.
fn sweep(edges: &[f32]) -> impl Iterator<Item = f32> {
    let everyday = (0.03_f32.to_bits()..200_f32.to_bits()).step_by(2003);
    let strided = (0..1 << 31).step_by(100_003).chain(everyday).map(f32::from_bits);
    let edges = edges.iter().chain(&[0.0, f32::MIN_POSITIVE, 0.5, 1.0, f32::MAX]);
    strided.chain(edges.flat_map(|x| [x.next_down(), *x, x.next_up()])).flat_map(|x| [x, -x])
}

#[track_caller]
fn assert_within(bound: f64, ours: fn(f32) -> f32, exact: fn(f64) -> f64, edges: &[f32]) {
    for x in sweep(edges) {
        let error = ulps(ours(x), exact(x.into()));
        assert!(error <= bound, "{error} ULP at {x:e}");
    }
}

#[test]
fn trigonometry_is_within_its_bounds() {
    // The floats nearest an axis lose the most bits to cancellation.
    let axes = (1..5000).map(|count| (f64::from(count) * std::f64::consts::FRAC_PI_2) as f32);
    let edges: Vec<_> = axes.chain([FRAC_PI_4, 6400.0, 7.729_179e28]).collect();
    assert_within(1.1, sin, f64::sin, &edges);
    assert_within(1.1, cos, f64::cos, &edges);
    assert_within(1.8, tan, f64::tan, &edges);
    assert!(!sweep(&edges).map(sin_cos).any(|(sin, cos)| sin.abs() > 1.0 || cos.abs() > 1.0));
}

#[test]
fn large_angles_keep_their_phase() {
    assert_near(sin_cos(1e4), [-0.3056144, -0.9521554], 1e-7);
    assert_near(sin_cos(1e6), [-0.3499935, 0.9367521], 1e-7);
}

#[test]
fn odd_functions_keep_the_sign_of_zero() {
    for function in [sin, tan, asin, atan] {
        assert!(same(function(0.0), 0.0) && same(function(-0.0), -0.0));
    }
}

#[test]
fn inverse_trigonometry_is_within_its_bounds() {
    assert_within(1.2, asin, |x| x.clamp(-1.0, 1.0).asin(), &[]);
    assert_within(1.2, acos, |x| x.clamp(-1.0, 1.0).acos(), &[]);
    assert_within(1.5, atan, f64::atan, &[]);
}

#[test]
fn a_cosine_just_out_of_range_is_an_end() {
    for one in [1.0, 1.000_000_1, 7.0, INFINITY] {
        assert_eq!([acos(one), acos(-one)], [0.0, PI]);
        assert_eq!([asin(one), asin(-one)], [FRAC_PI_2, -FRAC_PI_2]);
    }
    assert_eq!(acos(0.0), FRAC_PI_2);
}

#[test]
fn atan2_is_right_on_the_axes_and_zero_at_the_origin() {
    let values = [0.0, 1e-45, 1.0, f32::MAX, INFINITY, f32::NAN];
    let values = values.iter().flat_map(|&x| [x, -x]);
    for (y, x) in values.clone().flat_map(|y| values.clone().map(move |x| (y, x))) {
        let expected = if x == 0.0 && y == 0.0 { y } else { f64::from(y).atan2(x.into()) as f32 };
        assert!(same(atan2(y, x), expected), "atan2({y:e}, {x:e}) is {:e}", atan2(y, x));
    }
}

#[test]
fn exponentials_are_within_their_bounds() {
    let edges = [87.0, 87.336_55, 88.722_84, 103.972_08, 126.0, 128.0, 150.0, 160.0];
    assert_within(1.4, exp, f64::exp, &edges);
    assert_within(1.1, exp2, f64::exp2, &edges);
    assert_eq!([exp(0.0), exp(-104.0), exp2(-150.0)], [1.0, 0.0, 0.0]);
}

#[test]
fn logarithms_are_within_their_bounds() {
    let edges = [0.5_f32.sqrt(), 2_f32.sqrt()];
    assert_within(1.0, ln, f64::ln, &edges);
    assert_within(1.6, log2, f64::log2, &edges);
    assert_within(0.51, log10, f64::log10, &edges);
}

#[test]
fn whole_powers_are_exact() {
    for exponent in -149..128 {
        let power = 2_f64.powi(exponent) as f32;
        let exponent = exponent as f32;
        assert_eq!([exp2(exponent), powf(2.0, exponent), log2(power)], [power, power, exponent]);
    }
    for exponent in 0..=10 {
        let (power, exponent) = (10_u64.pow(exponent) as f32, exponent as f32);
        assert_eq!([powf(10.0, exponent), log10(power)], [power, exponent]);
    }
}

#[test]
fn powers_have_the_standard_special_cases() {
    let values = [0.0, 1e-45, 0.5, 1.0, 2.0, 3.0, 16_777_215.0, f32::MAX, INFINITY, f32::NAN];
    let values = values.iter().flat_map(|&x| [x, -x]);
    for (x, y) in values.clone().flat_map(|x| values.clone().map(move |y| (x, y))) {
        let (actual, exact) = (powf(x, y), f64::from(x).powf(y.into()));
        assert!(ulps(actual, exact) <= 0.51, "{x:e} ^ {y:e} is {actual:e}");
        assert!(exact.is_nan() || actual.is_sign_negative() == exact.is_sign_negative());
    }
}

#[test]
fn rounding_has_the_bits_of_the_standard_library() {
    for x in sweep(&[1.5, 2.5, 4_194_304.5, 8_388_608.0, 8_388_611.0, 3e9]) {
        let ours = [floor(x), ceil(x), trunc(x), round(x), round_ties_even(x)];
        let exact = [x.floor(), x.ceil(), x.trunc(), x.round(), x.round_ties_even()];
        assert!(ours.iter().zip(exact).all(|(&a, b)| same(a, b)), "{x:e} gives {ours:?}");
    }
}

proptest! {
    #![proptest_config(cases(20_000))]

    #[test]
    fn atan2_is_within_its_bound(y in -9.0..9.0_f32, x in -9.0..9.0_f32, scale in -140..124) {
        let [y, x] = [y, x].map(|side| (f64::from(side) * 2_f64.powi(scale)) as f32);
        prop_assume!(x != 0.0 || y != 0.0);
        prop_assert!(ulps(atan2(y, x), f64::from(y).atan2(x.into())) <= 1.8);
    }

    #[test]
    fn a_power_is_within_its_bound(
        base in prop_oneof![0.01..3.0_f32, 0.9999..1.0001_f32, 1e-38..1e38_f32],
        doublings in -155.0..130.0_f32,
    ) {
        let exponent = doublings / base.log2();
        prop_assert!(ulps(powf(base, exponent), f64::from(base).powf(exponent.into())) <= 0.51);
    }
}
