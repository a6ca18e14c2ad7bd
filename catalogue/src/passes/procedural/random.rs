use core::ops::Range;

use swathe::data::Element;
use swathe::{HsvRanges, Kernels, Random as Generator};

use crate::data::Data;
use crate::plan::Setup;
use crate::store::Store;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("fill_f32", |setup| plain(setup, Generator::next_f32, Kernels::fill_f32), 0x21c7_f639_e9b7_ca19),
    Pass::new("fill_range_f32", range_f32, 0x679a_a847_5b9c_4054),
    Pass::new("fill_u32", |setup| plain(setup, Generator::next_u32, Kernels::fill_u32), 0x9e03_92ca_45e6_0c1c),
    Pass::new("fill_range_u32", range_u32, 0xeb27_0dff_ad77_f00d),
    Pass::new("fill_chance", chance, 0xa5cb_c4ac_2517_55b4),
    Pass::new("fill_on_unit_circle", |setup| plain(setup, Generator::on_unit_circle, Kernels::fill_on_unit_circle), 0xe90f_f0d4_0d68_1b9d),
    Pass::new("fill_in_unit_circle", |setup| plain(setup, Generator::in_unit_circle, Kernels::fill_in_unit_circle), 0x7707_d396_a8b1_4eb4),
    Pass::new("fill_on_unit_sphere", |setup| plain(setup, Generator::on_unit_sphere, Kernels::fill_on_unit_sphere), 0x7f89_8746_f766_1dcf),
    Pass::new("fill_in_unit_sphere", |setup| plain(setup, Generator::in_unit_sphere, Kernels::fill_in_unit_sphere), 0x1aab_3575_407e_abc6),
    Pass::new("fill_rotation", |setup| plain(setup, Generator::rotation, Kernels::fill_rotation), 0xc843_58c9_e0aa_abe8),
    Pass::new("fill_color_hsv", color_hsv, 0x60ac_8ce9_20fb_1760),
];

fn plain<T: Element>(
    setup: &mut Setup,
    single: fn(&mut Generator) -> T,
    pass: fn(Kernels, &mut Generator, &mut Data<T>),
) -> Trial {
    fill(setup.output(), &mut setup.random, single, pass)
}

fn range_f32(setup: &mut Setup) -> Trial {
    let Range { start, end } = float_range(&mut setup.random);
    fill(
        setup.output(),
        &mut setup.random,
        |generator| generator.range_f32(start..end),
        move |kernels, generator, out| kernels.fill_range_f32(generator, start..end, out),
    )
}

fn range_u32(setup: &mut Setup) -> Trial {
    let random = &mut setup.random;
    let (start, end) = if random.rarely(2) {
        (random.pick(&[0, 7]), random.pick(&[0, 8, 1_000_000_000, (1 << 31) + 9, u32::MAX]))
    } else {
        (1, 101)
    };
    fill(
        setup.output(),
        &mut setup.random,
        |generator| generator.range_u32(start..end),
        move |kernels, generator, out| kernels.fill_range_u32(generator, start..end, out),
    )
}

fn chance(setup: &mut Setup) -> Trial {
    let probability = setup.random.number(0.0, 1.0);
    fill(
        setup.mask(),
        &mut setup.random,
        |generator| generator.chance(probability),
        move |kernels, generator, out| kernels.fill_chance(generator, probability, out),
    )
}

fn color_hsv(setup: &mut Setup) -> Trial {
    let [hue, saturation, value, alpha] = [(); 4].map(|()| float_range(&mut setup.random));
    let ranges = HsvRanges { hue, saturation, value, alpha };
    let copy = ranges.clone();
    fill(
        setup.output(),
        &mut setup.random,
        |generator| generator.color_hsv(&copy),
        move |kernels, generator, out| kernels.fill_color_hsv(generator, &ranges, out),
    )
}

/// Expects `pass` to give each entity the single draw at its position.
fn fill<S: Store>(
    out: S,
    random: &mut Random,
    single: impl Fn(&mut Generator) -> S::Value,
    pass: impl Fn(Kernels, &mut Generator, &mut S) + 'static,
) -> Trial {
    // Now and then the position or the block's index carries, or wraps, part of the way through.
    let end = if random.rarely(2) { random.pick(&[1 << 32, 1 << 34, 0]) } else { random.seed() };
    let position = end.wrapping_sub((random.bits() % 200).into());
    let start = Generator::new(random.seed()).with_stream(random.bits()).with_position(position);
    Trial::expect(out, |i, _| single(&mut start.with_position(position.wrapping_add(i as u64))))
        .from(move |kernels, out| pass(kernels, &mut start.clone(), out))
}

fn float_range(random: &mut Random) -> Range<f32> {
    if random.rarely(8) { -3e38..3e38 } else { random.number(-0.5, 0.5)..random.number(0.5, 1.5) }
}
