//! The steps from an edited scene to a draw list, each beside the plain code that it replaces.
//!
//! `cargo bench --bench scene -- [BACKEND] [PART]...`. The first seven [`PARTS`] are whole frames of a
//! `Scene`, and give medians.

mod copies;
mod forest;
mod frames;
#[path = "../harness/mod.rs"]
mod harness;
mod linked;
mod particles;
mod shapes;
mod sort;

use harness::arguments;

/// A name, and something to time.
type Job<'a> = (&'static str, Box<dyn FnMut() + 'a>);

const PARTS: &[(&str, fn())] = &[
    ("busy", frames::busy),
    ("jumps", frames::jumps),
    ("small", frames::small),
    ("aged", frames::aged),
    ("threads", frames::threads),
    ("memory", frames::memory),
    ("cliffs", frames::shapes::run),
    ("forest", forest::run),
    ("shapes", shapes::run),
    ("sort", sort::run),
    ("copies", copies::run),
    ("particles", particles::run),
];

fn main() {
    let parts = arguments::parts(PARTS);
    println!("Microseconds at best on {}.", arguments::kernels().backend());
    parts.iter().for_each(|(_, run)| run());
}

fn job<'a>(name: &'static str, run: impl FnMut() + 'a) -> Job<'a> {
    (name, Box::new(run))
}

fn race<const N: usize>(title: &str, mut jobs: [Job<'_>; N]) {
    harness::compare(title, 1000, &mut jobs.each_mut().map(|(name, run)| (*name, run as _)));
}
