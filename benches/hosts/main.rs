//! What an engine's choices cost: layouts, masks, short batches, kernels of its own, and threads.
//!
//! `cargo bench --bench hosts --features rayon`

mod kernels;
mod layouts;
mod threads;

use std::time::Duration;

use swathe_catalogue::{Random, time_in_turns};

/// The entities in a pass, unless a row says otherwise.
const LEN: usize = 16_384;

fn main() {
    println!("Nanoseconds an entity at best, with {}.", swathe::Kernels::detect().backend());
    layouts::report();
    kernels::report();
    threads::report();
}

fn draw<T, C: FromIterator<T>>(len: usize, seed: u64, value: fn(&mut Random) -> T) -> C {
    let mut random = Random::new(seed, false);
    (0..len).map(|_| value(&mut random)).collect()
}

/// Times jobs of `len` entities in turns, and prints each with its time as a multiple of the first's.
fn compare(title: &str, len: usize, jobs: &mut [(&str, &mut dyn FnMut())]) {
    let timings = time_in_turns(jobs.len(), Duration::from_millis(400), |job, calls| {
        (0..calls).for_each(|_| jobs[job].1());
    });
    println!("\n{title}");
    for ((name, _), timing) in jobs.iter().zip(&timings) {
        let (each, ratio) = (timing.best / len as f64, timing.best / timings[0].best);
        println!("  {name:<32} {each:>7.3} {ratio:>6.2}");
    }
}
