//! One pass at one layout, size and number of threads, with its samples so far.

use std::time::{Duration, Instant};

use swathe::Kernels;
use swathe_catalogue::{Layout, Pass, Plan, Timing, Traffic, sample_in_turns};

use super::memcpy::Memcpy;
use crate::host::Pool;
use crate::report::Measurement;

/// The samples of each backend in one visit.
const ROUNDS: usize = 3;

pub struct Case {
    pub pass: &'static Pass,
    pub traffic: Traffic,
    pub layout: Layout,
    pub size: u64,
    pub threads: usize,
    /// For each backend and then for `memcpy`, in nanoseconds a call.
    samples: Vec<Vec<f64>>,
    last_visit: Option<Duration>,
}

impl Case {
    pub fn new(
        pass: &'static Pass,
        traffic: Traffic,
        layout: Layout,
        size: u64,
        threads: usize,
    ) -> Self {
        Self { pass, traffic, layout, size, threads, samples: Vec::new(), last_visit: None }
    }

    pub fn is_same_pass(&self, other: &Self) -> bool {
        self.pass.name == other.pass.name
    }

    pub fn is_measured(&self) -> bool {
        self.last_visit.is_some()
    }

    /// Returns a generous estimate of the bytes that a visit needs.
    pub fn memory(&self) -> f64 {
        // The arguments as drawn and as laid out, the expected results, and the buffer of `memcpy`.
        const COPIES: f64 = 4.0;
        // The other fields of structs, and what an entry keeps for itself, such as a hierarchy.
        const EXTRA: f64 = 96.0;
        self.size as f64 * (COPIES * self.traffic.held + EXTRA)
    }

    /// Returns how long the next visit should take: as long as the last, or by scaling up a small batch.
    pub fn forecast(&self, backends: &[Kernels]) -> Duration {
        self.last_visit.unwrap_or_else(|| {
            let len = self.size.min(2048);
            let start = Instant::now();
            let mut trial = self.pass.trial(Plan::new(len as usize, self.layout));
            // One round finds the number of calls, and every sample has a call to warm up.
            for _ in 0..2 * (ROUNDS + 1) {
                backends.iter().for_each(|&kernels| trial.run(kernels));
            }
            // Fresh pages and main memory are slower than the cache that this ran in.
            let margin = if len == self.size { 1.0 } else { 3.0 };
            start.elapsed().mul_f64(margin * self.size as f64 / len as f64)
        })
    }

    /// Lays the arguments out anew, and samples the backends and `memcpy` in turns.
    pub fn visit(&mut self, backends: &[Kernels]) {
        let start = Instant::now();
        let mut trial = self.pass.trial(Plan::new(self.size as usize, self.layout));
        let mut memcpy = Memcpy::new(self.copied_bytes());
        let spread = |&kernels: &Kernels| {
            if self.threads > 1 { kernels.with_threads(&Pool) } else { kernels }
        };
        let backends: Vec<Kernels> = backends.iter().map(spread).collect();

        let run = |job: usize, calls| match backends.get(job) {
            Some(&kernels) => (0..calls).for_each(|_| trial.run(kernels)),
            None => (0..calls).for_each(|_| memcpy.run()),
        };
        let samples = sample_in_turns(backends.len() + 1, |rounds, _| rounds < ROUNDS, run);
        self.samples.resize(samples.len(), Vec::new());
        self.samples.iter_mut().zip(samples).for_each(|(all, new)| all.extend(new));
        self.last_visit = Some(start.elapsed());
    }

    /// Summarises the visits, of which there must have been one.
    pub fn measurements(&self, backends: &[Kernels]) -> Vec<Measurement> {
        let memcpy = Timing::of(self.samples[backends.len()].clone());
        let per_entity = |time: f64| rounded(time / self.size as f64);
        let measurement = |(kernels, samples): (&Kernels, &Vec<f64>)| {
            let timing = Timing::of(samples.clone());
            Measurement {
                layout: self.layout.name().to_owned(),
                size: self.size,
                threads: self.threads,
                backend: kernels.backend().to_string(),
                median_ns: per_entity(timing.median),
                spread_ns: per_entity(timing.spread),
                best_ns: per_entity(timing.best),
                samples: samples.len(),
                memcpy_gb_per_s: rounded(2.0 * self.copied_bytes() as f64 / memcpy.median),
            }
        };
        backends.iter().zip(&self.samples).map(measurement).collect()
    }

    /// Source and target together are as large as the arguments, so they lie in the same cache.
    fn copied_bytes(&self) -> usize {
        ((self.size as f64 * self.traffic.held / 2.0) as usize).max(1)
    }
}

/// Drops the digits that are only noise.
fn rounded(value: f64) -> f64 {
    (value * 1e5).round() / 1e5
}
