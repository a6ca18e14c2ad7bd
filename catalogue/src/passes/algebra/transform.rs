use swathe::{Mat4, Vec4};

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("transform_points", transform_points, 0x36c8_4939_4b64_cd89),
    Pass::new("transform_points_in_place", transform_points_in_place, 0x36c8_4939_4b64_cd89),
    Pass::new("transform_vectors", transform_vectors, 0xee94_0498_b329_2cb0),
    Pass::new("transform_vectors_in_place", transform_vectors_in_place, 0xee94_0498_b329_2cb0),
    Pass::new("project_points", project_points, 0xc621_c1f8_36b4_0909),
    Pass::new("project_points_in_place", project_points_in_place, 0xc621_c1f8_36b4_0909),
];

fn transform_points(setup: &mut Setup) -> Trial {
    let matrix = setup.random.matrix();
    let points = setup.input(Random::point);
    Trial::expect(setup.output(), |i, _| matrix.transform_point3(points[i]))
        .from(move |kernels, out| kernels.transform_points(&matrix, &points, out))
}

fn transform_points_in_place(setup: &mut Setup) -> Trial {
    let matrix = setup.random.matrix();
    Trial::expect(setup.state(Random::point), |_, point| matrix.transform_point3(point))
        .from(move |kernels, points| kernels.transform_points_in_place(&matrix, points))
}

fn transform_vectors(setup: &mut Setup) -> Trial {
    let matrix = setup.random.matrix();
    let vectors = setup.input(Random::point);
    Trial::expect(setup.output(), |i, _| matrix.transform_vector3(vectors[i]))
        .from(move |kernels, out| kernels.transform_vectors(&matrix, &vectors, out))
}

fn transform_vectors_in_place(setup: &mut Setup) -> Trial {
    let matrix = setup.random.matrix();
    Trial::expect(setup.state(Random::point), |_, vector| matrix.transform_vector3(vector))
        .from(move |kernels, vectors| kernels.transform_vectors_in_place(&matrix, vectors))
}

fn project_points(setup: &mut Setup) -> Trial {
    let matrix = projection(&mut setup.random);
    let points = setup.input(Random::point);
    Trial::expect(setup.output(), |i, _| matrix.project_point3(points[i]))
        .from(move |kernels, out| kernels.project_points(&matrix, &points, out))
}

fn project_points_in_place(setup: &mut Setup) -> Trial {
    let matrix = projection(&mut setup.random);
    Trial::expect(setup.state(Random::point), |_, point| matrix.project_point3(point))
        .from(move |kernels, points| kernels.project_points_in_place(&matrix, points))
}

/// A pinhole camera. Left at the origin, it gives a `w` of zero to every point whose `z` is zero.
fn projection(random: &mut Random) -> Mat4 {
    let pinhole = Mat4::from_cols(Vec4::X, Vec4::Y, Vec4::W, Vec4::Z);
    if random.rarely(2) { pinhole } else { pinhole * random.matrix() }
}
