use std::ops::{Add, Mul, Sub};

use glam::{Vec3, Vec3A};
use swathe_catalogue::Random;

use crate::race::Race;
use crate::race::Team::Peer;
use crate::race::peers::Peers;

pub(crate) const PEERS: &[Peers] =
    &[("bezier_points/vec3", on_one_curve), ("bezier_points/vec3/each", on_curves)];

fn parameters(race: &mut Race) -> Vec<f32> {
    race.draw(|random| random.between(0.0, 1.0))
}

fn on_one_curve(race: &mut Race) {
    let (points, t) = (race.random.point::<[Vec3; 4]>(), parameters(race));
    let (plain, wide) = (powers(points), powers(points.map(Vec3A::from)));
    race.map(Peer, "glam Vec3", t.clone(), move |t| horner(plain, t));
    race.map(Peer, "glam Vec3A", t, move |t| horner(wide, t));
}

fn on_curves(race: &mut Race) {
    let (curves, t) = (race.draw(Random::point::<[Vec3; 4]>), parameters(race));
    race.map2(Peer, "glam Vec3", curves, t, |points: [Vec3; 4], t| horner(powers(points), t));
}

/// The coefficients of the powers of `t`.
fn powers<V>([p0, p1, p2, p3]: [V; 4]) -> [V; 4]
where
    V: Copy + Sub<Output = V> + Mul<f32, Output = V>,
{
    let (first, middle) = ((p1 - p0) * 3.0, (p2 - p1) * 3.0);
    [p0, first, middle - first, p3 - p0 - middle]
}

fn horner<V: Add<Output = V> + Mul<f32, Output = V>>([a, b, c, d]: [V; 4], t: f32) -> V {
    a + (b + (c + d * t) * t) * t
}
