use swathe::{SmoothDamp, Vec2, Vec3, math};

use super::parameter::{Draw, Parameter};
use crate::data::floats_mut;
use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(super) const PASSES: &[Pass] = &[
    Pass::new("smooth_damp/f32", |setup| smooth_damp(setup, math::smooth_damp, Parameter::shared), 0xbc44_1be9_b338_334d),
    Pass::new("smooth_damp/vec2", |setup| smooth_damp(setup, Vec2::smooth_damp, Parameter::shared), 0xc3e0_8fcc_03dd_f8de),
    Pass::new("smooth_damp/vec3", |setup| smooth_damp(setup, Vec3::smooth_damp, Parameter::shared), 0x6018_eed2_cda2_52ef),
    Pass::new("smooth_damp/f32/each", |setup| smooth_damp(setup, math::smooth_damp, Parameter::each), 0x6497_a929_f042_c822),
    Pass::new("smooth_damp/vec2/each", |setup| smooth_damp(setup, Vec2::smooth_damp, Parameter::each), 0xb353_a205_fa75_d71f),
    Pass::new("smooth_damp/vec3/each", |setup| smooth_damp(setup, Vec3::smooth_damp, Parameter::each), 0x112f_ab12_325e_21e3),
];

type Single<T> = fn(T, T, &mut T, f32, f32, f32) -> T;

fn smooth_damp<T: SmoothDamp>(setup: &mut Setup, single: Single<T>, parameter: Draw) -> Trial {
    let current = setup.state(Random::point);
    let targets = setup.input_by_index(|random, i| target(random, current[i]));
    let velocities =
        setup.state(|random| if random.rarely(3) { T::zeroed() } else { random.point() });
    let (times, limits, dt) =
        (parameter(setup, smooth_time), parameter(setup, max_speed), setup.random.dt());
    Trial::expect((current, velocities), |i, (current, mut velocity)| {
        (single(current, targets[i], &mut velocity, times.at(i), limits.at(i), dt), velocity)
    })
    .from(move |kernels, (current, velocities)| {
        kernels.smooth_damp(current, &targets, velocities, &times, &limits, dt)
    })
}

/// Now and then reached, a few ULP away, or near enough to overshoot.
fn target<T: SmoothDamp>(random: &mut Random, mut current: T) -> T {
    if !random.rarely(3) {
        return random.point();
    }
    let nearness = random.pick(&[1.0, 1.000_000_2, 1.01]);
    floats_mut(&mut current).iter_mut().for_each(|component| *component *= nearness);
    current
}

/// Now and then far shorter than a frame.
fn smooth_time(random: &mut Random) -> f32 {
    if random.rarely(4) { random.between(0.0, 0.02) } else { random.number(0.1, 1.0) }
}

fn max_speed(random: &mut Random) -> f32 {
    if random.rarely(4) { f32::INFINITY } else { random.number(50.0, 500.0) }
}
