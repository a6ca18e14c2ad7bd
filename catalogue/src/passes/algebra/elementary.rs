use core::f32::consts::FRAC_PI_2;

use swathe::math;

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("sin_cos", sin_cos, 0x5d60_3b8e_01f1_bdc2),
    Pass::new("atan2", atan2, 0x32b9_470c_7be7_0887),
    Pass::new("exp", exp, 0x3e44_be62_bd83_ba5e),
    Pass::new("exp_in_place", exp_in_place, 0x3e44_be62_bd83_ba5e),
];

fn sin_cos(setup: &mut Setup) -> Trial {
    let angles = setup.input(angle);
    Trial::expect((setup.output(), setup.output()), |i, _| math::sin_cos(angles[i]))
        .from(move |kernels, (sines, cosines)| kernels.sin_cos(&angles, sines, cosines))
}

fn atan2(setup: &mut Setup) -> Trial {
    let (y, x) = (setup.input(coordinate), setup.input(coordinate));
    Trial::expect(setup.output(), |i, _| math::atan2(y[i], x[i]))
        .from(move |kernels, out| kernels.atan2(&y, &x, out))
}

fn exp(setup: &mut Setup) -> Trial {
    let x = setup.input(exponent);
    Trial::expect(setup.output(), |i, _| math::exp(x[i]))
        .from(move |kernels, out| kernels.exp(&x, out))
}

fn exp_in_place(setup: &mut Setup) -> Trial {
    Trial::expect(setup.state(exponent), |_, x| math::exp(x))
        .from(|kernels, x| kernels.exp_in_place(x))
}

/// Now and then on an axis, on either side of where the reduction changes.
fn angle(random: &mut Random) -> f32 {
    if random.rarely(4) {
        math::round(random.between(-6e3, 6e3)) * FRAC_PI_2
    } else {
        random.number(-10.0, 10.0)
    }
}

/// Often such that a pair lies on an axis, on a diagonal or at the origin.
fn coordinate(random: &mut Random) -> f32 {
    if random.rarely(3) {
        random.pick(&[0.0, 1.0, f32::INFINITY]) * random.pick(&[1.0, -1.0])
    } else {
        random.point()
    }
}

/// Now and then near overflow, or with a subnormal result.
fn exponent(random: &mut Random) -> f32 {
    if random.rarely(4) {
        random.between(85.0, 106.0) * random.pick(&[1.0, -1.0])
    } else {
        random.number(-10.0, 10.0)
    }
}
