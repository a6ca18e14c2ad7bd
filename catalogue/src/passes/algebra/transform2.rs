use swathe::{Mat3, Vec2};

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("transform_points2", transform_points2, 0x3314_9304_9376_e9ed),
    Pass::new("transform_points2_in_place", transform_points2_in_place, 0x3314_9304_9376_e9ed),
    Pass::new("transform_vectors2", transform_vectors2, 0x5754_da19_3acf_7456),
    Pass::new("transform_vectors2_in_place", transform_vectors2_in_place, 0x5754_da19_3acf_7456),
];

fn transform_points2(setup: &mut Setup) -> Trial {
    let (matrix, points) = (map(&mut setup.random), setup.input(Random::point));
    Trial::expect(setup.output(), |i, _| matrix.transform_point2(points[i]))
        .from(move |kernels, out| kernels.transform_points2(&matrix, &points, out))
}

fn transform_points2_in_place(setup: &mut Setup) -> Trial {
    let matrix = map(&mut setup.random);
    Trial::expect(setup.state(Random::point), |_, point| matrix.transform_point2(point))
        .from(move |kernels, points| kernels.transform_points2_in_place(&matrix, points))
}

fn transform_vectors2(setup: &mut Setup) -> Trial {
    let (matrix, vectors) = (map(&mut setup.random), setup.input(Random::point));
    Trial::expect(setup.output(), |i, _| matrix.transform_vector2(vectors[i]))
        .from(move |kernels, out| kernels.transform_vectors2(&matrix, &vectors, out))
}

fn transform_vectors2_in_place(setup: &mut Setup) -> Trial {
    let matrix = map(&mut setup.random);
    Trial::expect(setup.state(Random::point), |_, vector| matrix.transform_vector2(vector))
        .from(move |kernels, vectors| kernels.transform_vectors2_in_place(&matrix, vectors))
}

/// A rotation and a translation of the plane, or now and then any matrix at all.
fn map(random: &mut Random) -> Mat3 {
    if random.rarely(2) {
        return random.point();
    }
    Mat3::from_scale_angle_translation(Vec2::ONE, random.between(-3.0, 3.0), random.point())
}
