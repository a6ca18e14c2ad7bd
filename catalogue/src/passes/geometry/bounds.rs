use swathe::{Aabb, Aabb2};

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("bounds", bounds, 0x0e47_89ec_f78c_e6e9),
    Pass::new("bounds/vec2", bounds2, 0xcb3b_e2f0_a25a_47e2),
];

fn bounds(setup: &mut Setup) -> Trial {
    let points = setup.state(Random::point);
    Trial::expect(None, |_, _| Aabb::from_points(points.drawn().iter().copied()))
        .from(move |kernels, bounds| *bounds = kernels.bounds(&points))
}

fn bounds2(setup: &mut Setup) -> Trial {
    let points = setup.state(Random::point);
    Trial::expect(None, |_, _| Aabb2::from_points(points.drawn().iter().copied()))
        .from(move |kernels, bounds| *bounds = kernels.bounds(&points))
}
