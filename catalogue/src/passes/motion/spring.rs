use swathe::motion::SmoothDamp;
use swathe::{Vec2, Vec3, math};

use crate::data::floats_mut;
use crate::passes::parameter::{Draw, Parameter};
use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("smooth_damp/f32", |setup| smooth_damp(setup, math::smooth_damp, Parameter::shared), 0x8adf_34b5_6397_200f),
    Pass::new("smooth_damp/vec2", |setup| smooth_damp(setup, Vec2::smooth_damp, Parameter::shared), 0xcc15_fb83_e554_9993),
    Pass::new("smooth_damp/vec3", |setup| smooth_damp(setup, Vec3::smooth_damp, Parameter::shared), 0xe2c7_8b42_9e9d_222f),
    Pass::new("smooth_damp/f32/each", |setup| smooth_damp(setup, math::smooth_damp, Parameter::each), 0x0d05_b522_e951_8c6d),
    Pass::new("smooth_damp/vec2/each", |setup| smooth_damp(setup, Vec2::smooth_damp, Parameter::each), 0x0251_3b30_260a_7a4c),
    Pass::new("smooth_damp/vec3/each", |setup| smooth_damp(setup, Vec3::smooth_damp, Parameter::each), 0x3efb_5def_fe6b_515a),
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

/// So long that entities keep moving for a whole benchmark, or often as short as a game's or shorter.
fn smooth_time(random: &mut Random) -> f32 {
    if random.rarely(2) {
        random.pick(&[0.02, 1.0]) * random.between(0.0, 1.0)
    } else {
        random.number(500.0, 1000.0)
    }
}

fn max_speed(random: &mut Random) -> f32 {
    if random.rarely(4) { f32::INFINITY } else { random.number(50.0, 500.0) }
}
