use std::hint::black_box;
use std::ops::{Add, Mul, Sub};

use glam::Vec3;
use swathe_catalogue::Random;
use ultraviolet::f32x8;

use crate::race::Team::Peer;
use crate::race::peers::{Peers, aligned, packets};
use crate::race::{Race, each};

pub(crate) const PEERS: &[Peers] = &[("damp/vec3", damp), ("damp/vec3/each", damp_each)];

fn current_and_targets(race: &mut Race) -> [Vec<Vec3>; 2] {
    [(); 2].map(|()| race.draw(Random::point::<swathe::Vec3>))
}

/// These never snap to the target.
fn damp(race: &mut Race) {
    let [current, targets] = current_and_targets(race);
    enter(race, "glam Vec3", current.clone(), targets.clone(), |t| t);
    enter(race, "glam Vec3A", aligned(&current), aligned(&targets), |t| t);
    enter(race, "ultraviolet", packets(&current), packets(&targets), f32x8::splat);
    race.memcpy(3);
}

/// One exponential for the whole call, and then a loop of lerps.
fn enter<V, T>(
    race: &mut Race,
    name: &str,
    mut current: Vec<V>,
    targets: Vec<V>,
    splat: impl Fn(f32) -> T + 'static,
) where
    V: Copy + Add<Output = V> + Sub<Output = V> + Mul<T, Output = V> + 'static,
    T: Copy,
{
    race.add(Peer, name, move || {
        let (sharpness, dt) = black_box((5.0_f32, 0.016));
        let t = splat(1.0 - (-sharpness * dt).exp());
        each(black_box(&mut current), &targets, &targets, move |from, to, _| {
            from + (to - from) * t
        });
    });
}

fn damp_each(race: &mut Race) {
    let [current, targets] = current_and_targets(race);
    let (sharpness, dt) = (race.draw(|random| random.between(0.5, 20.0)), race.random.dt());
    race.update2(
        Peer,
        "glam Vec3A",
        aligned(&current),
        aligned(&targets),
        sharpness.clone(),
        move |from, to, sharpness: f32| from + (to - from) * (1.0 - (-sharpness * dt).exp()),
    );
    race.update2(
        Peer,
        "glam Vec3",
        current,
        targets,
        sharpness,
        move |from, to, sharpness: f32| from + (to - from) * (1.0 - (-sharpness * dt).exp()),
    );
}
