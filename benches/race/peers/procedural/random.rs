use std::hint::black_box;

use rand::distr::{Bernoulli, Distribution, Uniform};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};
use swathe::Random;

use crate::race::Team::{Peer, Yardstick};
use crate::race::peers::Peers;
use crate::race::{Race, Team};

pub(crate) const PEERS: &[Peers] = &[
    ("fill_f32", |race| both(race, RngExt::random::<f32>, Random::next_f32)),
    ("fill_u32", |race| both(race, RngExt::random::<u32>, Random::next_u32)),
    ("fill_range_f32", range_f32),
    ("fill_range_u32", range_u32),
    ("fill_chance", chance),
    ("fill_on_unit_sphere", |race| both(race, on_unit_sphere, Random::on_unit_sphere)),
];

fn range_f32(race: &mut Race) {
    let range = black_box(Uniform::new(-0.3_f32, 1.2).expect("the range has values"));
    both(race, move |peer| range.sample(peer), |random| random.range_f32(-0.3..1.2));
}

fn range_u32(race: &mut Race) {
    let range = black_box(Uniform::new(1_u32, 101).expect("the range has values"));
    both(race, move |peer| range.sample(peer), |random| random.range_u32(1..101));
}

fn chance(race: &mut Race) {
    let odds = black_box(Bernoulli::new(0.3).expect("it is a probability"));
    both(race, move |peer| odds.sample(peer), |random| random.chance(0.3));
}

/// Marsaglia's method.
fn on_unit_sphere(peer: &mut SmallRng) -> [f32; 3] {
    loop {
        let [x, y] = [(); 2].map(|()| peer.random::<f32>() * 2.0 - 1.0);
        let square = x * x + y * y;
        if square < 1.0 {
            let scale = 2.0 * (1.0 - square).sqrt();
            return [x * scale, y * scale, 1.0 - 2.0 * square];
        }
    }
}

fn both<A: Copy + 'static, B: Copy + 'static>(
    race: &mut Race,
    peer: impl Fn(&mut SmallRng) -> A + Copy + 'static,
    single: impl Fn(&mut Random) -> B + Copy + 'static,
) {
    enter(race, Peer, "SmallRng", SmallRng::seed_from_u64(7), peer);
    enter(race, Yardstick, "single draws", Random::new(7), single);
}

fn enter<G: 'static, T: Copy + 'static>(
    race: &mut Race,
    team: Team,
    name: &str,
    mut generator: G,
    draw: impl Fn(&mut G) -> T + Copy + 'static,
) {
    let mut out = vec![draw(&mut generator); race.len];
    race.add(team, name, move || fill(black_box(&mut out), &mut generator, draw));
}

/// As arguments, the two are known not to overlap, so the generator stays in registers.
#[inline(never)]
fn fill<G, T>(out: &mut [T], generator: &mut G, draw: impl Fn(&mut G) -> T) {
    out.fill_with(|| draw(generator));
}
