//! Whole frames of small games, each written twice: on swathe, and as a good programmer would on glam.
//!
//! `cargo bench --bench games -- [BACKEND] [NAME]...`
//!
//! The sixth game needs parry and rapier, so it is built apart. `stealth/main.rs` says how to run it.
//!
//! To add a game, give it a module with a `race` function, and a line in [`GAMES`].

mod crowd;
#[path = "../harness/mod.rs"]
mod harness;
mod particles;
mod perception;
mod survivors;
mod world;

use harness::arguments;
use swathe::Kernels;

/// A name, and the function that checks a game's two versions against each other and times them.
type Game = (&'static str, fn(Kernels) -> Times);

const GAMES: &[Game] = &[
    ("survivors", survivors::race),
    ("perception", perception::race),
    ("world", world::race),
    ("particles", particles::race),
    ("crowd", crowd::race),
];

/// The time of a frame, in microseconds.
struct Times {
    ours: f64,
    plain: f64,
}

/// Plays `frames` frames of each version, ten at a turn, and returns each one's median.
fn time_frames(frames: usize, mut ours: impl FnMut(), mut plain: impl FnMut()) -> Times {
    let versions: [&mut dyn FnMut(); 2] = [&mut ours, &mut plain];
    let times = harness::median_times(2, [frames.div_ceil(10), 10], |index, _| versions[index]());
    Times { ours: times[0] / 1e3, plain: times[1] / 1e3 }
}

fn main() {
    let (games, kernels) = (arguments::parts(GAMES), arguments::kernels());
    println!("The time of a frame on {}, with one thread.", kernels.backend());
    let results: Vec<_> = games.iter().map(|(name, race)| (name, race(kernels))).collect();
    println!();
    for (name, Times { ours, plain }) in results {
        println!("{name:<12} swathe {ours:>8.1} µs   glam {plain:>8.1} µs   {:.1}x", plain / ours);
    }
}
