use std::ops::Mul;

use bytemuck::Pod;
use swathe_scalar::{Handedness, Vec2, Vec3, Vec4};
use swathe_simd::{Vec2xN, Vec3xN};

use crate::support::Random;

/// Two vectors, now and then equal, parallel, opposite or nearly so.
pub fn pair<V: Pod + Mul<f32, Output = V>>(random: &mut Random) -> (V, V) {
    let first: V = random.any();
    let factors = [1.0, -1.0, 3.0, -3.0, 0.0, 1.000_000_2];
    let factor = factors[random.bits() as usize % factors.len()];
    (first, if random.rarely(4) { first * factor } else { random.any() })
}

/// A [`pair`], and a fraction, a distance or an angle.
pub fn pair_and_number<V: Pod + Mul<f32, Output = V>>(random: &mut Random) -> (V, V, f32) {
    let (first, second) = pair(random);
    (first, second, random.around(-0.5, 3.0))
}

macro_rules! in_any_dimension {
    ($module:ident, $vector:ty) => {
        mod $module {
            use super::*;

            type V = $vector;

            #[test]
            fn components_match() {
                twins!(pair_and_number, |a: V, b: V, t: f32| -> (V, V, V, V) {
                    (a.abs(), a.min(b), a.max(b), (a * t).clamp(a, b))
                });
                twins!(|r: &mut Random| (r.any(),), |a: V| -> (V, V, V) {
                    (a.floor(), a.ceil(), a.round())
                });
                twins!(pair, |a: V, b: V| -> (f32, f32, f32, f32) {
                    (a.min_element(), a.max_element(), a.element_sum(), a.dot(b))
                });
                twins!(pair_and_number, |a: V, b: V, t: f32| -> (bool, bool, bool, bool) {
                    (a.is_finite(), a.is_nan(), a.abs_diff_eq(b, t), a.normalize().is_normalized())
                });
            }

            #[test]
            fn lengths_match() {
                twins!(pair, |a: V, b: V| -> (f32, f32, f32) {
                    (a.length(), a.distance(b), a.distance_squared(b))
                });
                twins!(pair, |a: V, b: V| -> (V, Option<V>, V, V) {
                    (a.normalize(), a.try_normalize(), a.normalize_or(b), a.normalize_or_zero())
                });
                let inputs = |r: &mut Random| (r.any(), r.around(-1.0, 9.0), r.around(-1.0, 15.0));
                twins!(inputs, |a: V, min: f32, max: f32| -> (V, V, V) {
                    (a.clamp_length(min, max), a.clamp_length_min(min), a.clamp_length_max(max))
                });
            }

            #[test]
            fn motion_matches() {
                twins!(pair_and_number, |a: V, b: V, t: f32| -> (V, V, V) {
                    (a.lerp(b, t), a.lerp_clamped(b, t), a.move_towards(b, t * 5.0))
                });
                twins!(pair_and_number, |a: V, b: V, rate: f32| -> (V, V) {
                    (a.damp(b, rate, 0.1), a.damp_half_life(b, rate, 0.1))
                });
            }

            #[test]
            fn projections_match() {
                twins!(pair, |a: V, b: V| -> f32 { a.scalar_projection(b) });
                twins!(pair, |a: V, b: V| -> (V, V, V, V) {
                    (a.project_onto(b), a.reject_from(b), a.reject_from_normalized(b), a.reflect(b))
                });
            }
        }
    };
}

in_any_dimension!(vec2, Vec2);
in_any_dimension!(vec3, Vec3);
in_any_dimension!(vec4, Vec4);

#[test]
fn perpendiculars_match() {
    twins!(pair, |a: Vec2, b: Vec2| -> (Vec2, f32) { (a.perp(), a.perp_dot(b)) });
    twins!(pair, |a: Vec3, b: Vec3| -> (Vec3, Vec3) { (a.cross(b), a.any_orthonormal_vector()) });
}

#[test]
fn sides_match() {
    let inputs = |r: &mut Random| (r.any(), r.any(), r.any());
    twins!(inputs, |p: Vec2, o: Vec2, f: Vec2| -> (bool, bool, bool, bool) {
        (p.is_in_front_of(o, f), p.is_behind(o, f), p.is_left_of(o, f), p.is_right_of(o, f))
    });
    let inputs = |r: &mut Random| (r.any(), r.any(), r.any(), r.any());
    twins!(inputs, |p: Vec3, o: Vec3, f: Vec3, up: Vec3| -> (bool, bool, bool, bool) {
        let left = p.is_left_of(o, f, up, Handedness::Left);
        let right = p.is_right_of(o, f, up, Handedness::Right);
        (p.is_in_front_of(o, f), p.is_behind(o, f), left, right)
    });
}

#[test]
fn angles_match_in_2d() {
    twins!(pair_and_number, |a: Vec2, b: Vec2, t: f32| -> (f32, f32, f32, Vec2, Vec2) {
        (a.to_angle(), a.angle_to(b), a.angle_between(b), a.rotate(b), a.rotate_angle(t))
    });
    twins!(|r: &mut Random| (r.any(),), |angle: f32| -> Vec2 { Vec2::from_angle(angle) } lanes {
        Vec2xN::from_angle(angle)
    });
}

#[test]
fn angles_match_in_3d() {
    let inputs = |r: &mut Random| {
        let (a, b) = pair(r);
        (a, b, if r.rarely(8) { a } else { r.any() })
    };
    twins!(inputs, |a: Vec3, b: Vec3, axis: Vec3| -> (f32, f32, f32, Vec3) {
        let turned = a.rotate_axis(axis, b.x);
        (a.angle_between(b), a.signed_angle_between(b, axis), a.angle_to(b, axis), turned)
    });
}

#[test]
fn yaw_and_pitch_match() {
    for hand in [Handedness::Left, Handedness::Right] {
        twins!(|r: &mut Random| (r.any(),), with hand: Handedness, |v: Vec3| -> (Vec3, (f32, f32)) {
            (Vec3::from_yaw_pitch(v.x, v.y, hand), v.to_yaw_pitch(hand))
        } lanes {
            (Vec3xN::from_yaw_pitch(v.x, v.y, hand), v.to_yaw_pitch(hand))
        });
    }
}

#[test]
fn turning_matches() {
    twins!(pair_and_number, |a: Vec2, b: Vec2, t: f32| -> (Vec2, Vec2, Vec2) {
        (a.slerp(b, t), a.slerp_clamped(b, t), a.rotate_towards(b, t))
    });
    twins!(pair_and_number, |a: Vec3, b: Vec3, t: f32| -> (Vec3, Vec3, Vec3) {
        (a.slerp(b, t), a.slerp_clamped(b, t), a.rotate_towards(b, t))
    });
}
