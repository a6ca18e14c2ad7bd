//! A horde in 2D. Enemies seek the player and keep apart, bullets hit them, and those on screen go
//! to an instance buffer.

mod ours;
mod plain;

use std::f32::consts::TAU;
use std::hint::black_box;

use swathe::Kernels;

use crate::{Times, time_frames};

const ENEMIES: usize = 20_000;
const BULLETS: usize = 2_000;
const DT: f32 = 1.0 / 60.0;

const ENEMY_SPEED: f32 = 2.0;
/// Enemies nearer than this push each other away.
const SPACING: f32 = 1.0;
const PUSH: f32 = 8.0;
const HEALTH: f32 = 3.0;
/// Enemies start within this of the origin, and the dead come back at this distance.
const ARENA: f32 = 60.0;

const BULLET_SPEED: f32 = 30.0;
const BULLET_RANGE: f32 = 40.0;
const HIT_RADIUS: f32 = 0.25;
const HALF_SCREEN: [f32; 2] = [32.0, 18.0];

/// All that a frame reads and changes, in no library's types.
#[derive(Clone)]
struct State {
    frame: usize,
    enemies: Vec<[f32; 2]>,
    health: Vec<f32>,
    bullets: Vec<[f32; 2]>,
    bullet_velocities: Vec<[f32; 2]>,
    /// A position and a health for each enemy on screen.
    instances: Vec<[f32; 3]>,
}

impl State {
    fn new() -> Self {
        let mut random = fastrand::Rng::with_seed(1);
        let mut in_disc = |radius: f32| towards(random.f32() * TAU, radius * random.f32().sqrt());
        let enemies = (0..ENEMIES).map(|_| in_disc(ARENA)).collect();
        let bullets = (0..BULLETS).map(|_| in_disc(BULLET_RANGE)).collect();
        let bullet_velocities =
            (0..BULLETS).map(|index| towards(index as f32, BULLET_SPEED)).collect();
        let health = vec![HEALTH; ENEMIES];
        Self { frame: 0, enemies, health, bullets, bullet_velocities, instances: Vec::new() }
    }

    /// Moves on to the next frame, and returns where the player is.
    fn tick(&mut self) -> [f32; 2] {
        self.frame += 1;
        towards(self.frame as f32 * DT * 0.5, 10.0)
    }
}

fn towards(angle: f32, length: f32) -> [f32; 2] {
    [angle.cos() * length, angle.sin() * length]
}

/// Wounds an enemy. One that dies comes back at the edge.
fn wound(index: usize, position: &mut [f32; 2], health: &mut f32) {
    *health -= 1.0;
    if *health <= 0.0 {
        (*position, *health) = (towards(index as f32, ARENA), HEALTH);
    }
}

pub fn race(kernels: Kernels) -> Times {
    let (mut ours, mut plain) = (ours::Game::new(kernels), plain::Game::default());
    let mut state = State::new();
    // A crowd magnifies any difference in rounding, so each frame is checked from one state.
    for _ in 0..30 {
        let mut other = state.clone();
        ours.frame(&mut state);
        plain.frame(&mut other);
        check(&state, &other);
    }
    println!(
        "survivors: {ENEMIES} enemies, {BULLETS} bullets, {} on screen",
        state.instances.len()
    );
    let mut other = state.clone();
    time_frames(300, || ours.frame(black_box(&mut state)), || plain.frame(black_box(&mut other)))
}

fn check(ours: &State, plain: &State) {
    let are_close = |a: &[f32], b: &[f32]| a.iter().zip(b).all(|(a, b)| (a - b).abs() < 1e-3);
    assert!(are_close(ours.enemies.as_flattened(), plain.enemies.as_flattened()));
    assert!(are_close(ours.bullets.as_flattened(), plain.bullets.as_flattened()));
    assert!(ours.health == plain.health && ours.health.iter().any(|&health| health < HEALTH));
    assert_eq!(ours.instances.len(), plain.instances.len());
    assert!(are_close(ours.instances.as_flattened(), plain.instances.as_flattened()));
}
