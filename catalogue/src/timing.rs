//! Timing several jobs fairly against each other.

use std::time::{Duration, Instant};

/// Long enough that reading the clock does not count, and short enough to dodge most interruptions.
const SAMPLE_TIME: Duration = Duration::from_micros(400);
const MIN_ROUNDS: usize = 7;

/// The time that one call of a job takes, in nanoseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    /// The fastest sample.
    pub best: f64,
    /// The middle sample.
    pub median: f64,
    /// The distance between the quartiles.
    pub spread: f64,
}

/// Times `count` jobs in turns for about `budget`, so that drift in the machine's speed hits all alike.
///
/// `run` gets a job's index, and how many times to call that job.
pub fn time_in_turns(count: usize, budget: Duration, run: impl FnMut(usize, u32)) -> Vec<Timing> {
    let go_on = |rounds, elapsed| rounds < MIN_ROUNDS || elapsed < budget;
    sample_in_turns(count, go_on, run).into_iter().map(Timing::of).collect()
}

/// Like [`time_in_turns`], but returns each job's samples, in nanoseconds a call.
///
/// `go_on` gets the number of rounds so far and the time that they took, and says whether to run another.
pub fn sample_in_turns(
    count: usize,
    go_on: impl Fn(usize, Duration) -> bool,
    mut run: impl FnMut(usize, u32),
) -> Vec<Vec<f64>> {
    let mut sample = |job: usize, calls: u32| {
        // The last job left its own data in the cache.
        run(job, 1);
        let start = Instant::now();
        run(job, calls);
        start.elapsed()
    };

    let mut jobs: Vec<(u32, Vec<f64>)> = (0..count)
        .map(|job| {
            let mut doublings = (0..u32::BITS).map(|power| 1 << power);
            (
                doublings.find(|&calls| sample(job, calls) >= SAMPLE_TIME).unwrap_or(u32::MAX),
                Vec::new(),
            )
        })
        .collect();

    let start = Instant::now();
    for _ in (0..).take_while(|&rounds| go_on(rounds, start.elapsed())) {
        for (job, (calls, samples)) in jobs.iter_mut().enumerate() {
            samples.push(sample(job, *calls).as_secs_f64() * 1e9 / f64::from(*calls));
        }
    }
    jobs.into_iter().map(|(_, samples)| samples).collect()
}

impl Timing {
    /// Summarises samples, of which there must be at least one.
    #[must_use]
    pub fn of(mut samples: Vec<f64>) -> Self {
        samples.sort_by(f64::total_cmp);
        let quartile = |index: usize| samples[(samples.len() - 1) * index / 4];
        Self { best: quartile(0), median: quartile(2), spread: quartile(3) - quartile(1) }
    }
}

#[test]
fn a_timing_summarises_its_samples() {
    let timing = Timing::of(vec![9.0, 1.0, 50.0, 4.0, 2.0]);
    assert_eq!(timing, Timing { best: 1.0, median: 4.0, spread: 7.0 });
}
