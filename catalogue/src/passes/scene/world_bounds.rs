use swathe::{Aabb, Sphere, Vec3};

use crate::passes::algebra::compose::affine;
use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("transform_aabbs", transform_aabbs, 0x8f7f_389f_b5f6_b1ba),
    Pass::new("transform_spheres", transform_spheres, 0x5838_8c80_9e58_4edb),
];

fn transform_aabbs(setup: &mut Setup) -> Trial {
    let (maps, boxes) = (setup.input(affine), setup.input(local_box));
    Trial::expect(setup.output(), |i, _| maps[i].transform_aabb(boxes[i]))
        .from(move |kernels, out| kernels.transform_aabbs(&maps, &boxes, out))
}

fn transform_spheres(setup: &mut Setup) -> Trial {
    let maps = setup.input(affine);
    let spheres = setup.input(|random| Sphere::new(random.point(), random.number(0.0, 5.0)));
    Trial::expect(setup.output(), |i, _| maps[i].transform_sphere(spheres[i]))
        .from(move |kernels, out| kernels.transform_spheres(&maps, &spheres, out))
}

fn local_box(random: &mut Random) -> Aabb {
    if random.rarely(12) {
        return random.pick(&[Aabb::EMPTY, Aabb::new(Vec3::NEG_INFINITY, Vec3::INFINITY)]);
    }
    let half_size = Vec3::from_array([(); 3].map(|()| random.number(0.0, 5.0)));
    Aabb::from_center_half_size(random.point(), half_size)
}
