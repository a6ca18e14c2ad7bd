//! Timing several entrants by turns.

use std::hint::black_box;
use std::time::Instant;

/// A name, and a job that gets the number of the round and returns how much it found.
pub type Entrant<'a> = (&'static str, Box<dyn FnMut(usize) -> usize + 'a>);

pub fn entrant<'a>(name: &'static str, job: impl FnMut(usize) -> usize + 'a) -> Entrant<'a> {
    (name, Box::new(job))
}

/// Returns the nanoseconds that `job` takes, and its result.
pub fn time<T>(job: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = black_box(job());
    (start.elapsed().as_secs_f64() * 1e9, result)
}

pub fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

/// Gives each entrant `turns` turns of `stretch` rounds, and checks that all find about as much.
/// Prints each one's median in units of `unit` nanoseconds, and as a multiple of the first's.
pub fn race(title: &str, unit: f64, [turns, stretch]: [usize; 2], mut entrants: Vec<Entrant<'_>>) {
    let mut results = vec![(Vec::new(), 0); entrants.len()];
    for turn in 0..turns {
        for ((_, job), (times, found)) in entrants.iter_mut().zip(&mut results) {
            for round in turn * stretch..(turn + 1) * stretch {
                let (nanoseconds, count) = time(|| job(round));
                times.push(nanoseconds / unit);
                *found = count;
            }
        }
    }
    let (first, expected) = (median(results[0].0.clone()), results[0].1);
    println!("\n{title} (found {expected})");
    for ((name, _), (times, found)) in entrants.iter().zip(results) {
        let time = median(times);
        println!("{name:>40} {time:>12.1} {:>8.2}x", time / first);
        // The others round differently at a boundary.
        assert!(found.abs_diff(expected) <= expected / 500, "{name} found {found}");
    }
}
