use std::f32::consts::FRAC_PI_2;

use swathe_scalar::{EulerRot, Handedness, Quat, Vec3};
use swathe_simd::QuatxN;

use crate::algebra::vectors::{pair, pair_and_number};
use crate::support::Random;

/// A rotation, or now and then four floats that are not one.
fn rotation(random: &mut Random) -> Quat {
    let raw: Quat = random.any();
    if random.rarely(5) { raw } else { raw.normalize() }
}

/// Two rotations, now and then the same or nearly so, with either sign, and a fraction.
fn rotations(random: &mut Random) -> (Quat, Quat, f32) {
    let (first, other) = (rotation(random), rotation(random));
    let near = (first + other * random.around(0.0, 1e-4)).normalize();
    let second = match () {
        () if random.rarely(8) => first,
        () if random.rarely(8) => -first,
        () if random.rarely(8) => near,
        () => other,
    };
    (first, second, random.around(0.0, 1.0))
}

#[test]
fn algebra_matches() {
    twins!(rotations, |a: Quat, b: Quat, t: f32| -> (Quat, Quat, Quat, f32, f32) {
        (a * b, a.inverse(), -(a + b) * t - a / t, a.dot(b), (a * t).length())
    });
    twins!(rotations, |a: Quat, b: Quat, t: f32| -> (bool, bool, bool, bool) {
        (a.is_finite(), a.is_nan(), a.is_normalized(), a.abs_diff_eq(b, t))
    });
    twins!(|r: &mut Random| (r.any(), r.any()), |q: Quat, v: Vec3| -> (Quat, Option<Quat>, Vec3) {
        (q.normalize(), q.try_normalize(), q * v)
    });
}

#[test]
fn axes_match() {
    twins!(|r: &mut Random| (rotation(r),), |q: Quat| -> (Vec3, Vec3, Vec3) { q.to_axes().into() });
    let inputs = |r: &mut Random| {
        if r.bits() >> 31 == 0 { rotation(r).to_axes().into() } else { (r.any(), r.any(), r.any()) }
    };
    twins!(inputs, |x: Vec3, y: Vec3, z: Vec3| -> Quat { Quat::from_rotation_axes(x, y, z) } lanes {
        QuatxN::from_rotation_axes(x, y, z)
    });
}

#[test]
fn axes_and_angles_match() {
    twins!(|r: &mut Random| (r.any(), r.any()), |axis: Vec3, angle: f32| -> (Quat, Quat) {
        (Quat::from_axis_angle(axis, angle), Quat::from_scaled_axis(axis))
    } lanes {
        (QuatxN::from_axis_angle(axis, angle), QuatxN::from_scaled_axis(axis))
    });
    twins!(|r: &mut Random| (r.any(),), |a: f32| -> (Quat, Quat, Quat) {
        (Quat::from_rotation_x(a), Quat::from_rotation_y(a), Quat::from_rotation_z(a))
    } lanes {
        (QuatxN::from_rotation_x(a), QuatxN::from_rotation_y(a), QuatxN::from_rotation_z(a))
    });
    twins!(rotations, |a: Quat, b: Quat, t: f32| -> ((Vec3, f32), Vec3, f32) {
        ((a * t).to_axis_angle(), a.to_scaled_axis(), a.angle_between(b))
    });
}

#[test]
fn interpolation_matches() {
    twins!(rotations, |a: Quat, b: Quat, t: f32| -> (Quat, Quat, Quat, Quat) {
        (a.lerp(b, t), a.lerp_clamped(b, t), a.slerp(b, t), a.slerp_clamped(b, t))
    });
    twins!(rotations, |a: Quat, b: Quat, t: f32| -> (Quat, Quat) {
        (a.slerp(b, t * 8.0 - 4.0), a.rotate_towards(b, t * 3.0))
    });
    twins!(rotations, |a: Quat, b: Quat, rate: f32| -> (Quat, Quat) {
        (a.damp(b, rate, 0.7), a.damp_half_life(b, rate, 0.7))
    });
}

#[test]
fn euler_angles_match() {
    use EulerRot::{XYZ, XZY, YXZ, YZX, ZXY, ZYX};
    for order in [XYZ, XZY, YXZ, YZX, ZXY, ZYX] {
        let inputs = |r: &mut Random| {
            let pole = FRAC_PI_2.copysign(r.between(-1.0, 1.0)) + r.between(-1e-6, 1e-6);
            let middle = if r.rarely(3) { pole } else { r.any() };
            (r.any(), middle, r.any(), rotation(r))
        };
        twins!(inputs, with order: EulerRot, |a: f32, b: f32, c: f32, other: Quat|
            -> (Quat, (f32, f32, f32), (f32, f32, f32))
        {
            let q = Quat::from_euler(order, a, b, c);
            (q, q.to_euler(order), other.to_euler(order))
        } lanes {
            let q = QuatxN::from_euler(order, a, b, c);
            (q, q.to_euler(order), other.to_euler(order))
        });
    }
}

#[test]
fn aiming_matches() {
    twins!(pair, |from: Vec3, to: Vec3| -> Quat { Quat::from_rotation_arc(from, to) } lanes {
        QuatxN::from_rotation_arc(from, to)
    });
    for hand in [Handedness::Left, Handedness::Right] {
        twins!(pair, with hand: Handedness, |forward: Vec3, up: Vec3| -> (Quat, Option<Quat>) {
            (Quat::look_rotation(forward, up, hand), Quat::try_look_rotation(forward, up, hand))
        } lanes {
            (QuatxN::look_rotation(forward, up, hand), QuatxN::try_look_rotation(forward, up, hand))
        });
        twins!(pair_and_number, with hand: Handedness, |aim: Vec3, yaw: Vec3, pitch: f32| -> Quat {
            Quat::aim_within(aim, yaw.x..=yaw.y, -0.5..=pitch, hand)
        } lanes {
            QuatxN::aim_within(aim, yaw.x..=yaw.y, L::splat(-0.5)..=pitch, hand)
        });
    }
}
