use swathe::motion::Integrate;
use swathe::{Plane, Quat, Vec2, Vec3, math};

use crate::plan::Setup;
use crate::{Pass, Random, Trial};

#[rustfmt::skip]
pub(crate) const PASSES: &[Pass] = &[
    Pass::new("advance/f32", |setup| advance(setup, math::advance), 0x0929_67b7_264e_205d),
    Pass::new("advance/vec2", |setup| advance(setup, Vec2::advance), 0x94b9_5629_0856_65c8),
    Pass::new("advance/vec3", |setup| advance(setup, Vec3::advance), 0x9c27_788c_6d46_c7d6),
    Pass::new("integrate/f32", |setup| fall(setup, math::integrate), 0x26b8_06c7_af5f_d05d),
    Pass::new("integrate/vec2", |setup| fall(setup, Vec2::integrate), 0xc9ce_e6a7_f76d_18e6),
    Pass::new("integrate/vec3", |setup| fall(setup, Vec3::integrate), 0xace6_f8fb_01d2_96a0),
    Pass::new("integrate/f32/each", |setup| accelerate(setup, math::integrate), 0x2f78_ec92_2184_6e1a),
    Pass::new("integrate/vec2/each", |setup| accelerate(setup, Vec2::integrate), 0xbcc5_1241_d23e_6048),
    Pass::new("integrate/vec3/each", |setup| accelerate(setup, Vec3::integrate), 0x924d_9217_8c2b_5560),
    Pass::new("integrate_force/f32", |setup| push(setup, math::integrate_force), 0xda7c_d2d8_f0e1_10f4),
    Pass::new("integrate_force/vec2", |setup| push(setup, Vec2::integrate_force), 0x4dbe_1ebd_3e5c_583c),
    Pass::new("integrate_force/vec3", |setup| push(setup, Vec3::integrate_force), 0x1a5e_e47b_8aa6_0375),
    Pass::new("spin", spin, 0xff59_d002_f256_5830),
    Pass::new("bounce", bounce, 0xa8e9_70b7_e7d9_fed7),
];

fn advance<T: Integrate>(setup: &mut Setup, single: fn(T, T, f32) -> T) -> Trial {
    let (positions, velocities) = (setup.state(Random::point), setup.input(Random::point));
    let dt = setup.random.dt();
    Trial::expect(positions, |i, position| single(position, velocities[i], dt))
        .from(move |kernels, positions| kernels.advance(positions, &velocities, dt))
}

fn fall<T: Integrate>(setup: &mut Setup, single: fn(T, &mut T, T, f32) -> T) -> Trial {
    let (gravity, dt) = (setup.random.point(), setup.random.dt());
    let bodies = (setup.state(Random::point), setup.state(Random::point));
    Trial::expect(bodies, |_, (p, mut v)| (single(p, &mut v, gravity, dt), v)).from(
        move |kernels, (p, v)| kernels.integrate(p, v, swathe::data::View::shared(gravity), dt),
    )
}

fn accelerate<T: Integrate>(setup: &mut Setup, single: fn(T, &mut T, T, f32) -> T) -> Trial {
    let bodies = (setup.state(Random::point), setup.state(Random::point));
    let (accelerations, dt) = (setup.input(Random::point), setup.random.dt());
    Trial::expect(bodies, |i, (p, mut v)| (single(p, &mut v, accelerations[i], dt), v))
        .from(move |kernels, (p, v)| kernels.integrate(p, v, &accelerations, dt))
}

fn push<T: Integrate>(setup: &mut Setup, single: fn(T, &mut T, T, f32, f32) -> T) -> Trial {
    let bodies = (setup.state(Random::point), setup.state(Random::point));
    let (forces, masses) =
        (setup.input(Random::point), setup.input(|random| random.number(0.1, 50.0)));
    let dt = setup.random.dt();
    Trial::expect(bodies, |i, (p, mut v)| (single(p, &mut v, forces[i], masses[i], dt), v))
        .from(move |kernels, (p, v)| kernels.integrate_force(p, v, &forces, &masses, dt))
}

fn spin(setup: &mut Setup) -> Trial {
    let rotations = setup.state(|random| {
        let rotation: Quat = random.rotation();
        random.spoil(rotation)
    });
    // The larger velocities turn more than a quarter turn in a step.
    let velocities = setup.input(|random| {
        if random.rarely(2) {
            random.point()
        } else {
            random.direction() * random.between(0.0, 12.0)
        }
    });
    let dt = setup.random.dt();
    Trial::expect(rotations, |i, rotation| rotation.spin(velocities[i], dt))
        .from(move |kernels, rotations| kernels.spin(rotations, &velocities, dt))
}

fn bounce(setup: &mut Setup) -> Trial {
    let plane = Plane { normal: setup.random.direction(), d: setup.random.number(-20.0, 20.0) };
    let balls = (setup.state(Random::point::<Vec3>), setup.state(Random::point::<Vec3>));
    // Now and then a ball just touches.
    let radii = setup.input_by_index(|random, i| {
        if random.rarely(5) { plane.signed_distance(balls.0[i]) } else { random.number(0.0, 2.0) }
    });
    let restitution = setup.input(|random| random.number(0.0, 1.0));
    Trial::expect(balls, |i, (p, mut v)| (p.bounce(&mut v, plane, radii[i], restitution[i]), v))
        .from(move |kernels, (p, v)| kernels.bounce(p, v, &plane, &radii, &restitution))
}
