use swathe::math;

use crate::passes::algebra::angles::{angle, targets};
use crate::plan::Setup;
use crate::{Pass, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("damp_angle", damp_angle, 0x28fa_00a8_76da_5468),
    Pass::new("damp_angle_half_life", damp_angle_half_life, 0x00a2_f7b7_dced_a1bc),
    Pass::new("smooth_damp_angle", smooth_damp_angle, 0xe7a8_a39a_13cd_4360),
];

fn damp_angle(setup: &mut Setup) -> Trial {
    let current = setup.state(angle);
    let targets = targets(setup, &current);
    let (rates, dt) = (setup.input(|random| random.number(0.5, 20.0)), setup.random.dt());
    Trial::expect(current, |i, current| math::damp_angle(current, targets[i], rates[i], dt))
        .from(move |kernels, current| kernels.damp_angle(current, &targets, &rates, dt))
}

fn damp_angle_half_life(setup: &mut Setup) -> Trial {
    let current = setup.state(angle);
    let targets = targets(setup, &current);
    let (times, dt) = (setup.input(|random| random.number(0.002, 2.0)), setup.random.dt());
    Trial::expect(current, |i, current| {
        math::damp_angle_half_life(current, targets[i], times[i], dt)
    })
    .from(move |kernels, current| kernels.damp_angle_half_life(current, &targets, &times, dt))
}

fn smooth_damp_angle(setup: &mut Setup) -> Trial {
    let current = setup.state(angle);
    let (targets, velocities) = (targets(setup, &current), setup.state(angle));
    let (times, limits) =
        (setup.input(|r| r.number(0.05, 2.0)), setup.input(|r| r.number(0.5, 30.0)));
    let dt = setup.random.dt();
    Trial::expect((current, velocities), |i, (current, mut velocity)| {
        (
            math::smooth_damp_angle(current, targets[i], &mut velocity, times[i], limits[i], dt),
            velocity,
        )
    })
    .from(move |kernels, (current, velocities)| {
        kernels.smooth_damp_angle(current, &targets, velocities, &times, &limits, dt)
    })
}
