use swathe::motion::Damp;
use swathe::{Vec2, Vec3, Vec4, math};

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("damp/f32", |setup| damp(setup, math::damp), 0x7a4a_680c_9ceb_f3ec),
    Pass::new("damp/vec2", |setup| damp(setup, Vec2::damp), 0xa301_de53_5431_7837),
    Pass::new("damp/vec3", |setup| damp(setup, Vec3::damp), 0xe91f_61d3_bcfb_bc1f),
    Pass::new("damp/vec4", |setup| damp(setup, Vec4::damp), 0x3c5a_a8e6_2fc1_9858),
    Pass::new("damp/f32/each", |setup| damp_each(setup, math::damp), 0x5a03_2848_202c_95fa),
    Pass::new("damp/vec2/each", |setup| damp_each(setup, Vec2::damp), 0xc703_6eea_5c0f_5384),
    Pass::new("damp/vec3/each", |setup| damp_each(setup, Vec3::damp), 0x5f62_82f8_6540_cabf),
    Pass::new("damp/vec4/each", |setup| damp_each(setup, Vec4::damp), 0xd054_f369_2bf6_b358),
    Pass::new("damp_half_life/vec3", |setup| half_life(setup, Vec3::damp_half_life), 0x1c1d_1d92_c84f_4dd5),
    Pass::new("damp_half_life/f32/each", |setup| half_life_each(setup, math::damp_half_life), 0x5b5d_dbf4_4d37_561a),
    Pass::new("damp_half_life/vec3/each", |setup| half_life_each(setup, Vec3::damp_half_life), 0x19e7_71f8_7369_e0dd),
];

type Single<T> = fn(T, T, f32, f32) -> T;

fn damp<T: Damp>(setup: &mut Setup, single: Single<T>) -> Trial {
    let (sharpness, dt) = (sharpness(&mut setup.random), setup.random.dt());
    let (current, targets) = (setup.state(Random::point), setup.input(Random::point));
    Trial::expect(current, |i, current| single(current, targets[i], sharpness, dt))
        .from(move |kernels, current| kernels.damp(current, &targets, sharpness, dt))
}

fn damp_each<T: Damp>(setup: &mut Setup, single: Single<T>) -> Trial {
    let (current, targets) = (setup.state(Random::point), setup.input(Random::point));
    let (sharpness, dt) = (setup.input(sharpness), setup.random.dt());
    Trial::expect(current, |i, current| single(current, targets[i], sharpness[i], dt))
        .from(move |kernels, current| kernels.damp(current, &targets, &sharpness, dt))
}

fn half_life<T: Damp>(setup: &mut Setup, single: Single<T>) -> Trial {
    let (half_life, dt) = (setup.random.number(0.002, 2.0), setup.random.dt());
    let (current, targets) = (setup.state(Random::point), setup.input(Random::point));
    Trial::expect(current, |i, current| single(current, targets[i], half_life, dt))
        .from(move |kernels, current| kernels.damp_half_life(current, &targets, half_life, dt))
}

fn half_life_each<T: Damp>(setup: &mut Setup, single: Single<T>) -> Trial {
    let (current, targets) = (setup.state(Random::point), setup.input(Random::point));
    let (half_lives, dt) = (setup.input(|random| random.number(0.002, 2.0)), setup.random.dt());
    Trial::expect(current, |i, current| single(current, targets[i], half_lives[i], dt))
        .from(move |kernels, current| kernels.damp_half_life(current, &targets, &half_lives, dt))
}

/// Now and then so sharp that the step closes the whole gap.
fn sharpness(random: &mut Random) -> f32 {
    if random.rarely(4) { random.between(0.0, 600.0) } else { random.number(0.5, 20.0) }
}
