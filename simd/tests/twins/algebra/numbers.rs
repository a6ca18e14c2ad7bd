use std::f32::consts::{PI, TAU};

use swathe_scalar::math::Ease;

use crate::algebra::elementary::near;
use crate::support::Random;

/// The ends of a range, which may be empty or too wide for an `f32`.
fn range(r: &mut Random) -> (f32, f32) {
    let start = near(r, &[1.0, 3e38], 10.0);
    (start, if r.rarely(6) { start } else { near(r, &[1.0, 3e38], 10.0) })
}

#[test]
fn interpolation_matches() {
    let inputs = |r: &mut Random| (range(r), near(r, &[0.0, 1.0], 2.0));
    twins!(inputs, |ends: (f32, f32), t: f32| -> (f32, f32, f32, f32) {
        let (a, b) = ends;
        (
            math::lerp(a, b, t),
            math::lerp_clamped(a, b, t),
            math::lerp_smooth(a, b, t),
            math::move_towards(a, b, t),
        )
    });
}

#[test]
fn remapping_matches() {
    let inputs = |r: &mut Random| (near(r, &[1.0, 3e38], 10.0), range(r), range(r));
    twins!(inputs, |x: f32, from: (f32, f32), to: (f32, f32)| -> (f32, f32, f32, f32, f32) {
        let ((a, b), (c, d)) = (from, to);
        (
            math::inverse_lerp(a, b, x),
            math::inverse_lerp_clamped(a, b, x),
            math::remap(x, a, b, c, d),
            math::remap_clamped(x, a, b, c, d),
            math::smoothstep(x, a, b),
        )
    });
}

#[test]
fn wrapping_matches() {
    let inputs = |r: &mut Random| {
        let length = r.around(0.1, 10.0);
        (near(r, &[0.0, 0.5, 1.0, 2.0, 1024.0, 2048.0].map(|count| count * length), 100.0), length)
    };
    twins!(inputs, |x: f32, length: f32| -> (f32, f32) {
        (math::repeat(x, length), math::ping_pong(x, length))
    });
}

#[test]
fn angles_match() {
    let angle = |r: &mut Random| near(r, &[0.0, PI, TAU, 3.0 * PI, 1024.0 * TAU], 10.0);
    twins!(|r| (angle(r), angle(r), r.around(-0.5, 2.0)), |a: f32,
                                                           b: f32,
                                                           t: f32|
     -> (f32, f32, f32, f32) {
        (
            math::wrap_angle(a),
            math::delta_angle(a, b),
            math::lerp_angle(a, b, t),
            math::lerp_angle_clamped(a, b, t),
        )
    });
    let inputs = |r: &mut Random| (angle(r), angle(r), r.around(-0.5, 4.0), r.around(0.0, 0.5));
    twins!(inputs, |a: f32, b: f32, rate: f32, dt: f32| -> (f32, f32, f32) {
        (
            math::move_towards_angle(a, b, rate),
            math::damp_angle(a, b, rate, dt),
            math::damp_angle_half_life(a, b, rate, dt),
        )
    });
}

#[test]
fn easing_matches() {
    for &ease in Ease::ALL {
        let inputs =
            |r: &mut Random| (near(r, &[0.0, 0.5, 1.0], 0.6) + r.between(0.0, 2.0).floor() * 0.5,);
        twins!(inputs, with ease: Ease, |t: f32| -> f32 { ease.apply(t) } lanes { math::ease(ease, t) });
    }
}
