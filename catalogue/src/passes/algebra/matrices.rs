use core::convert::identity;
use core::ops::Mul;

use swathe::algebra::Matrix;
use swathe::data::View;
use swathe::{Affine3, Mat4, Vec3};

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("mul_matrices/mat4/each", |setup| pairwise(setup, identity), 0xbc96_a461_9827_4993),
    Pass::new("mul_matrices/mat4", |setup| one_by_many(setup, identity), 0x8e0c_68ce_598f_3ec6),
    Pass::new("mul_matrices/affine3/each", |setup| pairwise(setup, Affine3::from_mat4), 0x965e_b3e1_2d93_769c),
    Pass::new("mul_matrices/affine3", |setup| one_by_many(setup, Affine3::from_mat4), 0x9062_252b_38c1_e358),
    Pass::new("premul_matrices_in_place/mat4", |setup| in_place(setup, identity), 0x5939_ea0e_2f84_4f1e),
    Pass::new("premul_matrices_in_place/affine3", |setup| in_place(setup, Affine3::from_mat4), 0x2bd7_700b_f379_0688),
    Pass::new("invert_affines", invert_affines, 0x8dbb_4549_9e34_ff34),
    Pass::new("invert_affines_in_place", invert_affines_in_place, 0x8dbb_4549_9e34_ff34),
    Pass::new("mul_matrices_in_place/mat4", |setup| behind(setup, identity), 0x5939_ea0e_2f84_4f1e),
    Pass::new("mul_matrices_in_place/affine3", |setup| behind(setup, Affine3::from_mat4), 0x2bd7_700b_f379_0688),
];

fn pairwise<T: Matrix + Mul<Output = T>>(setup: &mut Setup, convert: fn(Mat4) -> T) -> Trial {
    let draw = |random: &mut Random| convert(model(random));
    let (a, b) = (setup.input(draw), setup.input(draw));
    Trial::expect(setup.output(), |i, _| a[i] * b[i])
        .from(move |kernels, out| kernels.mul_matrices(&a, &b, out))
}

fn one_by_many<T: Matrix + Mul<Output = T>>(setup: &mut Setup, convert: fn(Mat4) -> T) -> Trial {
    let a = convert(setup.random.matrix());
    let b = setup.input(|random| convert(model(random)));
    Trial::expect(setup.output(), |i, _| a * b[i])
        .from(move |kernels, out| kernels.mul_matrices(View::shared(a), &b, out))
}

/// Nothing here scales, so a benchmark that repeats the product never reaches the subnormals.
fn in_place<T: Matrix + Mul<Output = T>>(setup: &mut Setup, convert: fn(Mat4) -> T) -> Trial {
    let draw = |random: &mut Random| convert(random.matrix());
    let a = setup.input(draw);
    Trial::expect(setup.state(draw), |i, b| a[i] * b)
        .from(move |kernels, b| kernels.premul_matrices_in_place(&a, b))
}

fn behind<T: Matrix + Mul<Output = T>>(setup: &mut Setup, convert: fn(Mat4) -> T) -> Trial {
    let draw = |random: &mut Random| convert(random.matrix());
    let (a, b) = (setup.state(draw), setup.input(draw));
    Trial::expect(a, |i, a| a * b[i]).from(move |kernels, a| kernels.mul_matrices_in_place(a, &b))
}

fn invert_affines(setup: &mut Setup) -> Trial {
    let maps = setup.input(|random| Affine3::from_mat4(model(random)));
    Trial::expect(setup.output(), |i, _| maps[i].inverse())
        .from(move |kernels, out| kernels.invert_affines(&maps, out))
}

fn invert_affines_in_place(setup: &mut Setup) -> Trial {
    Trial::expect(setup.state(|random| Affine3::from_mat4(model(random))), |_, map| map.inverse())
        .from(|kernels, maps| kernels.invert_affines_in_place(maps))
}

/// An unevenly scaled placement, which is now and then flat or nearly so.
pub(crate) fn model(random: &mut Random) -> Mat4 {
    let scale = Vec3::from_array([(); 3].map(|()| random.number(0.5, 2.0)));
    let mut model = random.matrix() * Mat4::from_scale(scale);
    if random.rarely(6) {
        model.y_axis = model.x_axis + model.y_axis * random.pick(&[0.0, 1e-7, 1e-4, 1e-2]);
    }
    random.spoil(model)
}
