use swathe::algebra::Turn;
use swathe::{Vec2, Vec3};

use super::angles::angle;
use super::vector::{pairs, related};
use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("rotate_vectors/vec2", rotate_vectors2, 0x85c1_b2d7_e374_aeda),
    Pass::new("rotate_vectors_in_place/vec2", rotate_vectors2_in_place, 0x85c1_b2d7_e374_aeda),
    Pass::new("signed_angle_between", signed_angle_between, 0xc81e_38ae_ed2d_6b5a),
    Pass::new("angle_to", angle_to, 0x654b_b1b6_ef0f_b435),
    Pass::new("slerp_vectors/vec2", |setup| slerp(setup, Vec2::slerp), 0x6958_c857_1fe2_8328),
    Pass::new("slerp_vectors/vec3", |setup| slerp(setup, Vec3::slerp), 0x3400_a890_16d7_4ebc),
    Pass::new("rotate_vectors_towards/vec2", |setup| towards(setup, Vec2::rotate_towards), 0x8cf3_513c_2776_5e7d),
    Pass::new("rotate_vectors_towards/vec3", |setup| towards(setup, Vec3::rotate_towards), 0x76e0_4dec_35c5_f16c),
];

fn rotate_vectors2(setup: &mut Setup) -> Trial {
    let (angles, vectors) = (setup.input(angle), setup.input(Random::point::<Vec2>));
    Trial::expect(setup.output(), |i, _| vectors[i].rotate_angle(angles[i]))
        .from(move |kernels, out| kernels.rotate_vectors(&angles, &vectors, out))
}

fn rotate_vectors2_in_place(setup: &mut Setup) -> Trial {
    let (angles, vectors) = (setup.input(angle), setup.state(Random::point::<Vec2>));
    Trial::expect(vectors, |i, vector| vector.rotate_angle(angles[i]))
        .from(move |kernels, vectors| kernels.rotate_vectors_in_place(&angles, vectors))
}

fn signed_angle_between(setup: &mut Setup) -> Trial {
    let (a, b) = pairs::<Vec3>(setup);
    let axes = related(setup, &a);
    Trial::expect(setup.output(), |i, _| a[i].signed_angle_between(b[i], axes[i]))
        .from(move |kernels, out| kernels.signed_angle_between(&a, &b, &axes, out))
}

fn angle_to(setup: &mut Setup) -> Trial {
    let (a, b) = pairs::<Vec2>(setup);
    Trial::expect(setup.output(), |i, _| a[i].angle_to(b[i]))
        .from(move |kernels, out| kernels.angle_to(&a, &b, out))
}

fn slerp<T: Turn>(setup: &mut Setup, single: fn(T, T, f32) -> T) -> Trial {
    let ((from, to), t) = (pairs(setup), setup.input(|random| random.number(0.0, 1.0)));
    Trial::expect(setup.output(), |i, _| single(from[i], to[i], t[i]))
        .from(move |kernels, out| kernels.slerp_vectors(&from, &to, &t, out))
}

fn towards<T: Turn>(setup: &mut Setup, single: fn(T, T, f32) -> T) -> Trial {
    let current = setup.state(Random::point);
    let targets = related(setup, &current);
    let steps =
        setup.input(|r| if r.rarely(2) { r.number(-1.0, 4.0) } else { r.between(0.0, 1e-4) });
    Trial::expect(current, |i, current| single(current, targets[i], steps[i]))
        .from(move |kernels, current| kernels.rotate_vectors_towards(current, &targets, &steps))
}
