//! Runs a Bevy world on plain systems with Bevy's own propagation, and on swathe. It checks that
//! they agree, and times both.
//!
//! `cargo run --release -p bevy-frame`

mod components;
mod convert;
mod frame;
mod passes;
mod plain;
mod trees;
mod world;

use std::process::ExitCode;

use bevy_math as glam;
use world::{Game, Scene};

fn main() -> ExitCode {
    let loose = |len| Scene { loose: len, ..Scene::default() };
    let trees = Scene { trees: 1563, ..Scene::default() };
    let cases = [
        (
            "100,000 entities, 32,000 of them in trees of 64, with a tree replaced each second",
            Scene { trees: 500, frames_a_tree: Some(60), ..loose(68_000) },
        ),
        ("100,000 entities and no trees", loose(100_000)),
        ("1,563 trees of 64, with everything changed", trees),
        ("1,563 trees of 64, of which 16 move", Scene { still_trees: 1547, ..trees }),
        (
            "500 trees of 64, with one replaced each frame",
            Scene { trees: 500, frames_a_tree: Some(1), ..trees },
        ),
        ("1,024 archetypes of 5 rows", Scene { archetypes: Some(1024), ..loose(5120) }),
    ];
    frame::race_all(&cases, Game::new)
}
