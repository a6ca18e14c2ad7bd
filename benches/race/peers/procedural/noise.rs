use fastnoise_lite::{FastNoiseLite, FractalType, NoiseType};
use swathe::{Noise, Octaves, Vec2, Vec3};
use swathe_catalogue::Random;

use crate::race::Race;
use crate::race::Team::{Peer, Yardstick};
use crate::race::peers::Peers;

pub(crate) const PEERS: &[Peers] = &[
    ("noise/vec2", plane),
    ("noise/vec3", |race| space(race, 1)),
    ("noise/fractal_vec3", |race| space(race, 4)),
    ("noise_grid/vec2", plane),
    ("noise_grid/vec3", |race| space(race, 1)),
];

/// The peer's noise and ours, with the same octaves. The loops copy what they capture.
fn perlin(count: u32) -> (&'static FastNoiseLite, Noise) {
    let mut peer = FastNoiseLite::with_seed(7);
    peer.set_noise_type(Some(NoiseType::Perlin));
    peer.set_frequency(Some(0.37));
    if count > 1 {
        peer.set_fractal_type(Some(FractalType::FBm));
        peer.set_fractal_octaves(Some(count.cast_signed()));
    }
    let octaves = Octaves { count, frequency: 0.37, ..Octaves::default() };
    (Box::leak(Box::new(peer)), Noise::fractal(7, octaves).expect("the octaves are well formed"))
}

fn plane(race: &mut Race) {
    let (peer, noise) = perlin(1);
    let points: Vec<Vec2> = race.draw(Random::point::<Vec2>);
    race.map(Peer, "fastnoise-lite", points.clone(), move |p| peer.get_noise_2d(p.x, p.y));
    race.map(Yardstick, "Noise::sample", points, move |point| noise.sample(point));
}

fn space(race: &mut Race, octaves: u32) {
    let (peer, noise) = perlin(octaves);
    let points: Vec<Vec3> = race.draw(Random::point::<Vec3>);
    race.map(Peer, "fastnoise-lite", points.clone(), move |p| peer.get_noise_3d(p.x, p.y, p.z));
    race.map(Yardstick, "Noise::sample", points, move |point| noise.sample(point));
}
