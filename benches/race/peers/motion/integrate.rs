use std::hint::black_box;
use std::ops::{Add, Mul};

use glam::{Quat, Vec3, Vec3A};
use swathe_catalogue::Random;
use ultraviolet::{Vec3x8, f32x8};

use crate::race::Race;
use crate::race::Team::Peer;
use crate::race::peers::{Peers, aligned, packets};

pub(crate) const PEERS: &[Peers] = &[
    ("advance/vec3", advance),
    ("integrate/vec3", fall),
    ("integrate/vec3/each", accelerate),
    ("integrate_force/vec3", push),
    ("spin", spin),
];

fn vectors<const N: usize>(race: &mut Race) -> [Vec<Vec3>; N] {
    [(); N].map(|()| race.draw(Random::point::<swathe::Vec3>))
}

fn advance(race: &mut Race) {
    let ([p, v], dt) = (vectors(race), race.random.dt());
    race.update(Peer, "glam Vec3A", aligned(&p), aligned(&v), move |p, v| p + v * dt);
    race.update(Peer, "glam Vec3", p, v, move |p, v| p + v * dt);
}

fn fall(race: &mut Race) {
    let ([p, v], gravity) = (vectors(race), black_box(Vec3::new(0.1, -9.8, 0.2)));
    let nothing = vec![(); p.len()];
    let (wide, wide_state) = (Vec3A::from(gravity), [packets(&p), packets(&v)]);
    euler(race, "glam Vec3A", [aligned(&p), aligned(&v)], nothing.clone(), move |(), dt| wide * dt);
    euler(race, "glam Vec3", [p, v], nothing, move |(), dt| gravity * dt);
    let (gravity, nothing) = (Vec3x8::splat(gravity.to_array().into()), vec![(); race.len / 8]);
    let ([mut p, mut v], dt) = (wide_state, f32x8::splat(race.random.dt()));
    race.add(Peer, "ultraviolet", move || {
        each_body(black_box(&mut p), &mut v, &nothing, move |p, v, ()| {
            *v += gravity * dt;
            *p += *v * dt;
        });
    });
    race.memcpy(6);
}

fn accelerate(race: &mut Race) {
    let [p, v, a] = vectors(race);
    euler(race, "glam Vec3A", [aligned(&p), aligned(&v)], aligned(&a), |a, dt| a * dt);
    euler(race, "glam Vec3", [p, v], a, |a, dt| a * dt);
}

fn push(race: &mut Race) {
    let [p, v, forces] = vectors(race);
    let masses: Vec<f32> = race.draw(|random| random.between(0.1, 50.0));
    let loads = aligned(&forces).into_iter().zip(masses.clone()).collect();
    euler(
        race,
        "glam Vec3A",
        [aligned(&p), aligned(&v)],
        loads,
        |(force, mass): (Vec3A, f32), dt| force * (dt / mass),
    );
    let loads = forces.into_iter().zip(masses).collect();
    euler(race, "glam Vec3", [p, v], loads, |(force, mass): (Vec3, f32), dt| force * (dt / mass));
}

fn euler<V, A: Copy + 'static>(
    race: &mut Race,
    name: &str,
    [mut positions, mut velocities]: [Vec<V>; 2],
    causes: Vec<A>,
    kick: impl Fn(A, f32) -> V + Copy + 'static,
) where
    V: Copy + Add<Output = V> + Mul<f32, Output = V> + 'static,
{
    let dt = race.random.dt();
    race.add(Peer, name, move || {
        each_body(black_box(&mut positions), &mut velocities, &causes, move |p, v, cause| {
            *v = *v + kick(cause, dt);
            *p = *p + *v * dt;
        });
    });
}

/// As arguments, the slices are known not to overlap each other or `step`'s constants.
#[inline(never)]
pub(crate) fn each_body<V, A: Copy>(
    positions: &mut [V],
    velocities: &mut [V],
    arguments: &[A],
    step: impl Fn(&mut V, &mut V, A),
) {
    for ((position, velocity), &argument) in positions.iter_mut().zip(velocities).zip(arguments) {
        step(position, velocity, argument);
    }
}

fn spin(race: &mut Race) {
    let rotations: Vec<Quat> = race.draw(Random::rotation);
    let velocities: Vec<Vec3> = race.draw(|random| random.direction() * random.between(0.0, 12.0));
    let dt = race.random.dt();
    race.update(Peer, "glam Quat", rotations, velocities, move |rotation, velocity| {
        (Quat::from_scaled_axis(velocity * dt) * rotation).normalize()
    });
}
