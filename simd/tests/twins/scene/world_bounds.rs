use swathe_scalar::{Aabb, Affine3, Sphere, Vec3};

use crate::support::Random;

#[test]
fn boxes_reach_the_world_alike() {
    let local = |r: &mut Random| {
        let (a, b): (Vec3, Vec3) = (r.any(), r.any());
        if r.rarely(6) { Aabb::new(a, b) } else { Aabb::new(a.min(b), a.max(b)) }
    };
    twins!(|r: &mut Random| (r.any(), local(r)), |map: Affine3, local: Aabb| -> Aabb {
        map.transform_aabb(local)
    });
}

#[test]
fn spheres_reach_the_world_alike() {
    let inputs = |r: &mut Random| (r.any(), Sphere::new(r.any(), r.around(0.0, 5.0)));
    twins!(inputs, |map: Affine3, local: Sphere| -> Sphere { map.transform_sphere(local) });
}
