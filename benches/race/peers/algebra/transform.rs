use bytemuck::cast;
use glam::{Affine3A, Mat4, Vec3};
use swathe_catalogue::Random;
use ultraviolet::{Mat3x8, Vec3x8};

use crate::race::Race;
use crate::race::Team::Peer;
use crate::race::peers::{Peers, aligned, packets};

pub(crate) const PEERS: &[Peers] = &[
    ("transform_points", transform_points),
    ("transform_vectors", transform_vectors),
    ("project_points", project_points),
    ("bounds", bounds),
];

fn matrix_and_points(race: &mut Race) -> (Mat4, Vec<Vec3>) {
    (cast(race.random.matrix()), race.draw(Random::point::<swathe::Vec3>))
}

fn transform_points(race: &mut Race) {
    let (matrix, points) = matrix_and_points(race);
    let affine = Affine3A::from_mat4(matrix);
    race.map(Peer, "glam Vec3", points.clone(), move |point| matrix.transform_point3(point));
    race.map(Peer, "glam Vec3A", aligned(&points), move |point| affine.transform_point3a(point));

    // ultraviolet's own `transform_point3` also divides by w, so this is its faster form.
    let column = |index| Vec3x8::splat(matrix.col(index).truncate().to_array().into());
    let (linear, translation) = (Mat3x8::new(column(0), column(1), column(2)), column(3));
    race.map(Peer, "ultraviolet", packets(&points), move |point| linear * point + translation);
    race.memcpy(3);
}

fn transform_vectors(race: &mut Race) {
    let (matrix, vectors) = matrix_and_points(race);
    race.map(Peer, "glam Vec3", vectors.clone(), move |vector| matrix.transform_vector3(vector));
    race.map(Peer, "glam Vec3A", aligned(&vectors), move |vector| {
        matrix.transform_vector3a(vector)
    });
}

fn project_points(race: &mut Race) {
    let (matrix, points) = matrix_and_points(race);
    race.map(Peer, "glam Vec3", points.clone(), move |point| matrix.project_point3(point));
    race.map(Peer, "glam Vec3A", aligned(&points), move |point| matrix.project_point3a(point));
}

/// These do less than the pass does: they do not skip points that are not finite.
fn bounds(race: &mut Race) {
    let (_, points) = matrix_and_points(race);
    let padded = aligned(&points);
    race.add(Peer, "glam Vec3", move || {
        let start = (Vec3::INFINITY, Vec3::NEG_INFINITY);
        std::hint::black_box(points.iter().fold(start, |(min, max), &p| (min.min(p), max.max(p))));
    });
    race.add(Peer, "glam Vec3A", move || {
        let start = (glam::Vec3A::INFINITY, glam::Vec3A::NEG_INFINITY);
        std::hint::black_box(padded.iter().fold(start, |(min, max), &p| (min.min(p), max.max(p))));
    });
}
