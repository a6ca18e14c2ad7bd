//! glam's loops do less than the passes: zero gives NaN, and tiny or huge vectors are not rescued.

use glam::{Quat, Vec2, Vec3, Vec3A};
use swathe_catalogue::Random;

use crate::race::Race;
use crate::race::Team::Peer;
use crate::race::peers::{Peers, aligned};

pub(crate) const PEERS: &[Peers] = &[
    ("length/vec2", |race| one_2d(race, Vec2::length)),
    ("length/vec3", |race| one_3d(race, Vec3::length, Vec3A::length)),
    ("distance/vec2", |race| two_2d(race, Vec2::distance)),
    ("distance/vec3", |race| two_3d(race, Vec3::distance, Vec3A::distance)),
    ("dot/vec2", |race| two_2d(race, Vec2::dot)),
    ("dot/vec3", |race| two_3d(race, Vec3::dot, Vec3A::dot)),
    ("angle_between/vec2", |race| two_2d(race, |a, b| a.angle_to(b).abs())),
    ("angle_between/vec3", |race| two_3d(race, Vec3::angle_between, Vec3A::angle_between)),
    ("normalize/vec2", |race| one_2d(race, Vec2::normalize)),
    ("normalize/vec3", |race| one_3d(race, Vec3::normalize, Vec3A::normalize)),
    ("project_onto/vec2", |race| two_2d(race, Vec2::project_onto)),
    ("project_onto/vec3", |race| two_3d(race, Vec3::project_onto, Vec3A::project_onto)),
    ("reject_from/vec2", |race| two_2d(race, Vec2::reject_from)),
    ("reject_from/vec3", |race| two_3d(race, Vec3::reject_from, Vec3A::reject_from)),
    ("reflect/vec2", |race| two_2d(race, Vec2::reflect)),
    ("reflect/vec3", |race| two_3d(race, Vec3::reflect, Vec3A::reflect)),
    ("cross", |race| two_3d(race, Vec3::cross, Vec3A::cross)),
    ("normalize/quat", normalize_quat),
    ("clamp_length/vec2", clamp_length_2d),
    ("clamp_length/vec3", clamp_length_3d),
];

fn one_2d<R: Copy + 'static>(race: &mut Race, f: impl Fn(Vec2) -> R + Copy + 'static) {
    let vectors = race.draw(Random::point::<swathe::Vec2>);
    race.map(Peer, "glam Vec2", vectors, f);
}

fn two_2d<R: Copy + 'static>(race: &mut Race, f: impl Fn(Vec2, Vec2) -> R + Copy + 'static) {
    let [a, b] = [(); 2].map(|()| race.draw(Random::point::<swathe::Vec2>));
    race.map2(Peer, "glam Vec2", a, b, f);
}

fn one_3d<R: Copy + 'static, S: Copy + 'static>(
    race: &mut Race,
    plain: impl Fn(Vec3) -> R + Copy + 'static,
    padded: impl Fn(Vec3A) -> S + Copy + 'static,
) {
    let vectors = race.draw(Random::point::<swathe::Vec3>);
    race.map(Peer, "glam Vec3A", aligned(&vectors), padded);
    race.map(Peer, "glam Vec3", vectors, plain);
}

fn two_3d<R: Copy + 'static, S: Copy + 'static>(
    race: &mut Race,
    plain: impl Fn(Vec3, Vec3) -> R + Copy + 'static,
    padded: impl Fn(Vec3A, Vec3A) -> S + Copy + 'static,
) {
    let [a, b] = [(); 2].map(|()| race.draw(Random::point::<swathe::Vec3>));
    race.map2(Peer, "glam Vec3A", aligned(&a), aligned(&b), padded);
    race.map2(Peer, "glam Vec3", a, b, plain);
}

fn normalize_quat(race: &mut Race) {
    let rotations = race.draw(Random::rotation);
    race.map(Peer, "glam Quat", rotations, Quat::normalize);
}

fn limits(race: &mut Race) -> Vec<[f32; 2]> {
    race.draw(|random| [random.between(0.0, 60.0), random.between(60.0, 140.0)])
}

fn clamp_length_2d(race: &mut Race) {
    let (vectors, limits) = (race.draw(Random::point::<swathe::Vec2>), limits(race));
    race.map2(Peer, "glam Vec2", vectors, limits, |v: Vec2, [min, max]| v.clamp_length(min, max));
}

fn clamp_length_3d(race: &mut Race) {
    let (vectors, limits) = (race.draw(Random::point::<swathe::Vec3>), limits(race));
    race.map2(Peer, "glam Vec3A", aligned(&vectors), limits.clone(), |v, [min, max]| {
        v.clamp_length(min, max)
    });
    race.map2(Peer, "glam Vec3", vectors, limits, |v, [min, max]| v.clamp_length(min, max));
}
