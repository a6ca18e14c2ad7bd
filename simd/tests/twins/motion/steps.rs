use swathe_scalar::{Plane, Quat, Vec2, Vec3, ballistics};
use swathe_simd::ballistics as lane_ballistics;

use crate::support::Random;

/// A mass, a top speed and a time step.
fn step(r: &mut Random) -> (f32, f32, f32) {
    (r.around(0.0, 1.5).powi(3), r.around(0.0, 20.0), r.around(0.0, 0.1))
}

#[test]
fn numbers_match() {
    twins!(|r| (r.any(), r.any(), r.any(), step(r)), |p: f32,
                                                      v: f32,
                                                      a: f32,
                                                      step: (f32, f32, f32)|
     -> (f32, f32, f32, f32, f32) {
        let ((mass, _, dt), mut fallen, mut pushed) = (step, v, v);
        let fall = math::integrate(p, &mut fallen, a, dt);
        (
            math::advance(p, v, dt),
            fall,
            math::integrate_force(p, &mut pushed, a, mass, dt),
            fallen,
            pushed,
        )
    });
}

#[test]
fn vectors_match() {
    macro_rules! check {
        ($type:ty, |$p:ident, $v:ident, $a:ident, $step:pat_param| $moved:expr) => {
            twins!(
                |r| {
                    let position = r.any();
                    (position, r.any(), if r.rarely(5) { position } else { r.any() }, step(r))
                },
                |$p: $type, velocity: $type, $a: $type, step: (f32, f32, f32)| -> ($type, $type) {
                    let (mut changed, $step) = (velocity, step);
                    let $v = &mut changed;
                    ($moved, changed)
                }
            )
        };
        ($type:ty) => {
            check!($type, |p, v, a, (_, _, dt)| p.advance(a, dt).integrate(v, a, dt));
            check!($type, |p, v, a, (mass, _, dt)| p.integrate_force(v, a, mass, dt));
            check!($type, |p, v, a, (mass, speed, dt)| p.seek(a, v, mass, speed, dt));
            check!($type, |p, v, a, (mass, speed, dt)| p.arrive(a, v, mass, speed, dt));
        };
    }
    check!(Vec2);
    check!(Vec3);
}

#[test]
fn spins_and_bounces_match() {
    twins!(|r| (r.any(), r.any(), r.around(0.0, 0.15)), |q: Quat,
                                                         velocity: Vec3,
                                                         dt: f32|
     -> Quat { q.spin(velocity, dt) });
    let plane = Plane { normal: Vec3::new(3.0, 0.0, -4.0), d: 1.0 };
    twins!(|r| (r.any(), r.any(), r.any(), r.around(0.0, 1.0)), with plane: Plane,
    |p: Vec3, v: Vec3, radius: f32, restitution: f32| -> (Vec3, Vec3) {
        let mut v = v;
        (p.bounce(&mut v, plane, radius, restitution), v)
    } lanes {
        let mut v = v;
        (p.bounce(&mut v, plane.into(), radius, restitution), v)
    });
}

#[test]
fn cycles_match() {
    for time in [0.0, -0.3, 2_592_000.123_456, 1e30, 1e300, f64::NAN] {
        twins!(|r| (r.any(), r.any(), r.any(), r.any(), r.any()), with time: f64,
        |center: Vec3, offset: Vec3, axis: Vec3, rate: f32, start: f32| -> (f32, Vec2, Vec2, Vec3, Vec3) {
            let (flat, arm) = (center.truncate(), offset.truncate());
            (
                math::bob(center.x, offset.x, rate, start, time),
                flat.bob(arm, rate, start, time),
                flat.orbit(arm, rate, time),
                center.bob(offset, rate, start, time),
                center.orbit(offset, axis, rate, time),
            )
        });
    }
}

#[test]
fn flights_match() {
    twins!(|r| (r.any(), r.any(), r.any(), r.any()), |p: Vec3, v: Vec3, g: Vec3, t: f32| -> (Vec3, Vec3) {
        (ballistics::position(p, v, g, t), ballistics::velocity(v, g, t))
    } lanes {
        (lane_ballistics::position(p, v, g, t), lane_ballistics::velocity(v, g, t))
    });

    let plane = Plane { normal: Vec3::new(3.0, 0.0, -4.0), d: 1.0 };
    let still_or_any = |r: &mut Random| if r.rarely(5) { Vec3::ZERO } else { r.any() };
    twins!(
        |r| (r.any(), still_or_any(r), still_or_any(r), r.around(0.0, 2.0), r.around(-0.2, 1.0), r.around(0.0, 1.0)),
        with plane: Plane,
        |p: Vec3, v: Vec3, g: Vec3, radius: f32, restitution: f32, dt: f32| -> (Vec3, Vec3) {
            let mut v = v;
            (p.integrate_with_bounce(&mut v, g, plane, radius, restitution, dt), v)
        } lanes {
            let mut v = v;
            (p.integrate_with_bounce(&mut v, g, plane.into(), radius, restitution, dt), v)
        }
    );
}
