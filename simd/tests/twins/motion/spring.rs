use bytemuck::Pod;
use swathe_scalar::{Vec2, Vec3, Vec4};
use swathe_simd::shared::{components, components_mut};

use crate::support::Random;

/// A position, a target and a velocity: moving, all but there, or at rest.
fn state<T: Pod>(r: &mut Random) -> (T, T, T) {
    let (current, mut target, mut velocity) = (r.any(), r.any(), r.any());
    if r.rarely(3) {
        let slowness = [0.0, 1e-16, 1e-7, 1.0][r.bits() as usize % 4];
        for (to, from) in
            components_mut::<f32, T>(&mut target).iter_mut().zip(components::<f32, T>(&current))
        {
            *to = from + r.between(-1.0, 1.0).round() * (from * 2e-7 + 1e-16);
        }
        components_mut::<f32, T>(&mut velocity).iter_mut().for_each(|speed| *speed *= slowness);
    }
    (current, target, velocity)
}

/// A smoothing time, a maximum speed and a time step.
fn step(r: &mut Random) -> (f32, f32, f32) {
    let max_speed = if r.bits() >> 31 == 0 { f32::INFINITY } else { r.around(0.0, 50.0) };
    (r.around(0.0, 1.0).powi(3), max_speed, r.around(0.0, 0.1))
}

#[test]
fn numbers_and_angles_match() {
    twins!(|r| (state(r), step(r)), |state: (f32, f32, f32),
                                     step: (f32, f32, f32)|
     -> (f32, f32, f32, f32) {
        let ((current, target, mut speed), (time, limit, dt)) = (state, step);
        let mut spin = speed;
        let number = math::smooth_damp(current, target, &mut speed, time, limit, dt);
        let angle = math::smooth_damp_angle(current, target, &mut spin, time, limit, dt);
        (number, speed, angle, spin)
    });
}

#[test]
fn vectors_match() {
    macro_rules! check {
        ($vector:ty) => {
            twins!(|r| (state(r), step(r)), |state: ($vector, $vector, $vector),
                                             step: (f32, f32, f32)|
             -> ($vector, $vector) {
                let ((current, target, mut velocity), (time, limit, dt)) = (state, step);
                (current.smooth_damp(target, &mut velocity, time, limit, dt), velocity)
            })
        };
    }
    check!(Vec2);
    check!(Vec3);
    check!(Vec4);
}
