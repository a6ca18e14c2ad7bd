//! swathe's tree and grid beside other crates' indexes, a hand-written grid, and brute force.
//!
//! `cargo run --release --manifest-path benches/spatial/Cargo.toml -- [BACKEND] [JOB]... [--castle FILE]`
//!
//! With no job named, it runs them all. `FILE` has a level's boxes, each as a centre and a half size
//! in little-endian `f32`s; the level is tiled, and takes the place of the even scene.

#[path = "../../support/arguments.rs"]
mod arguments;
mod moving;
mod neighbours;
mod peers;
mod plain_grid;
mod race;
mod scene;
mod still;
mod upkeep;

use scene::Scene;

type Job = (&'static str, fn(&Scene));

const JOBS: &[Job] = &[
    ("build", still::build),
    ("views", still::views),
    ("rays", still::rays),
    ("moved", moving::few),
    ("pairs", |_| moving::all()),
    ("neighbours", |_| neighbours::race()),
    ("wander", |_| upkeep::wander()),
    ("scaling", |_| upkeep::scaling()),
    ("small", |_| upkeep::small()),
];

fn main() {
    let words = arguments::other_words();
    let mut from_flag = std::env::args().skip_while(|word| word != "--castle");
    let scene = match from_flag.next() {
        Some(_) => Scene::tiled(&from_flag.next().expect("--castle takes a file")),
        None => Scene::even(1 << 20),
    };
    println!(
        "On {}, with one thread. {} boxes.",
        arguments::kernels().backend(),
        scene.boxes.len()
    );
    let is_named = |name: &str| words.iter().any(|word| word == name);
    let runs_all = !JOBS.iter().any(|(name, _)| is_named(name));
    JOBS.iter().filter(|(name, _)| runs_all || is_named(name)).for_each(|(_, job)| job(&scene));
}
