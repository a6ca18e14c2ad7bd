//! The steps from an edited scene to a draw list, each beside the plain code that it replaces.
//!
//! `cargo bench --bench scene -- [BACKEND] [forest] [sort] [copies] [particles]`

#[path = "../support/arguments.rs"]
mod arguments;
mod copies;
mod forest;
mod linked;
mod particles;
mod sort;

use std::time::Duration;

use swathe_catalogue::time_in_turns;

/// A name, and something to time.
type Job<'a> = (&'static str, Box<dyn FnMut() + 'a>);

fn main() {
    let chosen = arguments::other_words();
    let backend = arguments::kernels().backend();
    println!("Microseconds at best on {backend}, and how many times as fast as the first line.");
    let parts = [
        ("forest", forest::run as fn()),
        ("sort", sort::run),
        ("copies", copies::run),
        ("particles", particles::run),
    ];
    for (name, part) in parts {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            part();
        }
    }
}

fn job<'a>(name: &'static str, run: impl FnMut() + 'a) -> Job<'a> {
    (name, Box::new(run))
}

fn race<const N: usize>(title: &str, mut jobs: [Job<'_>; N]) {
    let timings = time_in_turns(N, Duration::from_millis(60 * N as u64), |index, calls| {
        (0..calls).for_each(|_| jobs[index].1());
    });
    println!("\n{title}");
    for ((name, _), timing) in jobs.iter().zip(&timings) {
        let ratio = timings[0].best / timing.best;
        println!("{name:>36} {:>9.1} {ratio:>6.2}x", timing.best / 1e3);
    }
}
