use swathe::motion::Steer;
use swathe::{Kernels, Vec2, Vec3};

use crate::data::Data;
use crate::passes::parameter::{Draw, Parameter};
use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("seek/vec2", |setup| seek(setup, Vec2::seek, Parameter::shared), 0x9fae_bd8e_5b07_8173),
    Pass::new("seek/vec3", |setup| seek(setup, Vec3::seek, Parameter::shared), 0xa171_c525_5c58_e995),
    Pass::new("seek/vec3/each", |setup| seek(setup, Vec3::seek, Parameter::each), 0x9fc5_909a_737b_1072),
    Pass::new("arrive/vec3", |setup| arrive(setup, Vec3::arrive, Parameter::shared), 0x9cc7_df28_fe7b_663c),
    Pass::new("arrive/vec2/each", |setup| arrive(setup, Vec2::arrive, Parameter::each), 0x68c9_2b84_d9ba_f0cd),
    Pass::new("arrive/vec3/each", |setup| arrive(setup, Vec3::arrive, Parameter::each), 0x3d38_5f42_768d_f9c7),
];

type Single<T> = fn(T, T, &mut T, f32, f32, f32) -> T;
type Call<T> = fn(Kernels, &mut (Data<T>, Data<T>), &Data<T>, &[Parameter; 2], f32);

fn seek<T: Steer>(setup: &mut Setup, single: Single<T>, parameter: Draw) -> Trial {
    steer(setup, single, parameter, |kernels, (p, v), targets, [mass, speed], dt| {
        kernels.seek(p, targets, v, mass, speed, dt);
    })
}

fn arrive<T: Steer>(setup: &mut Setup, single: Single<T>, parameter: Draw) -> Trial {
    steer(setup, single, parameter, |kernels, (p, v), targets, [mass, speed], dt| {
        kernels.arrive(p, targets, v, mass, speed, dt);
    })
}

fn steer<T: Steer>(setup: &mut Setup, single: Single<T>, parameter: Draw, call: Call<T>) -> Trial {
    let positions = setup.state(Random::point);
    let velocities =
        setup.state(|random| if random.rarely(3) { T::zeroed() } else { random.point() });
    let targets = setup
        .input_by_index(|random, i| if random.rarely(4) { positions[i] } else { random.point() });
    let limits = [parameter(setup, mass), parameter(setup, |random| random.number(1.0, 50.0))];
    let dt = setup.random.dt();
    Trial::expect((positions, velocities), |i, (p, mut v)| {
        (single(p, targets[i], &mut v, limits[0].at(i), limits[1].at(i), dt), v)
    })
    .from(move |kernels, bodies| call(kernels, bodies, &targets, &limits, dt))
}

/// Now and then far less than a frame.
fn mass(random: &mut Random) -> f32 {
    if random.rarely(4) { random.between(0.0, 0.01) } else { random.number(0.2, 3.0) }
}
