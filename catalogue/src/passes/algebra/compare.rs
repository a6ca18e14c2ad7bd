use swathe::Kernels;

use super::vector::pairs;
use crate::bits::Bits;
use crate::data::Data;
use crate::plan::Setup;
use crate::{Pass, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("less_than", |setup| compare(setup, f32::lt, |k, a, b, out| k.less_than(a, b, out)), 0x834d_3403_b0c9_87f4),
    Pass::new("at_most", |setup| compare(setup, f32::le, |k, a, b, out| k.at_most(a, b, out)), 0xf599_ee0a_cc5a_69c4),
    Pass::new("greater_than", |setup| compare(setup, f32::gt, |k, a, b, out| k.greater_than(a, b, out)), 0xd02c_fa42_22f5_68d5),
    Pass::new("at_least", |setup| compare(setup, f32::ge, |k, a, b, out| k.at_least(a, b, out)), 0x9dd1_c66e_5f14_a525),
];

fn compare(
    setup: &mut Setup,
    single: fn(&f32, &f32) -> bool,
    pass: fn(Kernels, &Data<f32>, &Data<f32>, &mut Bits),
) -> Trial {
    let (values, thresholds) = pairs(setup);
    Trial::expect(setup.mask(), |i, _| single(&values[i], &thresholds[i]))
        .from(move |kernels, chosen| pass(kernels, &values, &thresholds, chosen))
}
