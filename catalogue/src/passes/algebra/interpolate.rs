use swathe::algebra::{Lerp, MoveTowards};
use swathe::{Transform, Vec2, Vec3, Vec4, math};

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("lerp/f32", |setup| lerp(setup, math::lerp), 0x3796_c568_fd7b_23d0),
    Pass::new("lerp/vec2", |setup| lerp(setup, Vec2::lerp), 0xec58_72a1_f9b8_62be),
    Pass::new("lerp/vec3", |setup| lerp(setup, Vec3::lerp), 0x874e_37e2_70f1_5e3c),
    Pass::new("lerp/vec4", |setup| lerp(setup, Vec4::lerp), 0x58a4_e28b_7388_0259),
    Pass::new("lerp_in_place/f32", |setup| lerp_in_place(setup, math::lerp), 0x3796_c568_fd7b_23d0),
    Pass::new("lerp_in_place/vec2", |setup| lerp_in_place(setup, Vec2::lerp), 0xec58_72a1_f9b8_62be),
    Pass::new("lerp_in_place/vec3", |setup| lerp_in_place(setup, Vec3::lerp), 0x874e_37e2_70f1_5e3c),
    Pass::new("lerp_in_place/vec4", |setup| lerp_in_place(setup, Vec4::lerp), 0x58a4_e28b_7388_0259),
    Pass::new("move_towards/f32", |setup| move_towards(setup, math::move_towards), 0xadb0_49bb_2b90_8950),
    Pass::new("move_towards/vec2", |setup| move_towards(setup, Vec2::move_towards), 0x3195_35b6_d703_58c3),
    Pass::new("move_towards/vec3", |setup| move_towards(setup, Vec3::move_towards), 0xe96e_2867_af88_bd81),
    Pass::new("lerp/transform", |setup| lerp(setup, Transform::lerp), 0xcd0d_a682_999d_efbd),
    Pass::new("lerp_in_place/transform", |setup| lerp_in_place(setup, Transform::lerp), 0xcd0d_a682_999d_efbd),
    Pass::new("lerp_clamped/f32", |setup| lerp_clamped(setup, math::lerp_clamped), 0x6ca1_3aa7_0fff_d73f),
    Pass::new("lerp_clamped/vec2", |setup| lerp_clamped(setup, Vec2::lerp_clamped), 0xd679_7ab2_99a6_83aa),
    Pass::new("lerp_clamped/vec3", |setup| lerp_clamped(setup, Vec3::lerp_clamped), 0x61df_df57_f775_f225),
    Pass::new("lerp_clamped/vec4", |setup| lerp_clamped(setup, Vec4::lerp_clamped), 0xa491_00cb_fe82_fbc2),
    Pass::new("lerp_clamped/transform", |setup| lerp_clamped(setup, Transform::lerp_clamped), 0x6e41_9172_3c9d_4c84),
];

type Single<T> = fn(T, T, f32) -> T;

fn lerp<T: Lerp>(setup: &mut Setup, single: Single<T>) -> Trial {
    let (a, b, t) = (setup.input(Random::point), setup.input(Random::point), setup.input(fraction));
    Trial::expect(setup.output(), |i, _| single(a[i], b[i], t[i]))
        .from(move |kernels, out| kernels.lerp(&a, &b, &t, out))
}

fn lerp_in_place<T: Lerp>(setup: &mut Setup, single: Single<T>) -> Trial {
    let (a, b, t) = (setup.state(Random::point), setup.input(Random::point), setup.input(fraction));
    Trial::expect(a, |i, a| single(a, b[i], t[i]))
        .from(move |kernels, a| kernels.lerp_in_place(a, &b, &t))
}

fn lerp_clamped<T: Lerp>(setup: &mut Setup, single: Single<T>) -> Trial {
    let (a, b) = (setup.input(Random::point), setup.input(Random::point));
    let t = setup.input(|random| random.number(-0.2, 1.2));
    Trial::expect(setup.output(), |i, _| single(a[i], b[i], t[i]))
        .from(move |kernels, out| kernels.lerp_clamped(&a, &b, &t, out))
}

fn move_towards<T: MoveTowards>(setup: &mut Setup, single: Single<T>) -> Trial {
    let current = setup.state(Random::point);
    let targets = setup
        .input_by_index(|random, i| if random.rarely(8) { current[i] } else { random.point() });
    let steps = setup.input(step);
    Trial::expect(current, |i, current| single(current, targets[i], steps[i]))
        .from(move |kernels, current| kernels.move_towards(current, &targets, &steps))
}

fn fraction(random: &mut Random) -> f32 {
    random.number(0.0, 1.0)
}

/// So short that entities keep moving for a whole benchmark, or now and then enough to arrive.
fn step(random: &mut Random) -> f32 {
    if random.rarely(3) { random.between(0.0, 300.0) } else { random.number(1e-4, 2e-4) }
}
