use std::array;

use swathe::Kernels;
use swathe::math::{remap, remap_clamped};

use crate::passes::parameter::{Draw, Parameter};
use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("remap", |setup| copying(setup, Parameter::shared, false), 0x2c23_298e_7095_97b0),
    Pass::new("remap/each", |setup| copying(setup, Parameter::each, false), 0x31ae_2874_fbc7_f8ba),
    Pass::new("remap_in_place", |setup| in_place(setup, Parameter::shared, false), 0x2c23_298e_7095_97b0),
    Pass::new("remap_clamped", |setup| copying(setup, Parameter::shared, true), 0xc97a_4635_0ace_250d),
    Pass::new("remap_clamped_in_place/each", |setup| in_place(setup, Parameter::each, true), 0x5c70_ccab_a485_6ed3),
];

/// The ends of the input range and of the output range.
type Ends = [Parameter; 4];

fn copying(setup: &mut Setup, end: Draw, clamped: bool) -> Trial {
    let values = setup.input(number);
    let ends: Ends = array::from_fn(|_| end(setup, number));
    Trial::expect(setup.output(), |i, _| single(values[i], &ends, i, clamped)).from(
        move |kernels, out| {
            let [a, b, c, d] = &ends;
            let pass = if clamped { Kernels::remap_clamped } else { Kernels::remap };
            pass(kernels, &values, a, b, c, d, out);
        },
    )
}

fn in_place(setup: &mut Setup, end: Draw, clamped: bool) -> Trial {
    let values = setup.state(number);
    let ends: Ends = array::from_fn(|_| end(setup, number));
    Trial::expect(values, |i, value| single(value, &ends, i, clamped)).from(
        move |kernels, values| {
            let [a, b, c, d] = &ends;
            let pass =
                if clamped { Kernels::remap_clamped_in_place } else { Kernels::remap_in_place };
            pass(kernels, values, a, b, c, d);
        },
    )
}

fn single(value: f32, ends: &Ends, index: usize, clamped: bool) -> f32 {
    let [a, b, c, d] = ends.each_ref().map(|end| end.at(index));
    if clamped { remap_clamped(value, a, b, c, d) } else { remap(value, a, b, c, d) }
}

/// Often such that a range is empty, or too wide for an `f32`.
fn number(random: &mut Random) -> f32 {
    if random.rarely(3) { random.pick(&[1.0, 3e38, -3e38]) } else { random.point() }
}
