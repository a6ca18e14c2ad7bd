use swathe::scene::Placed;
use swathe::{Aabb, Affine3, Sphere, Transform, Vec3};

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("shift_origin/vec3", |setup| shift(setup, |point: Vec3, origin| point - origin), 0x97ae_860e_f002_d6a6),
    Pass::new("shift_origin/transform", |setup| shift(setup, transform), 0x772f_1324_306b_181e),
    Pass::new("shift_origin/affine3", |setup| shift(setup, affine), 0x061c_75ff_8804_9c4a),
    Pass::new("shift_origin/sphere", |setup| shift(setup, sphere), 0xcc23_0a64_d3ba_bf3a),
    Pass::new("shift_origin/aabb", |setup| shift(setup, aabb), 0x1244_c154_019d_200b),
];

fn shift<T: Placed>(setup: &mut Setup, shifted: fn(T, Vec3) -> T) -> Trial {
    let origin = setup.random.point();
    Trial::expect(setup.state(Random::point), |_, value| shifted(value, origin))
        .from(move |kernels, values| kernels.shift_origin(values, origin))
}

fn transform(transform: Transform, origin: Vec3) -> Transform {
    transform.with_translation(transform.translation - origin)
}

fn affine(map: Affine3, origin: Vec3) -> Affine3 {
    Affine3::from_mat3_translation(map.matrix3, map.translation - origin)
}

fn sphere(sphere: Sphere, origin: Vec3) -> Sphere {
    Sphere::new(sphere.center - origin, sphere.radius)
}

fn aabb(bounds: Aabb, origin: Vec3) -> Aabb {
    Aabb::new(bounds.min - origin, bounds.max - origin)
}
