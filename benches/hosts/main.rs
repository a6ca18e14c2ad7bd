//! What an engine's choices cost: layouts, masks, short batches, kernels of its own, and threads.
//!
//! `cargo bench --bench hosts --features rayon,glam -- [BACKEND] [SECTION...]`

mod fields;
#[path = "../harness/mod.rs"]
mod harness;
mod indexes;
mod kernels;
mod layouts;
mod scalar;
mod short;
mod threads;

use harness::{arguments, compare};
use swathe::Kernels;
use swathe_catalogue::Random;

/// The entities in a pass, unless a row says otherwise.
const LEN: usize = 16_384;

type Section = (&'static str, fn(Kernels));

const SECTIONS: [Section; 7] = [
    ("layouts", layouts::report),
    ("fields", fields::report),
    ("short", short::report),
    ("scalar", scalar::report),
    ("kernels", kernels::report),
    ("threads", threads::report),
    ("indexes", indexes::report),
];

fn main() {
    let (sections, kernels) = (arguments::parts(&SECTIONS), arguments::kernels());
    println!("Nanoseconds an entity at best, on {}.", kernels.backend());
    sections.iter().for_each(|(_, report)| report(kernels));
}

fn draw<T, C: FromIterator<T>>(len: usize, seed: u64, value: fn(&mut Random) -> T) -> C {
    let mut random = Random::new(seed, false);
    (0..len).map(|_| value(&mut random)).collect()
}
