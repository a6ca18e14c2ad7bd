use swathe::geometry::{CastTarget, Convex};
use swathe::{Aabb, Capsule, Obb, Sphere, Triangle};

use super::scene::{Scene, Shape};
use crate::plan::Setup;
use crate::{Pass, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("cast_capsules/sphere", cast_capsules::<Sphere>, 0x400b_4d88_9b15_e3c6),
    Pass::new("cast_capsules/capsule", cast_capsules::<Capsule>, 0x3f0b_0910_4d78_34cf),
    Pass::new("cast_capsules/aabb", cast_capsules::<Aabb>, 0x62d3_b73b_10f8_e066),
    Pass::new("cast_capsules/obb", cast_capsules::<Obb>, 0x193d_454c_dfc0_dc0f),
    Pass::new("cast_capsules/triangle", cast_capsules::<Triangle>, 0xde05_e818_9514_2486),
    Pass::new("cast_spheres/capsule", cast_spheres::<Capsule>, 0x1745_6149_ff82_63ed),
    Pass::new("cast_spheres/triangle", cast_spheres::<Triangle>, 0xf7a6_69bb_4946_c815),
    Pass::new("shapes_in_capsule/capsule", shapes_in_capsule::<Capsule>, 0xb5cc_13cd_f655_0b95),
    Pass::new("shapes_in_capsule/obb", shapes_in_capsule::<Obb>, 0xb628_d827_f424_7745),
    Pass::new("distance_to_capsule/capsule", distance_to_capsule::<Capsule>, 0x160e_1811_2684_3e5f),
    Pass::new("distance_to_capsule/triangle", distance_to_capsule::<Triangle>, 0xda27_b213_7434_ec4e),
];

macro_rules! casts {
    ($($pass:ident of $mover:ident),+) => {$(
        fn $pass<T: Shape + CastTarget + Convex>(setup: &mut Setup) -> Trial {
            let scene = Scene::new(&mut setup.random);
            let movers = setup.input(|random| scene.small::<$mover>(random));
            let ways = setup.input(|random| scene.ray(random).direction);
            let limits = setup.input(|random| scene.max_distance(random));
            let targets = setup.input(|random| scene.small::<T>(random));
            Trial::expect(setup.output(), |i, _| {
                movers[i].cast(ways[i], limits[i], targets[i]).map_or(f32::INFINITY, |hit| hit.distance)
            })
            .from(move |kernels, out| kernels.$pass(&movers, &ways, &limits, &targets, out))
        }
    )+};
}

casts!(cast_capsules of Capsule, cast_spheres of Sphere);

fn shapes_in_capsule<T: Shape + CastTarget + Convex>(setup: &mut Setup) -> Trial {
    let scene = Scene::new(&mut setup.random);
    let capsules = setup.input(|random| scene.small::<Capsule>(random));
    let shapes = setup.input(|random| scene.small::<T>(random));
    Trial::expect(setup.mask(), |i, _| capsules[i].overlaps(shapes[i]))
        .from(move |kernels, overlap| kernels.shapes_in_capsule(&capsules, &shapes, overlap))
}

/// Only a hostile trial has no limit.
fn distance_to_capsule<T: Shape + CastTarget + Convex>(setup: &mut Setup) -> Trial {
    let scene = Scene::new(&mut setup.random);
    let max = if setup.random.rarely(2) { scene.max_distance(&mut setup.random) } else { 10.0 };
    let capsules = setup.input(|random| scene.small::<Capsule>(random));
    let shapes = setup.input(|random| scene.small::<T>(random));
    Trial::expect(setup.output(), |i, _| {
        Some(capsules[i].distance_to(shapes[i])).filter(|&it| it <= max).unwrap_or(f32::INFINITY)
    })
    .from(move |kernels, out| kernels.distance_to_capsule(&capsules, max, &shapes, out))
}
