use swathe::algebra::{Normalize, Vector};
use swathe::data::Element;
use swathe::{Quat, Vec2, Vec3};

use crate::data::{Data, floats_mut};
use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("length/vec2", |setup| length(setup, Vec2::length), 0xea41_fd2c_a2fa_1c4b),
    Pass::new("length/vec3", |setup| length(setup, Vec3::length), 0x4d93_5dfc_ccd5_734b),
    Pass::new("distance/vec2", |setup| distance(setup, Vec2::distance), 0x8161_38d3_d889_356c),
    Pass::new("distance/vec3", |setup| distance(setup, Vec3::distance), 0xa9ef_6a37_038c_4cba),
    Pass::new("dot/vec2", |setup| dot(setup, Vec2::dot), 0x37b2_fc6b_6dc1_d5c2),
    Pass::new("dot/vec3", |setup| dot(setup, Vec3::dot), 0x67ef_a33c_b404_ae4c),
    Pass::new("cross", cross, 0xe829_247c_24ba_c974),
    Pass::new("angle_between/vec2", |setup| angle_between(setup, Vec2::angle_between), 0xca34_66f1_70a3_8f35),
    Pass::new("angle_between/vec3", |setup| angle_between(setup, Vec3::angle_between), 0x633b_a390_6065_7dda),
    Pass::new("normalize/vec2", |setup| normalize(setup, Vec2::normalize), 0x84fd_7b10_ff9d_6b3f),
    Pass::new("normalize/vec3", |setup| normalize(setup, Vec3::normalize), 0x53fa_3d46_e426_f79b),
    Pass::new("normalize/quat", |setup| normalize(setup, Quat::normalize), 0x5800_cec6_6f3c_678f),
    Pass::new("normalize_in_place/vec2", |setup| normalize_in_place(setup, Vec2::normalize), 0x84fd_7b10_ff9d_6b3f),
    Pass::new("normalize_in_place/vec3", |setup| normalize_in_place(setup, Vec3::normalize), 0x53fa_3d46_e426_f79b),
    Pass::new("normalize_in_place/quat", |setup| normalize_in_place(setup, Quat::normalize), 0x5800_cec6_6f3c_678f),
    Pass::new("clamp_length/vec2", |setup| clamp_length(setup, Vec2::clamp_length), 0x8ecf_b371_3d47_7281),
    Pass::new("clamp_length/vec3", |setup| clamp_length(setup, Vec3::clamp_length), 0x6384_795b_4f1f_7699),
    Pass::new("clamp_length_in_place/vec2", |setup| clamp_length_in_place(setup, Vec2::clamp_length), 0x8ecf_b371_3d47_7281),
    Pass::new("clamp_length_in_place/vec3", |setup| clamp_length_in_place(setup, Vec3::clamp_length), 0x6384_795b_4f1f_7699),
    Pass::new("project_onto/vec2", |setup| project_onto(setup, Vec2::project_onto), 0x3f8c_1bed_6861_2ea6),
    Pass::new("project_onto/vec3", |setup| project_onto(setup, Vec3::project_onto), 0x4a4e_332a_5d64_ef8e),
    Pass::new("reject_from/vec2", |setup| reject_from(setup, Vec2::reject_from), 0x28d0_1f60_cf68_eaad),
    Pass::new("reject_from/vec3", |setup| reject_from(setup, Vec3::reject_from), 0x5ea8_8fdf_c22b_ca73),
    Pass::new("reject_from_in_place/vec2", |setup| reject_from_in_place(setup, Vec2::reject_from), 0x28d0_1f60_cf68_eaad),
    Pass::new("reject_from_in_place/vec3", |setup| reject_from_in_place(setup, Vec3::reject_from), 0x5ea8_8fdf_c22b_ca73),
    Pass::new("reflect/vec2", |setup| reflect(setup, Vec2::reflect, Vec2::normalize), 0x701c_2f1c_5b3e_fbed),
    Pass::new("reflect/vec3", |setup| reflect(setup, Vec3::reflect, Vec3::normalize), 0xa4c9_dda4_ce02_7191),
    Pass::new("reflect_in_place/vec2", |setup| reflect_in_place(setup, Vec2::reflect, Vec2::normalize), 0x701c_2f1c_5b3e_fbed),
    Pass::new("reflect_in_place/vec3", |setup| reflect_in_place(setup, Vec3::reflect, Vec3::normalize), 0xa4c9_dda4_ce02_7191),
];

fn length<T: Vector>(setup: &mut Setup, single: fn(T) -> f32) -> Trial {
    let vectors = setup.input(Random::point);
    Trial::expect(setup.output(), |i, _| single(vectors[i]))
        .from(move |kernels, out| kernels.length(&vectors, out))
}

fn distance<T: Vector>(setup: &mut Setup, single: fn(T, T) -> f32) -> Trial {
    let (a, b) = pairs(setup);
    Trial::expect(setup.output(), |i, _| single(a[i], b[i]))
        .from(move |kernels, out| kernels.distance(&a, &b, out))
}

