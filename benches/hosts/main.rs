//! What an engine's choices cost: layouts, masks, short batches, kernels of its own, and threads.
//!
//! `cargo bench --bench hosts --features rayon,glam -- [BACKEND] [SECTION...]`

#[path = "../support/arguments.rs"]
mod arguments;
mod fields;
mod kernels;
mod layouts;
mod scalar;
mod short;
mod threads;

use std::time::Duration;

use swathe::Kernels;
use swathe_catalogue::{Random, time_in_turns};

/// The entities in a pass, unless a row says otherwise.
const LEN: usize = 16_384;

type Section = (&'static str, fn(Kernels));

const SECTIONS: [Section; 6] = [
    ("layouts", layouts::report),
    ("fields", fields::report),
    ("short", short::report),
    ("scalar", scalar::report),
    ("kernels", kernels::report),
    ("threads", threads::report),
];

fn main() {
    let (kernels, words) = (arguments::kernels(), arguments::other_words());
    println!(
        "Nanoseconds an entity at best, with {}, and the speed-up over the first line.",
        kernels.backend()
    );

    let is_named = |(name, _): &&Section| words.iter().any(|word| word == name);
    let all = !SECTIONS.iter().any(|section| is_named(&section));
    SECTIONS
        .iter()
        .filter(|section| all || is_named(section))
        .for_each(|(_, report)| report(kernels));
}

fn draw<T, C: FromIterator<T>>(len: usize, seed: u64, value: fn(&mut Random) -> T) -> C {
    let mut random = Random::new(seed, false);
    (0..len).map(|_| value(&mut random)).collect()
}

/// Times jobs of `len` entities in turns, and prints each with its speed-up over the first.
fn compare(title: &str, len: usize, jobs: &mut [(&str, &mut dyn FnMut())]) {
    let timings = time_in_turns(jobs.len(), Duration::from_millis(400), |job, calls| {
        (0..calls).for_each(|_| jobs[job].1());
    });
    println!("\n{title}");
    for ((name, _), timing) in jobs.iter().zip(&timings) {
        let (each, ratio) = (timing.best / len as f64, timings[0].best / timing.best);
        println!("  {name:<32} {each:>7.3} {ratio:>6.2}x");
    }
}
