//! swathe's tree and grid beside other crates' indexes, a hand-written grid, and brute force.
//!
//! `cargo run --release --manifest-path benches/spatial/Cargo.toml -- [BACKEND] [JOB]... [--castle FILE]`
//!
//! With no job named, it runs them all. `FILE` has a level's boxes, each as a centre and a half size
//! in little-endian `f32`s; the level is tiled, and takes the place of the even scene.

mod cliffs;
#[path = "../../harness/mod.rs"]
mod harness;
mod moving;
mod neighbours;
mod peers;
mod plain_grid;
mod scene;
mod still;
mod upkeep;

use harness::arguments;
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
    ("cliffs", |_| cliffs::all()),
    ("scaling", |_| upkeep::scaling()),
    ("small", |_| upkeep::small()),
];

fn main() {
    let castle = clap::arg!(--castle <FILE> "A level's boxes, in place of the even scene");
    let (jobs, options) = arguments::parts_and_options(JOBS, [castle]);
    let castle = options.get_one::<String>("castle");
    let scene = castle.map_or_else(|| Scene::even(1 << 20), |path| Scene::tiled(path));
    println!(
        "On {}, with one thread. {} boxes.",
        arguments::kernels().backend(),
        scene.boxes.len()
    );
    jobs.iter().for_each(|(_, job)| job(&scene));
}