fn dot<T: Vector>(setup: &mut Setup, single: fn(T, T) -> f32) -> Trial {
    let (a, b) = pairs(setup);
    Trial::expect(setup.output(), |i, _| single(a[i], b[i]))
        .from(move |kernels, out| kernels.dot(&a, &b, out))
}

fn cross(setup: &mut Setup) -> Trial {
    let (a, b) = pairs::<Vec3>(setup);
    Trial::expect(setup.output(), |i, _| a[i].cross(b[i]))
        .from(move |kernels, out| kernels.cross(&a, &b, out))
}

fn angle_between<T: Vector>(setup: &mut Setup, single: fn(T, T) -> f32) -> Trial {
    let (a, b) = pairs(setup);
    Trial::expect(setup.output(), |i, _| single(a[i], b[i]))
        .from(move |kernels, out| kernels.angle_between(&a, &b, out))
}

fn normalize<T: Normalize>(setup: &mut Setup, single: fn(T) -> T) -> Trial {
    let values = setup.input(Random::point);
    Trial::expect(setup.output(), |i, _| single(values[i]))
        .from(move |kernels, out| kernels.normalize(&values, out))
}

fn normalize_in_place<T: Normalize>(setup: &mut Setup, single: fn(T) -> T) -> Trial {
    Trial::expect(setup.state(Random::point), |_, value| single(value))
        .from(|kernels, values| kernels.normalize_in_place(values))
}

fn clamp_length<T: Vector>(setup: &mut Setup, single: fn(T, f32, f32) -> T) -> Trial {
    let (vectors, (min, max)) = (setup.input(Random::point), limits(setup));
    Trial::expect(setup.output(), |i, _| single(vectors[i], min[i], max[i]))
        .from(move |kernels, out| kernels.clamp_length(&vectors, &min, &max, out))
}

fn clamp_length_in_place<T: Vector>(setup: &mut Setup, single: fn(T, f32, f32) -> T) -> Trial {
    let (vectors, (min, max)) = (setup.state(Random::point), limits(setup));
    Trial::expect(vectors, |i, vector| single(vector, min[i], max[i]))
        .from(move |kernels, vectors| kernels.clamp_length_in_place(vectors, &min, &max))
}

fn project_onto<T: Vector>(setup: &mut Setup, single: fn(T, T) -> T) -> Trial {
    let (a, b) = pairs(setup);
    Trial::expect(setup.output(), |i, _| single(a[i], b[i]))
        .from(move |kernels, out| kernels.project_onto(&a, &b, out))
}

fn reject_from<T: Vector>(setup: &mut Setup, single: fn(T, T) -> T) -> Trial {
    let (a, b) = pairs(setup);
    Trial::expect(setup.output(), |i, _| single(a[i], b[i]))
        .from(move |kernels, out| kernels.reject_from(&a, &b, out))
}

fn reject_from_in_place<T: Vector>(setup: &mut Setup, single: fn(T, T) -> T) -> Trial {
    let vectors = setup.state(Random::point);
    let normals = related(setup, &vectors);
    Trial::expect(vectors, |i, vector| single(vector, normals[i]))
        .from(move |kernels, vectors| kernels.reject_from_in_place(vectors, &normals))
}

fn reflect<T: Vector>(setup: &mut Setup, single: fn(T, T) -> T, unit: fn(T) -> T) -> Trial {
    let (vectors, normals) = (setup.input(Random::point), setup.input(|r| unit(r.point())));
    Trial::expect(setup.output(), |i, _| single(vectors[i], normals[i]))
        .from(move |kernels, out| kernels.reflect(&vectors, &normals, out))
}

fn reflect_in_place<T: Vector>(
    setup: &mut Setup,
    single: fn(T, T) -> T,
    unit: fn(T) -> T,
) -> Trial {
    let (vectors, normals) = (setup.state(Random::point), setup.input(|r| unit(r.point())));
    Trial::expect(vectors, |i, vector| single(vector, normals[i]))
        .from(move |kernels, vectors| kernels.reflect_in_place(vectors, &normals))
}

/// Two inputs, of which the second is [`related`] to the first.
pub(crate) fn pairs<T: Element>(setup: &mut Setup) -> (Data<T>, Data<T>) {
    let first = setup.input(Random::point);
    let second = related(setup, &first);
    (first, second)
}

/// Vectors that are now and then equal, parallel or opposite to those of `first`.
pub(crate) fn related<T: Element>(setup: &mut Setup, first: &Data<T>) -> Data<T> {
    setup.input_by_index(|random, index| {
        if !random.rarely(4) {
            return random.point();
        }
        let (mut vector, factor) = (first[index], random.pick(&[1.0, -1.0, 3.0, -0.7]));
        floats_mut(&mut vector).iter_mut().for_each(|component| *component *= factor);
        vector
    })
}

fn limits(setup: &mut Setup) -> (Data<f32>, Data<f32>) {
    (setup.input(|r| r.number(0.0, 60.0)), setup.input(|r| r.number(60.0, 140.0)))
}
