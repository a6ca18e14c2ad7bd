use swathe::{Affine3, Quat, Transform, Vec3};

use super::matrices::model;
use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("compose_affines", compose_affines, 0xd603_b1cb_4f48_3d8d),
    Pass::new("to_affines", to_affines, 0xe18f_a0f2_afaa_d7b1),
];

fn compose_affines(setup: &mut Setup) -> Trial {
    let (scales, rotations) = (setup.input(scale), setup.input(rotation));
    let translations = setup.input(Random::point);
    Trial::expect(setup.output(), |i, _| {
        Affine3::from_scale_rotation_translation(scales[i], rotations[i], translations[i])
    })
    .from(move |kernels, out| kernels.compose_affines(&scales, &rotations, &translations, out))
}

fn to_affines(setup: &mut Setup) -> Trial {
    let transforms = setup.input(transform);
    Trial::expect(setup.output(), |i, _| transforms[i].to_affine3())
        .from(move |kernels, out| kernels.to_affines(&transforms, out))
}

/// Spoils few values, since one NaN hides every mistake in the nodes below it.
fn seldom_spoilt<T: bytemuck::Pod>(random: &mut Random, value: T) -> T {
    if random.rarely(6) { random.spoil(value) } else { value }
}

/// An uneven scale, which now and then mirrors or flattens.
pub(crate) fn scale(random: &mut Random) -> Vec3 {
    let mut scale = Vec3::from_array([(); 3].map(|()| random.between(0.5, 2.0)));
    if random.rarely(8) {
        scale.y *= random.pick(&[-1.0, 0.0, -0.0]);
    }
    seldom_spoilt(random, scale)
}

/// The identity comes up now and then, for the signs of its zeros.
pub(crate) fn rotation(random: &mut Random) -> Quat {
    let rotation = if random.rarely(4) { Quat::IDENTITY } else { random.rotation() };
    seldom_spoilt(random, rotation)
}

pub(crate) fn transform(random: &mut Random) -> Transform {
    let translation = random.direction() * random.between(0.0, 50.0);
    let translation = seldom_spoilt(random, translation);
    Transform { translation, rotation: rotation(random), scale: scale(random) }
}

pub(crate) fn affine(random: &mut Random) -> Affine3 {
    if random.rarely(6) {
        Affine3::from_mat4(model(random))
    } else {
        transform(random).to_affine3()
    }
}
