use swathe::Vec3;

use super::matrices::model;
use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("transform_normals", transform_normals, 0xfce2_8b47_e40a_e699),
    Pass::new("transform_normals_in_place", transform_normals_in_place, 0xfce2_8b47_e40a_e699),
];

fn transform_normals(setup: &mut Setup) -> Trial {
    let (matrix, normals) = (model(&mut setup.random), setup.input(normal));
    Trial::expect(setup.output(), |i, _| matrix.transform_normal3(normals[i]))
        .from(move |kernels, out| kernels.transform_normals(&matrix, &normals, out))
}

fn transform_normals_in_place(setup: &mut Setup) -> Trial {
    let matrix = model(&mut setup.random);
    Trial::expect(setup.state(normal), |_, normal| matrix.transform_normal3(normal))
        .from(move |kernels, normals| kernels.transform_normals_in_place(&matrix, normals))
}

fn normal(random: &mut Random) -> Vec3 {
    let direction = random.direction();
    random.spoil(direction)
}
