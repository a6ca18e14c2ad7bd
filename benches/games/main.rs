//! Whole frames of small games, each written twice: on swathe, and as a good programmer would on glam.
//!
//! `cargo bench --bench games -- [BACKEND] [NAME]...`
//!
//! To add a game, give it a module with a `race` function, and a line in [`GAMES`].

#[path = "../support/arguments.rs"]
mod arguments;
mod crowd;
mod particles;
mod perception;
mod race;
mod survivors;
mod world;

use race::Times;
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

fn main() {
    let chosen = arguments::other_words();
    let kernels = arguments::kernels();
    println!("The time of a frame on {}, with one thread.", kernels.backend());
    let games =
        GAMES.iter().filter(|(name, _)| chosen.is_empty() || chosen.iter().any(|it| it == name));
    let results: Vec<_> = games.map(|(name, race)| (name, race(kernels))).collect();
    println!();
    for (name, Times { ours, plain }) in results {
        println!("{name:<12} swathe {ours:>8.1} µs   glam {plain:>8.1} µs   {:.1}x", plain / ours);
    }
}
