use swathe::{Plane, Vec3, ballistics};

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("ballistic_positions", ballistic_positions, 0xa3a5_7139_d2b0_5406),
    Pass::new("integrate_with_bounce", integrate_with_bounce, 0xe346_9af8_9243_8a9d),
];

fn ballistic_positions(setup: &mut Setup) -> Trial {
    let (origins, launches) = (setup.input(Random::point), setup.input(Random::point));
    let (gravity, times) = (setup.random.point(), setup.input(|random| random.number(0.0, 5.0)));
    Trial::expect(setup.output(), |i, _| {
        ballistics::position(origins[i], launches[i], gravity, times[i])
    })
    .from(move |kernels, out| {
        kernels.ballistic_positions(&origins, &launches, gravity, &times, out)
    })
}

fn integrate_with_bounce(setup: &mut Setup) -> Trial {
    let plane = Plane { normal: setup.random.direction(), d: setup.random.number(-20.0, 20.0) };
    let balls = (setup.state(Random::point::<Vec3>), setup.state(Random::point::<Vec3>));
    let pulls =
        setup.input(|random| if random.rarely(3) { random.point() } else { plane.normal * -9.81 });
    // Now and then a ball just touches, or will within the step.
    let radii = setup.input_by_index(|random, i| {
        let gap = random.pick(&[0.0, 1e-3, 0.5]);
        if random.rarely(3) {
            plane.signed_distance(balls.0[i]) - gap
        } else {
            random.number(0.0, 2.0)
        }
    });
    let (restitution, dt) = (setup.input(|random| random.number(0.0, 1.0)), setup.random.dt());
    Trial::expect(balls, |i, (p, mut v)| {
        (p.integrate_with_bounce(&mut v, pulls[i], plane, radii[i], restitution[i], dt), v)
    })
    .from(move |kernels, (p, v)| {
        kernels.integrate_with_bounce(p, v, &pulls, &plane, &radii, &restitution, dt)
    })
}
