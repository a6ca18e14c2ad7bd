use swathe::Aabb;

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

pub(crate) const PASSES: &[Pass] = &[Pass::new("bounds", bounds, 0x0e47_89ec_f78c_e6e9)];

fn bounds(setup: &mut Setup) -> Trial {
    let points = setup.state(Random::point);
    Trial::expect(None, |_, _| Aabb::from_points(points.drawn().iter().copied()))
        .from(move |kernels, bounds| *bounds = kernels.bounds(&points))
}
