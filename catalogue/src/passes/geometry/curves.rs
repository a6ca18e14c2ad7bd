use swathe::geometry::Keyed;
use swathe::{Vec2, Vec3, Vec4, VectorCurve, Wrap};

use crate::data::floats_mut;
use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("evaluate_vector_curve/vec3", exact::<Vec3>, 0xb24c_56e7_ee76_2c98),
    Pass::new("evaluate_vector_curve/vec4", exact::<Vec4>, 0x4b31_6368_1a62_5e2b),
    Pass::new("evaluate_baked_curve/f32", baked::<f32>, 0x8974_01fa_710d_b6e0),
    Pass::new("evaluate_baked_curve/vec2", baked::<Vec2>, 0xb669_02b2_b64b_6664),
    Pass::new("evaluate_baked_curve/vec4", baked::<Vec4>, 0xd0bb_3bff_a2ee_d142),
];

fn exact<T: Keyed>(setup: &mut Setup) -> Trial {
    let (curve, times) = (curve::<T>(&mut setup.random), setup.input(time));
    Trial::expect(setup.output(), |i, _| curve.evaluate(times[i]))
        .from(move |kernels, out| kernels.evaluate_vector_curve(&curve, &times, out))
}

fn baked<T: Keyed>(setup: &mut Setup) -> Trial {
    let table = curve::<T>(&mut setup.random).bake(0.05).expect("the curve is gentle");
    let times = setup.input(time);
    Trial::expect(setup.output(), |i, _| table.evaluate(times[i]))
        .from(move |kernels, out| kernels.evaluate_baked_curve(&table, &times, out))
}

/// A life from 0 to 1. A hostile source also draws its ends, and times outside it.
fn time(random: &mut Random) -> f32 {
    if random.rarely(4) { random.pick(&[0.0, 1.0, -0.3, 2.75]) } else { random.number(0.0, 1.0) }
}

/// Five keys from 0 to 1, or now and then one, with any wrapping.
fn curve<T: Keyed>(random: &mut Random) -> VectorCurve<T> {
    let count = if random.rarely(6) { 1 } else { 5 };
    let [before, after] = [(); 2].map(|()| match random.rarely(2) {
        true => random.pick(&[Wrap::Loop, Wrap::PingPong]),
        false => Wrap::Clamp,
    });
    let points = [0.0, 0.13, 0.4, 0.77, 1.0].map(|time| {
        let mut value = T::zeroed();
        floats_mut(&mut value).fill_with(|| random.between(0.0, 1.0));
        (time, value)
    });
    VectorCurve::smooth(&points[..count]).expect("the times rise").with_wrap(before, after)
}
