use swathe::math::{self, Ease};

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("smoothstep", smoothstep, 0x1096_693f_3b55_1a9d),
    Pass::new("ease", ease, 0x3fb3_9c6b_4e29_7921),
    Pass::new("ease_in_place", ease_in_place, 0x3fb3_9c6b_4e29_7921),
];

fn smoothstep(setup: &mut Setup) -> Trial {
    let (values, starts) = (setup.input(Random::point), setup.input(|r| r.number(-80.0, 0.0)));
    let ends =
        setup.input_by_index(|r, i| if r.rarely(6) { starts[i] } else { r.number(1.0, 80.0) });
    Trial::expect(setup.output(), |i, _| math::smoothstep(values[i], starts[i], ends[i]))
        .from(move |kernels, out| kernels.smoothstep(&values, &starts, &ends, out))
}

fn ease(setup: &mut Setup) -> Trial {
    let (ease, t) = (easing(&mut setup.random), setup.input(time));
    Trial::expect(setup.output(), |i, _| ease.apply(t[i]))
        .from(move |kernels, out| kernels.ease(ease, &t, out))
}

fn ease_in_place(setup: &mut Setup) -> Trial {
    let (ease, t) = (easing(&mut setup.random), setup.state(time));
    Trial::expect(t, |_, t| ease.apply(t)).from(move |kernels, t| kernels.ease_in_place(ease, t))
}

/// The ordinary one leads towards 1, so a benchmark that repeats it never reaches the subnormals.
fn easing(random: &mut Random) -> Ease {
    // The hashes must not change when an easing is added.
    if random.rarely(1) { random.pick(&Ease::ALL[..33]) } else { Ease::CubicOut }
}

fn time(random: &mut Random) -> f32 {
    if random.rarely(4) {
        random.pick(&[-0.5, 0.0, 0.5, 1.0, 1.5])
    } else {
        random.number(0.0, 1.0)
    }
}
