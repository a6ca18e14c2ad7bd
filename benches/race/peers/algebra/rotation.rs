use std::f32::consts::PI;
use std::hint::black_box;

use glam::{EulerRot, Quat, Vec3};
use swathe_catalogue::Random;

use crate::race::Race;
use crate::race::Team::Peer;
use crate::race::peers::{Peers, aligned};

pub(crate) const PEERS: &[Peers] = &[
    ("rotate_vectors", rotate_vectors),
    ("mul_quats", mul_quats),
    ("lerp/quat", |race| blend(race, 1.0, Quat::lerp)),
    ("slerp", |race| blend(race, 1.0, Quat::slerp)),
    ("rotate_towards", |race| blend(race, 1e-4, Quat::rotate_towards)),
    ("damp/quat", damp),
    ("look_rotation", look_rotation),
    ("rotations_from_euler", from_euler),
];

fn rotations(race: &mut Race) -> [Vec<Quat>; 2] {
    [(); 2].map(|()| race.draw(Random::rotation))
}

fn rotate_vectors(race: &mut Race) {
    let rotations: Vec<Quat> = race.draw(Random::rotation);
    let vectors = race.draw(Random::point::<swathe::Vec3>);
    race.map2(Peer, "glam Vec3A", rotations.clone(), aligned(&vectors), Quat::mul_vec3a);
    race.map2(Peer, "glam Vec3", rotations, vectors, Quat::mul_vec3);
}

fn mul_quats(race: &mut Race) {
    let [a, b] = rotations(race);
    race.map2(Peer, "glam Quat", a, b, Quat::mul_quat);
}

/// Each entity has its own number, up to `limit`.
fn blend(race: &mut Race, limit: f32, f: impl Fn(Quat, Quat, f32) -> Quat + Copy + 'static) {
    let [from, to] = rotations(race);
    let pairs = from.into_iter().zip(to).collect();
    let numbers = race.draw(|random| random.between(0.0, limit));
    race.map2(Peer, "glam Quat", pairs, numbers, move |(from, to), number| f(from, to, number));
}

/// The result is not fed back, since glam takes a short cut once a rotation has arrived.
fn damp(race: &mut Race) {
    let ([current, targets], t) = (rotations(race), black_box(0.08));
    race.map2(Peer, "glam Quat", current, targets, move |from, to| from.slerp(to, t));
}

fn look_rotation(race: &mut Race) {
    let [forward, up] = [(); 2].map(|()| race.draw(Random::point::<swathe::Vec3>));
    race.map2(Peer, "glam Quat", forward, up, |forward: Vec3, up: Vec3| {
        let z_axis = forward.normalize();
        let x_axis = up.cross(z_axis).normalize();
        Quat::from_rotation_axes(x_axis, z_axis.cross(x_axis), z_axis)
    });
}

fn from_euler(race: &mut Race) {
    let angles = race.draw(|random| [(); 3].map(|()| random.between(-PI, PI)));
    race.map(Peer, "glam Quat", angles, |[a, b, c]: [f32; 3]| {
        Quat::from_euler(EulerRot::YXZ, a, b, c)
    });
}
