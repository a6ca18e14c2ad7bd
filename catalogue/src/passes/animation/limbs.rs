use swathe::{Quat, Reach, Vec3};

use crate::passes::algebra::vector::pairs;
use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("aim", aim, 0xd825_79c2_a6f7_fafb),
    Pass::new("reach", reach, 0xea3f_a991_1c79_6b01),
];

fn aim(setup: &mut Setup) -> Trial {
    let ((forward, up), (directions, poles)) = (pairs::<Vec3>(setup), pairs::<Vec3>(setup));
    Trial::expect(setup.output(), |i, _| Quat::aim(forward[i], up[i], directions[i], poles[i]))
        .from(move |kernels, out| kernels.aim(&forward, &up, &directions, &poles, out))
}

/// Now and then a limb is straight or folded, has a bone of no length, or has its pole or its target in line.
fn reach(setup: &mut Setup) -> Trial {
    let roots = setup.input(Random::point::<Vec3>);
    let middles =
        setup.input_by_index(|random, i| roots[i] + random.direction() * random.number(1.0, 3.0));
    let mut nearby = || {
        setup.input_by_index(|random, i| match random.rarely(4) {
            true => roots[i].lerp(middles[i], random.pick(&[0.0, 1.0, 2.0, -0.5])),
            false => middles[i] + random.direction() * random.number(1.0, 3.0),
        })
    };
    let (ends, targets) = (nearby(), nearby());
    let poles =
        setup.input_by_index(
            |random, i| if random.rarely(4) { targets[i] - roots[i] } else { random.point() },
        );
    Trial::expect(([(); 2].map(|()| setup.output()), setup.mask()), |i, _| {
        let reach = Reach::new([roots[i], middles[i], ends[i]], targets[i], poles[i]);
        ([reach.upper_turn, reach.lower_turn], reach.arrives)
    })
    .from(move |kernels, ([upper, lower], arrives)| {
        kernels.reach((&roots, &middles, &ends), &targets, &poles, (upper, lower, arrives));
    })
}
