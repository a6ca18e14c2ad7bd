use glam::{Affine3A, Vec3, Vec3A};
use swathe_catalogue::Random;

use crate::race::Race;
use crate::race::Team::Peer;
use crate::race::peers::{Peers, aligned};

pub(crate) const PEERS: &[Peers] = &[
    ("points_to_world/each", |race| each(race, |map, point| map.transform_point3a(point))),
    ("points_to_local/each", |race| {
        each(race, |map, point| map.matrix3.inverse() * (point - map.translation))
    }),
];

fn each(race: &mut Race, f: impl Fn(Affine3A, Vec3A) -> Vec3A + Copy + 'static) {
    let maps = race.draw(Random::matrix).into_iter().map(Affine3A::from_mat4).collect();
    let points: Vec<Vec3> = race.draw(Random::point::<swathe::Vec3>);
    race.map2(Peer, "glam Vec3A", maps, aligned(&points), f);
}
