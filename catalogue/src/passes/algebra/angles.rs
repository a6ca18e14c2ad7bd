use core::f32::consts::{PI, TAU};

use swathe::math;

use crate::data::Data;
use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("delta_angle", delta_angle, 0x4d7d_44a4_c21c_160e),
    Pass::new("lerp_angle", lerp_angle, 0x7eb5_c535_3fd8_e97a),
    Pass::new("move_towards_angle", move_towards_angle, 0xbb8e_b7da_b776_39e8),
    Pass::new("repeat", repeat, 0x48b3_db04_7acf_416c),
    Pass::new("repeat_in_place", repeat_in_place, 0x48b3_db04_7acf_416c),
    Pass::new("ping_pong", ping_pong, 0xbfe2_6f70_7e02_2315),
];

fn delta_angle(setup: &mut Setup) -> Trial {
    let from = setup.input(angle);
    let to = targets(setup, &from);
    Trial::expect(setup.output(), |i, _| math::delta_angle(from[i], to[i]))
        .from(move |kernels, out| kernels.delta_angle(&from, &to, out))
}

fn lerp_angle(setup: &mut Setup) -> Trial {
    let a = setup.input(angle);
    let (b, t) = (targets(setup, &a), setup.input(|random| random.number(0.0, 1.0)));
    Trial::expect(setup.output(), |i, _| math::lerp_angle(a[i], b[i], t[i]))
        .from(move |kernels, out| kernels.lerp_angle(&a, &b, &t, out))
}

fn move_towards_angle(setup: &mut Setup) -> Trial {
    let current = setup.state(angle);
    let targets = targets(setup, &current);
    let steps =
        setup.input(|r| if r.rarely(2) { r.number(0.0, 4.0) } else { r.between(0.0, 1e-4) });
    Trial::expect(current, |i, current| math::move_towards_angle(current, targets[i], steps[i]))
        .from(move |kernels, current| kernels.move_towards_angle(current, &targets, &steps))
}

fn repeat(setup: &mut Setup) -> Trial {
    let (values, lengths) = (setup.input(time), setup.input(period));
    Trial::expect(setup.output(), |i, _| math::repeat(values[i], lengths[i]))
        .from(move |kernels, out| kernels.repeat(&values, &lengths, out))
}

fn repeat_in_place(setup: &mut Setup) -> Trial {
    let (values, lengths) = (setup.state(time), setup.input(period));
    Trial::expect(values, |i, value| math::repeat(value, lengths[i]))
        .from(move |kernels, values| kernels.repeat_in_place(values, &lengths))
}

fn ping_pong(setup: &mut Setup) -> Trial {
    let (values, lengths) = (setup.input(time), setup.input(period));
    Trial::expect(setup.output(), |i, _| math::ping_pong(values[i], lengths[i]))
        .from(move |kernels, out| kernels.ping_pong(&values, &lengths, out))
}

pub(crate) fn angle(random: &mut Random) -> f32 {
    random.number(-TAU, TAU)
}

/// Angles that are now and then a whole number of half turns from those of `from`.
pub(crate) fn targets(setup: &mut Setup, from: &Data<f32>) -> Data<f32> {
    setup.input_by_index(|random, index| {
        if random.rarely(4) {
            from[index] + random.pick(&[0.0, PI, -PI, TAU])
        } else {
            angle(random)
        }
    })
}

/// Now and then a whole number of periods, or a hair below zero.
fn time(random: &mut Random) -> f32 {
    if random.rarely(4) {
        random.pick(&[-8.0, -1e-9, 2.0, 4.0])
    } else {
        random.number(-100.0, 100.0)
    }
}

fn period(random: &mut Random) -> f32 {
    if random.rarely(3) { 2.0 } else { random.number(0.5, 10.0) }
}
