//! Runs a `hecs` world on plain glam systems and on swathe, checks that they agree, and times both.
//!
//! `cargo run --release --example hecs_frame`

mod components;
mod frame;
mod gathered;
mod passes;
mod plain;
mod world;

use std::process::ExitCode;

fn main() -> ExitCode {
    let cases = [
        ("100,000 entities in 4 archetypes", (100_000, None)),
        ("1,024 archetypes of 100 rows", (102_400, Some(1024))),
        ("1,024 archetypes of 20 rows", (20_480, Some(1024))),
        ("1,024 archetypes of 5 rows", (5120, Some(1024))),
    ];
    frame::race_all(&cases, |(len, archetypes), systems| {
        world::Game::new(frame::Script::new(len, archetypes), systems)
    })
}
