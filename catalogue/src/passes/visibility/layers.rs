use crate::plan::Setup;
use crate::{Pass, Random, Trial};

pub(crate) const PASSES: &[Pass] = &[
    Pass::new("in_any_layer", in_any_layer, 0x36c9_60f8_38f9_bb34),
    Pass::new("in_all_layers", in_all_layers, 0xa486_ac86_1c7d_7714),
    Pass::new("at_level", at_level, 0xf448_4c5c_bc6d_5604),
];

fn in_any_layer(setup: &mut Setup) -> Trial {
    let (wanted, layers) = (flags(&mut setup.random), setup.input(flags));
    Trial::expect(setup.mask(), |i, _| layers[i] & wanted != 0)
        .from(move |kernels, chosen| kernels.in_any_layer(&layers, wanted, chosen))
}

fn in_all_layers(setup: &mut Setup) -> Trial {
    let (wanted, layers) = (flags(&mut setup.random), setup.input(|random| !flags(random)));
    Trial::expect(setup.mask(), |i, _| layers[i] & wanted == wanted)
        .from(move |kernels, chosen| kernels.in_all_layers(&layers, wanted, chosen))
}

fn at_level(setup: &mut Setup) -> Trial {
    let level = setup.random.bits() % 4;
    let levels =
        setup.input(|random| if random.rarely(4) { flags(random) } else { random.bits() % 4 });
    Trial::expect(setup.mask(), |i, _| levels[i] == level)
        .from(move |kernels, chosen| kernels.at_level(&levels, level, chosen))
}

/// A few flags, or now and then bits that a float would take for a zero or a NaN.
fn flags(random: &mut Random) -> u32 {
    if random.rarely(3) {
        random.pick(&[0, 1 << 31, 0x7f80_0001, u32::MAX])
    } else {
        random.bits() & random.bits() & random.bits()
    }
}
