//! A fountain of 200,000 particles. Each frame emits as many as died, integrates, kills, takes colour
//! and size from curves over life, sorts from back to front, and packs an instance buffer.

mod ours;
mod plain;

use std::hint::black_box;

use swathe::{AnimationCurve, Kernels, Vec4, VectorCurve};

use crate::{Times, time_frames};

const PARTICLES: usize = 200_000;
const DT: f32 = 1.0 / 60.0;
const GRAVITY: [f32; 3] = [0.0, -9.81, 0.0];
/// The most by which a table may differ from its curve.
const TOLERANCE: f32 = 1.0 / 512.0;

/// A position, a size and a colour.
type Instance = [f32; 8];

/// How a particle starts. Both versions take these in turn from one long list.
#[derive(Clone, Copy)]
struct Seed {
    position: [f32; 3],
    velocity: [f32; 3],
    /// The part of its life that passes in a second.
    rate: f32,
}

struct Effect {
    seeds: Vec<Seed>,
    colour: VectorCurve<Vec4>,
    size: AnimationCurve,
}

impl Effect {
    fn new() -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let mut around = |middle: f32, reach: f32| middle + reach * (2.0 * random.f32() - 1.0);
        let seed = |_| Seed {
            position: [around(0.0, 2.0), 0.0, around(0.0, 2.0)],
            velocity: [around(0.0, 6.0), around(12.0, 3.0), around(0.0, 6.0)],
            rate: 1.0 / around(1.5, 1.0),
        };
        let colours = [
            (0.0, Vec4::new(1.0, 1.0, 0.8, 0.0)),
            (0.1, Vec4::new(1.0, 0.8, 0.2, 1.0)),
            (0.6, Vec4::new(0.9, 0.2, 0.1, 0.7)),
            (1.0, Vec4::new(0.2, 0.2, 0.2, 0.0)),
        ];
        Self {
            seeds: (0..2 * PARTICLES).map(seed).collect(),
            colour: VectorCurve::smooth(&colours).expect("the ages rise"),
            size: AnimationCurve::smooth(&[(0.0, 0.1), (0.3, 1.0), (1.0, 0.4)]).expect("they rise"),
        }
    }

    /// Returns the next `count` seeds after the first `used`, and counts them.
    fn emit(&self, used: &mut usize, count: usize) -> &[Seed] {
        let first = *used % PARTICLES;
        *used += count;
        &self.seeds[first..first + count]
    }
}

/// Returns the eye and the direction of view, which circle the fountain.
fn camera(frame: usize) -> [[f32; 3]; 2] {
    let (sin, cos) = (frame as f32 * DT * 0.3).sin_cos();
    [[30.0 * sin, 5.0, 30.0 * cos], [-sin, 0.0, -cos]]
}

pub fn race(kernels: Kernels) -> Times {
    let effect = Effect::new();
    let (mut ours, mut plain) = (ours::Game::new(kernels, &effect), plain::Game::new(&effect));
    // By then the first particles have all died, and the fountain is steady.
    for frame in 1..=160 {
        let (ours, plain) = (ours.frame(), plain.frame());
        if frame % 40 == 0 {
            check(frame, ours, plain);
        }
    }
    println!("particles: {PARTICLES}, of which {} die in a frame", PARTICLES - ours.frame().len());
    time_frames(100, || _ = black_box(ours.frame()), || _ = black_box(plain.frame()))
}

/// Particles at nearly one depth may change places, so it compares depths in turn, and then sums.
fn check(frame: usize, ours: &[Instance], plain: &[Instance]) {
    assert_eq!(ours.len(), plain.len());
    let [eye, forward] = camera(frame).map(glam::Vec3::from);
    let depth = |instance: &Instance| (glam::Vec3::from_slice(instance) - eye).dot(forward);
    assert!(ours.iter().zip(plain).all(|(a, b)| (depth(a) - depth(b)).abs() < 1e-3));
    for field in 0..8 {
        let weighted = |instance: &Instance| f64::from(instance[field] * depth(instance));
        let [a, b] =
            [ours, plain].map(|all| all.iter().map(weighted).sum::<f64>() / all.len() as f64);
        assert!((a - b).abs() < 30.0 * f64::from(TOLERANCE), "field {field}: {a} and {b}");
    }
}
