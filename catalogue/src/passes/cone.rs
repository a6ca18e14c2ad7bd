use core::f32::consts::PI;

use swathe::{Cone, Vec3, math};

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

pub(super) const PASSES: &[Pass] =
    &[Pass::new("points_in_cone", points_in_cone, 0x9780_e255_0243_58a4)];

fn points_in_cone(setup: &mut Setup) -> Trial {
    let cone = cone(&mut setup.random);
    let points = setup.input(|random| point_near(&cone, random));
    Trial::expect(setup.mask(), |i, _| cone.contains(points[i]))
        .from(move |kernels, inside| kernels.points_in_cone(&cone, &points, inside))
}

pub(super) fn cone(random: &mut Random) -> Cone {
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
