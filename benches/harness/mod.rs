//! What the benchmarks share: their arguments, their timing and their tables.
//!
//! Jobs always take turns, so that drift in the machine's speed hits all alike. Work that is the same
//! at every call goes to [`compare`], and is known by its best time. Work that moves on, as a game
//! does, goes to [`race`], and is known by its median. That leaves the branch predictor nothing to learn.

#![allow(dead_code, reason = "each benchmark uses a part")]

pub mod arguments;
// By its path, so that a benchmark of another workspace need not build the catalogue's passes.
#[path = "../../catalogue/src/timing.rs"]
mod timing;

use std::hint::black_box;
use std::time::{Duration, Instant};

use timing::{Timing, time_in_turns};

/// How long each job of a comparison is sampled.
const TIME_FOR_EACH: Duration = Duration::from_millis(100);

/// A name, and a job that gets the number of the round and returns how much it found.
pub type Entrant<'a> = (&'static str, Box<dyn FnMut(usize) -> usize + 'a>);

pub fn entrant<'a>(name: &'static str, job: impl FnMut(usize) -> usize + 'a) -> Entrant<'a> {
    (name, Box::new(job))
}

/// Prints each job's best time, in nanoseconds for one of `count` items.
pub fn compare(title: &str, count: usize, jobs: &mut [(&str, &mut dyn FnMut())]) {
    let times = best_times(jobs.len(), |job| jobs[job].1());
    print(title, count as f64, jobs.iter().map(|&(name, _)| name), &times);
}

/// Prints each entrant's median in units of `unit` nanoseconds, and checks that all find about as much.
pub fn race(title: &str, unit: f64, schedule: [usize; 2], mut entrants: Vec<Entrant<'_>>) {
    let mut totals = vec![0; entrants.len()];
    let times =
        median_times(entrants.len(), schedule, |job, round| totals[job] += entrants[job].1(round));
    let (expected, rounds) = (totals[0], schedule[0] * schedule[1]);
    let names = entrants.iter().map(|&(name, _)| name);
    print(&format!("{title} (found {})", expected / rounds), unit, names.clone(), &times);
    for (name, found) in names.zip(totals) {
        // Other crates round differently at a boundary.
        assert!(found.abs_diff(expected) <= expected / 500, "{name} found {found}, not {expected}");
    }
}

/// Returns the nanoseconds that each of `count` jobs takes at best. `run` gets a job's index.
pub fn best_times(count: usize, mut run: impl FnMut(usize)) -> Vec<f64> {
    let budget = TIME_FOR_EACH * count.clamp(3, 5) as u32;
    let timings = time_in_turns(count, budget, |job, calls| (0..calls).for_each(|_| run(job)));
    timings.iter().map(|timing| timing.best).collect()
}

/// Returns the median nanoseconds of each of `count` jobs. `run` gets a job's index and the round.
///
/// In each of its `turns`, a job plays `stretch` rounds in a row, and so has the caches to itself.
pub fn median_times(
    count: usize,
    [turns, stretch]: [usize; 2],
    mut run: impl FnMut(usize, usize),
) -> Vec<f64> {
    let mut samples = vec![Vec::new(); count];
    for turn in 0..turns {
        for (job, samples) in samples.iter_mut().enumerate() {
            let rounds = turn * stretch..(turn + 1) * stretch;
            samples.extend(rounds.map(|round| time(|| run(job, round)).0));
        }
    }
    samples.into_iter().map(median).collect()
}

/// Returns the nanoseconds that `job` takes, and its result.
pub fn time<T>(job: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(job());
    (start.elapsed().as_secs_f64() * 1e9, result)
}

pub fn median(times: Vec<f64>) -> f64 {
    Timing::of(times).median
}

/// Prints each time, and how it stands to the first.
fn print<'a>(title: &str, unit: f64, names: impl Iterator<Item = &'a str>, times: &[f64]) {
    println!("\n{title}");
    for (name, time) in names.zip(times) {
        let (each, speed, cost) = (time / unit, times[0] / time, time / times[0]);
        println!("{name:>40} {each:>12.3} {speed:>8.2}x as fast {cost:>8.2}x as long");
    }
}
