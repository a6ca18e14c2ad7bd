use std::hint::black_box;

use bytemuck::cast;
use glam::{Vec2, Vec3, Vec3A, Vec3Swizzles};
use swathe_catalogue::Random;
use ultraviolet::{Vec3x8, f32x8};

use crate::race::Race;
use crate::race::Team::Peer;
use crate::race::peers::{Peers, aligned, packets};

pub(crate) const PEERS: &[Peers] = &[
    ("points_in_cone", points_in_cone),
    ("spheres_in_cone", spheres_in_cone),
    ("points_in_flat_cone", points_in_flat_cone),
];

/// Branch-free, with no square root, and a byte an entity. They leave out the test for the apex.
fn points_in_cone(race: &mut Race) {
    let points: Vec<Vec3> = race.draw(Random::point::<swathe::Vec3>);
    let (apex, axis): (Vec3, Vec3) = (cast(race.random.direction()), cast(race.random.direction()));
    let (cos_squared, range_squared) = black_box((0.4_f32, 120.0 * 120.0_f32));

    race.map(Peer, "glam Vec3", points.clone(), move |point| {
        let offset = point - apex;
        let (along, distance_squared) = (offset.dot(axis), offset.length_squared());
        (distance_squared <= range_squared)
            & (along * along.abs() >= distance_squared * cos_squared)
    });

    let (padded_apex, padded_axis) = (Vec3A::from(apex), Vec3A::from(axis));
    race.map(Peer, "glam Vec3A", aligned(&points), move |point| {
        let offset = point - padded_apex;
        let (along, distance_squared) = (offset.dot(padded_axis), offset.length_squared());
        (distance_squared <= range_squared)
            & (along * along.abs() >= distance_squared * cos_squared)
    });

    let [apex, axis] = [apex, axis].map(|vector| Vec3x8::splat(vector.to_array().into()));
    let [cos_squared, range_squared] = [cos_squared, range_squared].map(f32x8::splat);
    race.map(Peer, "ultraviolet", packets(&points), move |point| {
        use wide_of_ultraviolet::{CmpGe, CmpLe};
        let offset = point - apex;
        let (along, distance_squared) = (offset.dot(axis), offset.mag_sq());
        let facing = (along * along.abs()).cmp_ge(distance_squared * cos_squared);
        (distance_squared.cmp_le(range_squared) & facing).move_mask() as u8
    });
}

/// The usual test for spot lights, which keeps too much near the apex and the rim.
fn spheres_in_cone(race: &mut Race) {
    let centers: Vec<Vec3> = race.draw(Random::point::<swathe::Vec3>);
    let radii: Vec<f32> = race.draw(|random| random.between(0.1, 2.0));
    let (apex, axis): (Vec3, Vec3) = (cast(race.random.direction()), cast(race.random.direction()));
    let (sin, cos, range) = black_box((0.6, 0.8, 120.0));
    race.map2(Peer, "glam Vec3", centers, radii, move |center, radius| {
        let offset = center - apex;
        let along = offset.dot(axis);
        let past_side = (offset.length_squared() - along * along).sqrt() * cos - along * sin;
        (past_side <= radius) & (along <= range + radius) & (along >= -radius)
    });
}

/// Only for +Y up.
fn points_in_flat_cone(race: &mut Race) {
    let points: Vec<Vec3> = race.draw(Random::point::<swathe::Vec3>);
    let (apex, heading, cos_squared, range_squared) = black_box((Vec2::ONE, Vec2::X, 0.4, 1e4));
    race.map(Peer, "glam Vec3", points, move |point| {
        let offset = point.xz() - apex;
        let (along, square) = (offset.dot(heading), offset.length_squared());
        (square <= range_squared) & (along * along.abs() >= square * cos_squared)
    });
}
