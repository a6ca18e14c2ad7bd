use std::f32::consts::FRAC_PI_2;

use crate::support::Random;

/// One of `edges` or a near neighbour, of either sign, or else a number in `-limit..limit`.
pub fn near(r: &mut Random, edges: &[f32], limit: f32) -> f32 {
    if !r.rarely(3) {
        return r.around(-limit, limit);
    }
    let edge = edges[r.bits() as usize % edges.len()];
    let sides = [edge.next_down(), edge, edge.next_up()];
    sides[r.bits() as usize % 3] * if r.bits() >> 31 == 0 { 1.0 } else { -1.0 }
}

#[test]
fn comparisons_match() {
    let inputs = |r: &mut Random| {
        let a: f32 = r.any();
        (a, if r.rarely(2) { a * (1.0 + r.between(-2e-6, 2e-6)) } else { r.any() }, r.any())
    };
    twins!(inputs, |a: f32, b: f32, c: f32| -> (f32, f32, f32, f32, bool, bool) {
        (
            math::clamp(a, b, c),
            math::saturate(a),
            math::sign(a),
            math::sqrt(a),
            math::approximately(a, b),
            math::abs_diff_eq(a, b, c),
        )
    });
}

#[test]
fn rounding_matches() {
    let inputs =
        |r: &mut Random| (near(r, &[0.5, 1.0, 1.5, 2.5, 4_194_304.5, 8_388_608.0], 100.0),);
    twins!(inputs, |x: f32| -> (f32, f32, f32, f32, f32) {
        (math::floor(x), math::ceil(x), math::trunc(x), math::round(x), math::round_ties_even(x))
    });
}

#[test]
fn trigonometry_matches() {
    let edges = [0.5, 1.0, 2.0, 3.0, 4000.0, 6400.0 / FRAC_PI_2, 1e6].map(|n| n * FRAC_PI_2);
    twins!(|r| (near(r, &edges, 100.0),), |x: f32| -> ((f32, f32), f32, f32, f32) {
        (math::sin_cos(x), math::sin(x), math::cos(x), math::tan(x))
    });
}

#[test]
fn inverse_trigonometry_matches() {
    let edges = [0.0, 0.5, 1.0, f32::INFINITY];
    twins!(|r| (near(r, &edges, 1.0), near(r, &edges, 1.0)), |y: f32,
                                                              x: f32|
     -> (f32, f32, f32, f32) {
        (math::asin(x), math::acos(x), math::atan(y / x), math::atan2(y, x))
    });
}

#[test]
fn exponentials_match() {
    let edges = [0.5, 87.0, 88.722_84, 95.0, 103.972_08, 126.0, 128.0, 140.3, 150.0, 160.0];
    twins!(|r| (near(r, &edges, 87.0),), |x: f32| -> (f32, f32) { (math::exp(x), math::exp2(x)) });
}

#[test]
fn logarithms_match() {
    let edges = [0.0, f32::MIN_POSITIVE, 0.5_f32.sqrt(), 1.0, f32::MAX];
    let inputs =
        |r: &mut Random| (if r.rarely(2) { near(r, &edges, 1.0) } else { r.between(0.0, 9.0) },);
    twins!(inputs, |x: f32| -> (f32, f32) { (math::ln(x), math::log2(x)) });
}
