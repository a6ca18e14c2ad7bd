//! A hecs world of many small archetypes, in which everyone walks about, and each agent finds the
//! nearest target in its view cone.

mod ours;
mod plain;

use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use hecs::{Entity, EntityBuilder, World};
use swathe::Kernels;

use crate::{Times, time_frames};

const ARCHETYPES: usize = 500;
const AGENTS: usize = 1_000;
const TARGETS: usize = 10_000;
const DT: f32 = 1.0 / 60.0;

/// Everyone starts on a square of this side, at a height of up to `HEIGHT`.
const SIDE: f32 = 500.0;
const HEIGHT: f32 = 4.0;
const RANGE: f32 = 30.0;
const HALF_ANGLE: f32 = 0.8;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Position([f32; 3]);

/// An agent looks the way that it walks.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Velocity([f32; 3]);

struct Target;

/// The target that an agent sees, and how far away it is.
struct Sees(Option<(Entity, f32)>);

/// Stands for the components that part a real game's entities into archetypes.
struct Tag<const N: usize>;

fn world() -> World {
    let (mut world, mut random) = (World::new(), fastrand::Rng::with_seed(2));
    let agent_kinds = ARCHETYPES * AGENTS / (AGENTS + TARGETS);
    for index in 0..AGENTS + TARGETS {
        let mut entity = EntityBuilder::new();
        let (heading, speed) = (random.f32() * TAU, 1.0 + 2.0 * random.f32());
        entity.add(Position([SIDE, HEIGHT, SIDE].map(|size| random.f32() * size)));
        entity.add(Velocity([heading.cos() * speed, 0.0, heading.sin() * speed]));
        let kind = if index < AGENTS {
            entity.add(Sees(None));
            index % agent_kinds
        } else {
            entity.add(Target);
            index % (ARCHETYPES - agent_kinds)
        };
        macro_rules! tag {
            ($($bit:literal)+) => {$(
                if kind >> $bit & 1 == 1 {
                    entity.add(Tag::<$bit>);
                }
            )+};
        }
        tag!(0 1 2 3 4 5 6 7 8);
        world.spawn(entity.build());
    }
    assert_eq!(world.archetypes().filter(|archetype| !archetype.is_empty()).count(), ARCHETYPES);
    world
}

pub fn race(kernels: Kernels) -> Times {
    let (mut ours, mut plain) = (ours::Game::new(kernels), plain::Game::default());
    let (mut our_world, mut plain_world) = (world(), world());
    let mut seeing = 0;
    for _ in 0..10 {
        ours.frame(&mut our_world);
        plain.frame(&mut plain_world);
        seeing = check(&mut our_world, &mut plain_world);
    }
    println!("perception: {AGENTS} agents, {TARGETS} targets, {seeing} agents see one");
    time_frames(300, || ours.frame(&mut our_world), || plain.frame(&mut plain_world))
}

/// Checks that the agents of both worlds see the same targets, and returns how many see one.
fn check(ours: &mut World, plain: &mut World) -> usize {
    let mut seeing = 0;
    for (ours, plain) in ours.query_mut::<&Sees>().into_iter().zip(plain.query_mut::<&Sees>()) {
        assert_eq!(ours.0.map(|seen| seen.0), plain.0.map(|seen| seen.0));
        if let Some((ours, plain)) = ours.0.zip(plain.0) {
            assert!((ours.1 - plain.1).abs() < 1e-3);
            seeing += 1;
        }
    }
    assert!(seeing > AGENTS / 2);
    seeing
}
