use std::hint::black_box;

use glam::Vec3;
use swathe_catalogue::Random;
use ultraviolet::f32x8;

use super::{Peers, aligned, packets};
use crate::race::Race;
use crate::race::Team::{Other, Plain};

pub(super) const PEERS: &[Peers] = &[("damp/vec3", damp), ("damp/vec3/each", damp_each)];

fn current_and_targets(race: &mut Race) -> [Vec<Vec3>; 2] {
    [(); 2].map(|()| race.draw(Random::point::<swathe::Vec3>))
}

/// These get their one exponential for nothing, and never snap to the target.
fn damp(race: &mut Race) {
    let [current, targets] = current_and_targets(race);
    let t = black_box(0.08);
    race.update(Plain, "glam Vec3", current.clone(), targets.clone(), move |from, to| {
        from + (to - from) * t
    });
    race.update(Plain, "glam Vec3A", aligned(&current), aligned(&targets), move |from, to| {
        from + (to - from) * t
    });
    let t = f32x8::splat(t);
    race.update(Other, "ultraviolet", packets(&current), packets(&targets), move |from, to| {
        from + (to - from) * t
    });
    race.memcpy(3);
}

fn damp_each(race: &mut Race) {
    let [current, targets] = current_and_targets(race);
    let (sharpness, dt) = (race.draw(|random| random.between(0.5, 20.0)), race.random.dt());
    race.update2(
        Plain,
        "glam Vec3",
        current,
        targets,
        sharpness,
        move |from, to, sharpness: f32| from + (to - from) * (1.0 - (-sharpness * dt).exp()),
    );
}
