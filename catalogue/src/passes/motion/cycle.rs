use swathe::motion::Bob;
use swathe::{Vec2, Vec3, math};

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("phase", phase, 0x28f0_b1d2_3a82_ed8a),
    Pass::new("bob/f32", |setup| bob(setup, math::bob), 0x04fe_a7c2_1fd3_4e66),
    Pass::new("bob/vec2", |setup| bob(setup, Vec2::bob), 0x9da1_a297_c0e6_887a),
    Pass::new("bob/vec3", |setup| bob(setup, Vec3::bob), 0xe26d_0ad8_413f_192d),
    Pass::new("orbit", orbit, 0x71bc_4dd7_5a5e_4e1a),
    Pass::new("orbit2", orbit2, 0x39be_b90f_6c91_463c),
];

fn phase(setup: &mut Setup) -> Trial {
    let (frequencies, time) = (setup.input(frequency), time(&mut setup.random));
    Trial::expect(setup.output(), |i, _| math::phase(frequencies[i], time))
        .from(move |kernels, out| kernels.phase(&frequencies, time, out))
}

fn bob<T: Bob>(setup: &mut Setup, single: fn(T, T, f32, f32, f64) -> T) -> Trial {
    let (centers, amplitudes) = (setup.input(Random::point), setup.input(Random::point));
    let (frequencies, starts) =
        (setup.input(frequency), setup.input(|random| random.number(0.0, 7.0)));
    let time = time(&mut setup.random);
    Trial::expect(setup.output(), |i, _| {
        single(centers[i], amplitudes[i], frequencies[i], starts[i], time)
    })
    .from(move |kernels, out| kernels.bob(&centers, &amplitudes, &frequencies, &starts, time, out))
}

fn orbit(setup: &mut Setup) -> Trial {
    let [centers, offsets, axes] = [(); 3].map(|()| setup.input(Random::point::<Vec3>));
    let (frequencies, time) = (setup.input(frequency), time(&mut setup.random));
    Trial::expect(setup.output(), |i, _| {
        centers[i].orbit(offsets[i], axes[i], frequencies[i], time)
    })
    .from(move |kernels, out| kernels.orbit(&centers, &offsets, &axes, &frequencies, time, out))
}

fn orbit2(setup: &mut Setup) -> Trial {
    let [centers, offsets] = [(); 2].map(|()| setup.input(Random::point::<Vec2>));
    let (frequencies, time) = (setup.input(frequency), time(&mut setup.random));
    Trial::expect(setup.output(), |i, _| centers[i].orbit(offsets[i], frequencies[i], time))
        .from(move |kernels, out| kernels.orbit2(&centers, &offsets, &frequencies, time, out))
}

fn frequency(random: &mut Random) -> f32 {
    random.number(-5.0, 5.0)
}

/// Up to a month, with more bits than an `f32` has.
fn time(random: &mut Random) -> f64 {
    f64::from(random.number(0.0, 30.0)) * 86_400.1
}
