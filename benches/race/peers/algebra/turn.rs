use std::f32::consts::TAU;

use glam::{EulerRot, Quat, Vec2, Vec3};
use swathe_catalogue::Random;

use crate::race::Race;
use crate::race::Team::Peer;
use crate::race::peers::Peers;

pub(crate) const PEERS: &[Peers] = &[
    ("rotate_vectors/vec2", rotate_vectors2),
    ("slerp_vectors/vec3", slerp_vectors),
    ("delta_angle", delta_angle),
    ("rotations_from_axis_angle", from_axis_angle),
    ("rotations_from_arc", from_arc),
    ("rotations_to_euler", to_euler),
];

fn angles(race: &mut Race) -> Vec<f32> {
    race.draw(|random| random.between(-TAU, TAU))
}

fn rotate_vectors2(race: &mut Race) {
    let (angles, vectors) = (angles(race), race.draw(Random::point::<swathe::Vec2>));
    race.map2(Peer, "glam Vec2", angles, vectors, |angle, vector: Vec2| {
        Vec2::from_angle(angle).rotate(vector)
    });
}

fn slerp_vectors(race: &mut Race) {
    let pairs = race.draw(Random::point::<[swathe::Vec3; 2]>);
    let fractions = race.draw(|random| random.between(0.0, 1.0));
    race.map2(Peer, "glam Vec3", pairs, fractions, |[from, to]: [Vec3; 2], t| from.slerp(to, t));
}

fn delta_angle(race: &mut Race) {
    let (from, to) = (angles(race), angles(race));
    race.map2(Peer, "f32", from, to, |from, to| {
        let turns = ((to - from) / TAU + 0.5_f32.copysign(to - from)) as i32;
        to - from - turns as f32 * TAU
    });
}

fn from_axis_angle(race: &mut Race) {
    let (axes, angles) = (race.draw(Random::direction), angles(race));
    race.map2(Peer, "glam Quat", axes, angles, Quat::from_axis_angle);
}

fn from_arc(race: &mut Race) {
    let [from, to] = [(); 2].map(|()| race.draw(Random::point::<swathe::Vec3>));
    race.map2(Peer, "glam Quat", from, to, |from: Vec3, to: Vec3| {
        Quat::from_rotation_arc(from.normalize(), to.normalize())
    });
}

fn to_euler(race: &mut Race) {
    let rotations = race.draw(Random::rotation);
    race.map(Peer, "glam Quat", rotations, |rotation: Quat| rotation.to_euler(EulerRot::YXZ));
}
