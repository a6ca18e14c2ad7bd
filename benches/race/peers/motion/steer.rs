use std::hint::black_box;

use glam::{Vec3, Vec3A};
use swathe_catalogue::Random;

use super::integrate::each_body;
use crate::race::Race;
use crate::race::Team::Peer;
use crate::race::peers::{Peers, aligned};

pub(crate) const PEERS: &[Peers] =
    &[("seek/vec3", shared), ("arrive/vec3", shared), ("arrive/vec3/each", each)];

/// The usual branch-free step. It is only first-order, and leaves velocities to decay.
macro_rules! step {
    ($p:ident, $v:ident, $target:ident, $response:expr, $gain:expr, $max_speed:expr, $dt:expr) => {{
        let gap = $target - *$p;
        let limit = $max_speed / gap.length();
        *$v += (gap * if limit < $gain { limit } else { $gain } - *$v) * $response;
        *$p += *$v * $dt;
    }};
}

fn shared(race: &mut Race) {
    let [p, v, targets]: [Vec<Vec3>; 3] =
        [(); 3].map(|()| race.draw(Random::point::<swathe::Vec3>));
    macro_rules! enter {
        ($name:literal, $vector:ty, $p:expr, $v:expr, $targets:expr) => {
            let (mut p, mut v, targets) = ($p, $v, $targets);
            race.add(Peer, $name, move || {
                let (mass, max_speed, dt) = black_box((2.0_f32, 20.0_f32, 0.016_f32));
                let (response, gain) = (1.0 - (-dt / mass).exp(), 0.25 / mass);
                each_body(black_box(&mut p), &mut v, &targets, move |p, v, target: $vector| {
                    step!(p, v, target, response, gain, max_speed, dt);
                });
            });
        };
    }
    enter!("glam Vec3A", Vec3A, aligned(&p), aligned(&v), aligned(&targets));
    enter!("glam Vec3", Vec3, p, v, targets);
}

fn each(race: &mut Race) {
    let [mut p, mut v]: [Vec<Vec3>; 2] = [(); 2].map(|()| race.draw(Random::point::<swathe::Vec3>));
    let orders: Vec<[f32; 5]> = race.draw(|random| {
        let [x, y, z] = random.point::<[f32; 3]>();
        [x, y, z, random.between(0.2, 3.0), random.between(1.0, 50.0)]
    });
    let dt = race.random.dt();
    race.add(Peer, "glam Vec3", move || {
        each_body(black_box(&mut p), &mut v, &orders, move |p, v, [x, y, z, mass, max_speed]| {
            let (target, rate) = (Vec3::new(x, y, z), 1.0 / mass);
            step!(p, v, target, 1.0 - (-dt * rate).exp(), 0.25 * rate, max_speed, dt);
        });
    });
}
