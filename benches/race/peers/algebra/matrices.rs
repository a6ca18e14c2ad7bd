use std::ops::Mul;

use bytemuck::cast;
use glam::{Affine2, Affine3, Affine3A, Mat3, Mat3A, Mat4, Vec2, Vec3};
use swathe_catalogue::Random;

use crate::race::Race;
use crate::race::Team::Peer;
use crate::race::peers::{Peers, aligned};

pub(crate) const PEERS: &[Peers] = &[
    ("mul_matrices/mat4/each", |race| {
        pairwise(race, "glam Mat4", Mat4::from);
        race.memcpy(24);
    }),
    ("mul_matrices/mat4", |race| {
        one_by_many(race, "glam Mat4", Mat4::from);
        race.memcpy(16);
    }),
    ("mul_matrices/affine3/each", |race| {
        pairwise(race, "glam Affine3", Affine3::from_mat4);
        pairwise(race, "glam Affine3A", Affine3A::from_mat4);
        race.memcpy(18);
    }),
    ("mul_matrices/affine3", |race| {
        one_by_many(race, "glam Affine3", Affine3::from_mat4);
        one_by_many(race, "glam Affine3A", Affine3A::from_mat4);
        race.memcpy(12);
    }),
    ("invert_affines", invert_affines),
    ("transform_normals", transform_normals),
    ("transform_points2", transform_points2),
    ("transform_vectors2", transform_vectors2),
];

fn matrices<M>(race: &mut Race, convert: fn(Mat4) -> M) -> Vec<M> {
    race.draw(Random::matrix).into_iter().map(convert).collect()
}

fn pairwise<M: Mul<Output = M> + Copy + 'static>(
    race: &mut Race,
    name: &str,
    convert: fn(Mat4) -> M,
) {
    let (a, b) = (matrices(race, convert), matrices(race, convert));
    race.map2(Peer, name, a, b, |a, b| a * b);
}

fn one_by_many<M: Mul<Output = M> + Copy + 'static>(
    race: &mut Race,
    name: &str,
    convert: fn(Mat4) -> M,
) {
    let (a, b) = (convert(cast(race.random.matrix())), matrices(race, convert));
    race.map(Peer, name, b, move |b| a * b);
}

/// These do less than the pass does: they do not check the determinant.
fn invert_affines(race: &mut Race) {
    let (packed, padded) =
        (matrices(race, Affine3::from_mat4), matrices(race, Affine3A::from_mat4));
    race.map(Peer, "glam Affine3", packed, |map| map.inverse());
    race.map(Peer, "glam Affine3A", padded, |map| map.inverse());
    race.memcpy(12);
}

fn transform_normals(race: &mut Race) {
    let matrix = Mat3::from_mat4(cast(race.random.matrix())).inverse().transpose();
    let (padded, normals) = (Mat3A::from(matrix), race.draw::<_, Vec3>(Random::direction));
    race.map(Peer, "glam Vec3A", aligned(&normals), move |normal| (padded * normal).normalize());
    race.map(Peer, "glam Vec3", normals, move |normal| (matrix * normal).normalize());
}

fn map_and_points(race: &mut Race) -> (Affine2, Vec<Vec2>) {
    (Affine2::from_cols_array(&race.random.point()), race.draw(Random::point::<swathe::Vec2>))
}

fn transform_points2(race: &mut Race) {
    let (map, points) = map_and_points(race);
    let matrix = Mat3::from(map);
    race.map(Peer, "glam Mat3", points.clone(), move |point| matrix.transform_point2(point));
    race.map(Peer, "glam Affine2", points, move |point| map.transform_point2(point));
    race.memcpy(2);
}

fn transform_vectors2(race: &mut Race) {
    let (map, vectors) = map_and_points(race);
    let matrix = Mat3::from(map);
    race.map(Peer, "glam Mat3", vectors.clone(), move |vector| matrix.transform_vector2(vector));
    race.map(Peer, "glam Affine2", vectors, move |vector| map.transform_vector2(vector));
}
