use core::array::from_fn;
use core::f32::consts::PI;

use swathe::{Cone, FlatCone, Sphere, Vec3, math};

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

pub(crate) const PASSES: &[Pass] = &[
    Pass::new("points_in_cone", points_in_cone, 0x9780_e255_0243_58a4),
    Pass::new("spheres_in_cone", spheres_in_cone, 0xd3c1_847e_90be_25f5),
    Pass::new("points_in_flat_cone", points_in_flat_cone, 0xf4a5_7c75_fad4_5be5),
    Pass::new("points_in_cones/10", points_in_cones, 0xf9b8_be3d_ab62_df24),
    Pass::new("spheres_in_cones/3", spheres_in_cones, 0x229e_fb18_9516_1db4),
    Pass::new("points_in_flat_cones/3", points_in_flat_cones, 0x2446_d6ae_a586_3d44),
    Pass::new("cones_containing", cones_containing, 0xdd19_ba8c_c67f_a3e5),
];

fn cones_containing(setup: &mut Setup) -> Trial {
    let around = Cone::new(Vec3::ZERO, Vec3::Z, PI, 20.0).expect("it is a ball");
    let (apexes, targets) =
        (setup.input(|it| point_near(&around, it)), setup.input(|it| point_near(&around, it)));
    let (axes, angles) = (setup.input(Random::point), setup.input(|random| random.number(0.0, PI)));
    let ranges = setup.input(|random| random.number(10.0, 40.0));
    Trial::expect(setup.mask(), |i, _| {
        Cone::new(apexes[i], axes[i], angles[i], ranges[i])
            .is_ok_and(|cone| cone.contains(targets[i]))
    })
    .from(move |kernels, sees| {
        kernels.cones_containing(&apexes, &axes, &angles, &ranges, &targets, sees)
    })
}

fn points_in_cone(setup: &mut Setup) -> Trial {
    let cone = cone(&mut setup.random);
    let points = setup.input(|random| point_near(&cone, random));
    Trial::expect(setup.mask(), |i, _| cone.contains(points[i]))
        .from(move |kernels, inside| kernels.points_in_cone(&cone, &points, inside))
}

fn spheres_in_cone(setup: &mut Setup) -> Trial {
    let cone = cone(&mut setup.random);
    let spheres = setup.input(|random| sphere_near(&cone, random));
    Trial::expect(setup.mask(), |i, _| cone.overlaps_sphere(spheres[i]))
        .from(move |kernels, inside| kernels.spheres_in_cone(&cone, &spheres, inside))
}

fn points_in_flat_cone(setup: &mut Setup) -> Trial {
    let (cone, up) = flat_cone(&mut setup.random);
    let points = setup.input(|random| point_over(&cone, up, random));
    Trial::expect(setup.mask(), |i, _| cone.contains(points[i]))
        .from(move |kernels, inside| kernels.points_in_flat_cone(&cone, &points, inside))
}

/// More cones than one read of the points serves.
fn points_in_cones(setup: &mut Setup) -> Trial {
    let cones: [Cone; 10] = from_fn(|_| cone(&mut setup.random));
    let points = setup.input(|random| point_near(&random.pick(&cones), random));
    Trial::expect(setup.masks(), |i, _| cones.map(|cone| cone.contains(points[i])))
        .from(move |kernels, inside| kernels.points_in_cones(&cones, &points, inside))
}

fn spheres_in_cones(setup: &mut Setup) -> Trial {
    let cones: [Cone; 3] = from_fn(|_| cone(&mut setup.random));
    let spheres = setup.input(|random| sphere_near(&random.pick(&cones), random));
    Trial::expect(setup.masks(), |i, _| cones.map(|cone| cone.overlaps_sphere(spheres[i])))
        .from(move |kernels, inside| kernels.spheres_in_cones(&cones, &spheres, inside))
}

fn points_in_flat_cones(setup: &mut Setup) -> Trial {
    let drawn: [(FlatCone, Vec3); 3] = from_fn(|_| flat_cone(&mut setup.random));
    let points = setup.input(|random| point_over(&drawn[2].0, drawn[2].1, random));
    let cones = drawn.map(|(cone, _)| cone);
    Trial::expect(setup.masks(), |i, _| cones.map(|cone| cone.contains(points[i])))
        .from(move |kernels, inside| kernels.points_in_flat_cones(&cones, &points, inside))
}

pub(crate) fn cone(random: &mut Random) -> Cone {
    let half_angle = if random.rarely(2) {
        random.pick(&[0.0, 1e-4, 0.2, PI / 2.0, 2.0, 3.0, PI])
    } else {
        random.between(0.5, 1.2)
    };
    let range = if random.rarely(2) { random.pick(&[0.0, 1e25, f32::INFINITY]) } else { 120.0 };
    let apex = random.direction() * random.between(0.0, 20.0);
    Cone::new(apex, random.direction(), half_angle, range).expect("the cone is well formed")
}

/// A point anywhere, or now and then one within rounding of the cone's side, far end or apex.
fn point_near(cone: &Cone, random: &mut Random) -> Vec3 {
    if !random.rarely(2) {
        return random.point();
    }
    let across = cone.axis().cross(random.direction()).normalize();
    let (sin, cos) = math::sin_cos(cone.half_angle() + random.between(-1e-6, 5e-6));
    let direction =
        if random.rarely(3) { random.direction() } else { cone.axis() * cos + across * sin };
    let inside = random.between(0.0, 100.0);
    let distance = random.pick(&[inside, inside, cone.range(), Cone::APEX_RADIUS, 1e24]);
    cone.apex() + direction * (distance * random.between(0.999_999, 1.000_001))
}

/// A sphere anywhere, or now and then one whose surface passes through such a point.
fn sphere_near(cone: &Cone, random: &mut Random) -> Sphere {
    let (point, radius) = (point_near(cone, random), random.number(0.1, 2.0));
    let away = random.pick(&[(point - cone.apex()).normalize(), -cone.axis(), Vec3::ZERO]);
    Sphere::new(point + away * radius, radius)
}

/// A flat cone, and its ground's normal.
fn flat_cone(random: &mut Random) -> (FlatCone, Vec3) {
    let up = if random.rarely(2) { random.direction() } else { Vec3::Y };
    cone(random).flatten(up).map_or_else(|_| flat_cone(random), |flat| (flat, up))
}

/// A point anywhere, or now and then one over a side, the far end or the apex.
fn point_over(flat: &FlatCone, up: Vec3, random: &mut Random) -> Vec3 {
    let cone = flat.level_cone();
    let point = point_near(cone, random);
    if !random.rarely(2) {
        return point;
    }
    let side = cone.axis().rotate_axis(up, cone.half_angle() + random.between(-1e-6, 5e-6));
    cone.apex() + side * point.distance(cone.apex()) + up * random.number(-9.0, 9.0)
}
