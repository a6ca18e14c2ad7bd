use swathe::data::Element;
use swathe::{Affine3, Mask, Vec3};

use crate::plan::Setup;
use crate::store::Plain;
use crate::{Pass, Random, Trial};

pub(crate) const PASSES: &[Pass] = &[
    Pass::new("write_indices", write_indices, 0xd241_7b06_d3ce_612e),
    Pass::new("compact/f32", compact::<f32>, 0x4343_8ce4_7512_1a39),
    Pass::new("compact/vec3", compact::<Vec3>, 0xc1ed_dfc6_ff4e_5475),
    Pass::new("compact/affine3", compact::<Affine3>, 0x1614_c251_f26d_64e2),
];

fn write_indices(setup: &mut Setup) -> Trial {
    let mask = chosen(setup);
    let mut ones = mask.iter_ones();
    Trial::expect(Plain::new(vec![u32::MAX; mask.len()]), |_, unused| {
        ones.next().map_or(unused, |i| i as u32)
    })
    .from(move |_, list| _ = mask.write_indices(&mut list.current))
}

fn compact<T: Element>(setup: &mut Setup) -> Trial {
    let (mask, values) = (chosen(setup), setup.input(Random::point::<T>));
    let out = setup.output::<T>();
    // Any length will do for the output, so it is not an argument to make too long.
    setup.drawn -= 1;
    let mut ones = mask.iter_ones();
    Trial::expect(out, |_, old| ones.next().map_or(old, |i| values[i]))
        .from(move |kernels, out| _ = kernels.compact(&values, &mask, out))
}

/// A fifth of the entities, or now and then none, a few or all.
pub(super) fn chosen(setup: &mut Setup) -> Mask {
    let (len, random) = (setup.mask().len(), &mut setup.random);
    let share = if random.rarely(2) { random.pick(&[0.0, 0.01, 0.9, 1.0]) } else { 0.2 };
    (0..len).map(|_| random.between(0.0, 1.0) < share).collect()
}
