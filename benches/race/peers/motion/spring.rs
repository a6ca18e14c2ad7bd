//! glam has no spring, so these are the usual hand-written one: a cubic in place of the
//! exponential, and no care to settle. Their times are long, so that they are timed in motion.

use std::hint::black_box;

use glam::Vec3;
use swathe_catalogue::Random;

use crate::race::Race;
use crate::race::Team::Peer;
use crate::race::peers::Peers;

pub(crate) const PEERS: &[Peers] = &[
    ("smooth_damp/f32", numbers),
    ("smooth_damp/vec3", vectors),
    ("smooth_damp/vec3/each", vectors_each),
];

/// Returns the spring's rate, and about `e^(-rate * dt)`.
fn rate_and_decay(time: f32, dt: f32) -> (f32, f32) {
    let rate = 2.0 / time;
    let x = rate * dt;
    (rate, 1.0 / (1.0 + x * (1.0 + x * (0.48 + 0.235 * x))))
}

#[inline(always)]
fn step(
    [current, velocity]: [Vec3; 2],
    target: Vec3,
    [time, limit]: [f32; 2],
    dt: f32,
) -> [Vec3; 2] {
    let (rate, decay) = rate_and_decay(time, dt);
    let offset = (current - target).clamp_length_max(limit * time);
    let drive = (velocity + offset * rate) * dt;
    let next = current - offset + (offset + drive) * decay;
    if offset.dot(next - target) < 0.0 {
        [target, Vec3::ZERO]
    } else {
        [next, (velocity - drive * rate) * decay]
    }
}

fn numbers(race: &mut Race) {
    let (state, targets) = (race.draw(Random::point::<[f32; 2]>), race.draw(Random::point::<f32>));
    let ((rate, decay), reach, dt) = black_box((rate_and_decay(750.0, 0.02), 1e5, 0.02));
    race.update(Peer, "f32", state, targets, move |[current, velocity]: [f32; 2], target: f32| {
        let offset = (current - target).max(-reach).min(reach);
        let drive = (velocity + offset * rate) * dt;
        let next = current - offset + (offset + drive) * decay;
        if offset * (next - target) < 0.0 {
            [target, 0.0]
        } else {
            [next, (velocity - drive * rate) * decay]
        }
    });
}

fn vectors(race: &mut Race) {
    let (state, targets) =
        (race.draw(Random::point::<[Vec3; 2]>), race.draw(Random::point::<Vec3>));
    let (spring, dt) = black_box(([750.0, 200.0], 0.02));
    race.update(Peer, "glam Vec3", state, targets, move |state, target| {
        step(state, target, spring, dt)
    });
}

fn vectors_each(race: &mut Race) {
    let (state, targets) =
        (race.draw(Random::point::<[Vec3; 2]>), race.draw(Random::point::<Vec3>));
    let springs = race.draw(|random| [random.between(500.0, 1000.0), random.between(50.0, 500.0)]);
    let dt = race.random.dt();
    race.update2(Peer, "glam Vec3", state, targets, springs, move |state, target, spring| {
        step(state, target, spring, dt)
    });
}
