use swathe::{Quat, Vec3};

use super::compose::transform;
use crate::data::Data;
use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("rotate_vectors", rotate_vectors, 0x37d0_5dae_acb4_651b),
    Pass::new("rotate_vectors_in_place", rotate_vectors_in_place, 0x37d0_5dae_acb4_651b),
    Pass::new("mul_quats", mul_quats, 0x7bec_94d1_062c_7047),
    Pass::new("mul_quats_in_place", mul_quats_in_place, 0x7bec_94d1_062c_7047),
    Pass::new("lerp/quat", lerp, 0xafbc_937b_8505_ff6e),
    Pass::new("lerp_in_place/quat", lerp_in_place, 0xafbc_937b_8505_ff6e),
    Pass::new("slerp", slerp, 0x8339_8ec6_56b7_c73a),
    Pass::new("slerp_in_place", slerp_in_place, 0x8339_8ec6_56b7_c73a),
    Pass::new("rotate_towards", rotate_towards, 0x4502_20d1_7d07_72ed),
    Pass::new("damp/quat", damp, 0x7014_01b3_9621_1b90),
    Pass::new("damp_half_life/quat/each", damp_half_life_each, 0x6271_c1e7_4a9f_8dea),
    Pass::new("premul_quats_in_place", premul_quats_in_place, 0x7bec_94d1_062c_7047),
    Pass::new("rotate_around", rotate_around, 0xb587_9487_2f78_3b19),
    Pass::new("lerp_clamped/quat", lerp_clamped, 0xc247_3202_26f0_c11d),
];

fn rotate_vectors(setup: &mut Setup) -> Trial {
    let (rotations, vectors) = (setup.input(rotation), setup.input(Random::point::<Vec3>));
    Trial::expect(setup.output(), |i, _| rotations[i] * vectors[i])
        .from(move |kernels, out| kernels.rotate_vectors(&rotations, &vectors, out))
}

fn rotate_vectors_in_place(setup: &mut Setup) -> Trial {
    let (rotations, vectors) = (setup.input(rotation), setup.state(Random::point::<Vec3>));
    Trial::expect(vectors, |i, vector| rotations[i] * vector)
        .from(move |kernels, vectors| kernels.rotate_vectors_in_place(&rotations, vectors))
}

fn mul_quats(setup: &mut Setup) -> Trial {
    let (a, b) = (setup.input(rotation), setup.input(rotation));
    Trial::expect(setup.output(), |i, _| a[i] * b[i])
        .from(move |kernels, out| kernels.mul_quats(&a, &b, out))
}

fn mul_quats_in_place(setup: &mut Setup) -> Trial {
    let (a, b) = (setup.state(rotation), setup.input(rotation));
    Trial::expect(a, |i, a| a * b[i]).from(move |kernels, a| kernels.mul_quats_in_place(a, &b))
}

fn premul_quats_in_place(setup: &mut Setup) -> Trial {
    let (a, b) = (setup.input(rotation), setup.state(rotation));
    Trial::expect(b, |i, b| a[i] * b).from(move |kernels, b| kernels.premul_quats_in_place(&a, b))
}

fn rotate_around(setup: &mut Setup) -> Trial {
    let transforms = setup.state(transform);
    let (pivots, rotations) = (setup.input(Random::point), setup.input(rotation));
    Trial::expect(transforms, |i, mut transform| {
        transform.rotate_around(pivots[i], rotations[i]);
        transform
    })
    .from(move |kernels, transforms| kernels.rotate_around(transforms, &pivots, &rotations))
}

fn lerp_clamped(setup: &mut Setup) -> Trial {
    let from = setup.input(rotation);
    let (to, t) = (targets(setup, &from), setup.input(fraction));
    Trial::expect(setup.output(), |i, _| from[i].lerp_clamped(to[i], t[i]))
        .from(move |kernels, out| kernels.lerp_clamped(&from, &to, &t, out))
}

fn lerp(setup: &mut Setup) -> Trial {
    let from = setup.input(rotation);
    let (to, t) = (targets(setup, &from), setup.input(fraction));
    Trial::expect(setup.output(), |i, _| from[i].lerp(to[i], t[i]))
        .from(move |kernels, out| kernels.lerp(&from, &to, &t, out))
}

fn lerp_in_place(setup: &mut Setup) -> Trial {
    let from = setup.state(rotation);
    let (to, t) = (targets(setup, &from), setup.input(fraction));
    Trial::expect(from, |i, from| from.lerp(to[i], t[i]))
        .from(move |kernels, from| kernels.lerp_in_place(from, &to, &t))
}

fn slerp(setup: &mut Setup) -> Trial {
    let from = setup.input(rotation);
    let (to, t) = (targets(setup, &from), setup.input(fraction));
    Trial::expect(setup.output(), |i, _| from[i].slerp(to[i], t[i]))
        .from(move |kernels, out| kernels.slerp(&from, &to, &t, out))
}

fn slerp_in_place(setup: &mut Setup) -> Trial {
    let from = setup.state(rotation);
    let (to, t) = (targets(setup, &from), setup.input(fraction));
    Trial::expect(from, |i, from| from.slerp(to[i], t[i]))
        .from(move |kernels, from| kernels.slerp_in_place(from, &to, &t))
}

fn rotate_towards(setup: &mut Setup) -> Trial {
    let current = setup.state(rotation);
    let targets = targets(setup, &current);
    // The ordinary steps are so small that a benchmark ends before the rotations arrive.
    let steps =
        setup.input(|r| if r.rarely(2) { r.number(0.0, 4.0) } else { r.between(0.0, 1e-4) });
    Trial::expect(current, |i, current| current.rotate_towards(targets[i], steps[i]))
        .from(move |kernels, current| kernels.rotate_towards(current, &targets, &steps))
}

fn damp(setup: &mut Setup) -> Trial {
    let (sharpness, dt) = (setup.random.number(0.5, 20.0), setup.random.dt());
    let current = setup.state(rotation);
    let targets = targets(setup, &current);
    Trial::expect(current, |i, current| current.damp(targets[i], sharpness, dt))
        .from(move |kernels, current| kernels.damp(current, &targets, sharpness, dt))
}

fn damp_half_life_each(setup: &mut Setup) -> Trial {
    let current = setup.state(rotation);
    let targets = targets(setup, &current);
    let (half_lives, dt) = (setup.input(|random| random.number(0.002, 2.0)), setup.random.dt());
    Trial::expect(current, |i, current| current.damp_half_life(targets[i], half_lives[i], dt))
        .from(move |kernels, current| kernels.damp_half_life(current, &targets, &half_lives, dt))
}

pub(super) fn rotation(random: &mut Random) -> Quat {
    let unit = random.rotation();
    random.spoil(unit)
}

/// Rotations that are now and then those of `from` or a hair away, with either sign.
fn targets(setup: &mut Setup, from: &Data<Quat>) -> Data<Quat> {
    setup.input_by_index(|random, index| {
        if !random.rarely(4) {
            return rotation(random);
        }
        let hair = Quat::from_axis_angle(random.direction(), random.pick(&[0.0, 1e-7, 1e-4]));
        from[index] * hair * random.pick(&[1.0, -1.0])
    })
}

/// Now and then past the ends.
fn fraction(random: &mut Random) -> f32 {
    if random.rarely(8) { random.between(-3.0, 3.0) } else { random.number(0.0, 1.0) }
}
