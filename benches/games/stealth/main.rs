//! The sixth game: `examples/stealth`, against the same game on glam, parry and rapier.
//!
//! ```sh
//! RUSTFLAGS="-C target-cpu=x86-64-v3" cargo run --release --manifest-path benches/spatial/Cargo.toml \
//!     --bin stealth -- [BACKEND] [--level FOLDER]
//! ```
//!
//! That package builds it, so that swathe's own tests need neither parry nor rapier. The flag gives the
//! rival AVX2. With no folder, the level is the made-up fort. The rival has no occlusion culling, so both
//! sides race with only a frustum.

mod check;
#[allow(dead_code, reason = "the example shows more of the game than is raced")]
#[path = "../../../examples/stealth/game/mod.rs"]
mod game;
#[path = "../../harness/mod.rs"]
mod harness;
mod plain;

use std::hint::black_box;
use std::path::PathBuf;

use anyhow::Result;
use clap::{arg, value_parser};
use swathe::Kernels;

use crate::game::rules::GUARDS;
use crate::game::screen::Screen;
use crate::game::{Game, Site, System};
use crate::harness::{arguments, median, time};

/// The sides take turns, of so many frames each.
const TURNS: usize = 12;
const FRAMES_A_TURN: usize = 10;

fn main() -> Result<()> {
    let option = arg!(--level <FOLDER> "A level's folder").value_parser(value_parser!(PathBuf));
    let (_, matches) = arguments::parts_and_options(&[("stealth", ())], [option]);
    let folder = matches.get_one::<PathBuf>("level");
    let site = folder.map_or_else(|| Ok(Site::fort()), |folder| Site::read_shapes(folder))?;
    race(arguments::kernels(), &site)
}

fn race(kernels: Kernels, site: &Site) -> Result<()> {
    let (mut ours, mut screen) = (Game::new(kernels, site, GUARDS)?, Screen::new(kernels)?);
    let mut rival = plain::Game::new(site, &ours)?;
    let mut rival_screen = plain::Screen::new(site);
    let occlusion = screen.occlusion.take();
    check::frame_by_frame((&mut ours, &mut screen), (&mut rival, &mut rival_screen))?;

    let (start, mut our_frames, mut rival_frames) = (ours.snapshot(), Vec::new(), Vec::new());
    rival.restore(&start, &ours);
    for _ in 0..TURNS {
        our_frames.extend(turn(&mut ours, game::SYSTEMS, |it| _ = black_box(screen.draw(it))));
        rival_frames.extend(turn(&mut rival, plain::SYSTEMS, |it| rival_screen.draw(it)));
    }
    check::distances_walked(&start, &ours, &rival);

    println!("\nThe time of a frame on {}, with one thread.", kernels.backend());
    let row = |name: &str, part: &dyn Fn(&Frame) -> f64| {
        let [ours, plain] =
            [&our_frames, &rival_frames].map(|it| median(it.iter().map(part).collect()));
        println!("{name:<16} swathe {ours:>8.1} µs   rival {plain:>8.1} µs   {:.1}x", plain / ours);
    };
    for (index, name) in game::SYSTEMS.map(|it| it.0).into_iter().chain(["draw"]).enumerate() {
        row(&format!("  {name}"), &|frame| frame[index]);
    }
    row("all but walking", &|frame| frame.iter().sum::<f64>() - frame[1]);
    row("stealth", &|frame| frame.iter().sum());

    screen.occlusion = occlusion;
    ours.restore(&start)?;
    let frames = (0..TURNS)
        .flat_map(|_| turn(&mut ours, game::SYSTEMS, |it| _ = black_box(screen.draw(it))));
    println!(
        "with occlusion   swathe {:>8.1} µs",
        median(frames.map(|it| it.iter().sum()).collect())
    );
    Ok(())
}

/// The microseconds of each system, and then of drawing.
type Frame = Vec<f64>;

fn turn<G>(game: &mut G, systems: [System<G>; 5], mut draw: impl FnMut(&mut G)) -> Vec<Frame> {
    let frame = |_| {
        let mut times = Vec::from(systems.map(|(_, system)| time(|| system(game)).0 / 1e3));
        times.push(time(|| draw(game)).0 / 1e3);
        times
    };
    (0..FRAMES_A_TURN).map(frame).collect()
}
