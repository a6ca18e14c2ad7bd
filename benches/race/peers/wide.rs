//! The passes that ultraviolet's packets do in a line or two. Like glam's loops, they skip edge cases.

use std::hint::black_box;

use swathe_catalogue::Random;
use ultraviolet::{Mat3x8, Mat4x8, Rotor3x8, Vec2x8, Vec3x8, f32x8};

use crate::race::Race;
use crate::race::Team::Peer;
use crate::race::peers::Peers;

const NAME: &str = "ultraviolet";

pub(crate) const PEERS: &[Peers] = &[
    ("transform_vectors", |race| with_shared(race, |matrix: Mat3x8, v: Vec3x8| matrix * v)),
    ("project_points", |race| with_shared(race, |matrix: Mat4x8, p| matrix.transform_point3(p))),
    ("transform_normals", |race| with_shared(race, |m: Mat3x8, n: Vec3x8| (m * n).normalized())),
    ("mul_matrices/mat4/each", |race| two(race, |a: Mat4x8, b: Mat4x8| a * b)),
    ("mul_matrices/mat4", |race| with_shared(race, |a: Mat4x8, b: Mat4x8| a * b)),
    ("length/vec2", |race| one(race, |a: Vec2x8| a.mag())),
    ("length/vec3", |race| one(race, |a: Vec3x8| a.mag())),
    ("distance/vec2", |race| two(race, |a: Vec2x8, b: Vec2x8| (a - b).mag())),
    ("distance/vec3", |race| two(race, |a: Vec3x8, b: Vec3x8| (a - b).mag())),
    ("dot/vec2", |race| two(race, |a: Vec2x8, b| a.dot(b))),
    ("dot/vec3", |race| two(race, |a: Vec3x8, b| a.dot(b))),
    ("cross", |race| two(race, |a: Vec3x8, b| a.cross(b))),
    ("normalize/vec2", |race| one(race, |a: Vec2x8| a.normalized())),
    ("normalize/vec3", |race| one(race, |a: Vec3x8| a.normalized())),
    ("normalize/quat", |race| one(race, |a: Rotor3x8| a.normalized())),
    ("reflect/vec2", |race| two(race, |a: Vec2x8, b| a.reflected(b))),
    ("reflect/vec3", |race| two(race, |a: Vec3x8, b| a.reflected(b))),
    ("lerp/vec2", |race| two(race, |Pair::<Vec2x8>([a, b]), t: f32x8| a + (b - a) * t)),
    ("lerp/vec3", |race| two(race, |Pair::<Vec3x8>([a, b]), t: f32x8| a + (b - a) * t)),
    ("rotate_vectors", |race| two(race, |rotor: Rotor3x8, v: Vec3x8| rotor * v)),
    ("mul_quats", |race| two(race, |a: Rotor3x8, b: Rotor3x8| a * b)),
    ("sin_cos", |race| one(race, f32x8::sin_cos)),
    ("atan2", |race| two(race, f32x8::atan2)),
    ("exp", |race| one(race, f32x8::exp)),
    ("advance/vec3", advance),
];

/// A packet of random numbers from -1 to 1. None of these loops branches on its values.
trait Packet: Copy + 'static {
    fn draw(random: &mut Random) -> Self;
}

impl Packet for f32x8 {
    fn draw(random: &mut Random) -> Self {
        [(); 8].map(|()| random.between(-1.0, 1.0)).into()
    }
}

macro_rules! packets {
    ($($packet:ty: $count:literal x $part:ty => $build:expr;)*) => {$(
        impl Packet for $packet {
            fn draw(random: &mut Random) -> Self {
                $build([(); $count].map(|()| <$part>::draw(random)))
            }
        }
    )*};
}

packets! {
    Vec2x8: 2 x f32x8 => Self::from;
    Vec3x8: 3 x f32x8 => Self::from;
    Rotor3x8: 4 x f32x8 => Self::from_quaternion_array;
    Mat3x8: 9 x f32x8 => Self::from;
    Mat4x8: 16 x f32x8 => Self::from;
}

#[derive(Clone, Copy)]
struct Pair<T>([T; 2]);

impl<T: Packet> Packet for Pair<T> {
    fn draw(random: &mut Random) -> Self {
        Self([T::draw(random), T::draw(random)])
    }
}

fn draw<T: Packet>(race: &mut Race) -> Vec<T> {
    (0..race.len.div_ceil(8)).map(|_| T::draw(&mut race.random)).collect()
}

fn one<A: Packet, R: Copy + 'static>(race: &mut Race, f: impl Fn(A) -> R + Copy + 'static) {
    let a = draw(race);
    race.map(Peer, NAME, a, f);
}

fn two<A: Packet, B: Packet, R: Copy + 'static>(
    race: &mut Race,
    f: impl Fn(A, B) -> R + Copy + 'static,
) {
    let (a, b) = (draw(race), draw(race));
    race.map2(Peer, NAME, a, b, f);
}

fn with_shared<S: Packet, A: Packet, R: Copy + 'static>(
    race: &mut Race,
    f: impl Fn(S, A) -> R + Copy + 'static,
) {
    let shared = S::draw(&mut race.random);
    one(race, move |a| f(shared, a));
}

fn advance(race: &mut Race) {
    let (positions, velocities, dt) = (draw(race), draw(race), black_box(f32x8::splat(0.016)));
    race.update(Peer, NAME, positions, velocities, move |p: Vec3x8, v: Vec3x8| p + v * dt);
}
