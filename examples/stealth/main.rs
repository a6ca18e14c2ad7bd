//! A whole game: 500 animated guards hunt thieves through a level of triangles.
//!
//! `cargo run --release --example stealth --features serde -- [FOLDER] [--picture FILE.gif]`
//!
//! It plays on every backend, rolls back, and loads another backend's save, and all must end with the
//! same hash. Then it draws the last frame. Start reading at `game/mod.rs`.
//!
//! `../occlusion/site.rs` lists the folder's files, of which the game does not need `views.txt`.

mod game;
mod picture;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::{Parser, value_parser};
use swathe::{Backend, Kernels};

use crate::game::components::{Guard, Thief};
use crate::game::rules::GUARDS;
use crate::game::screen::Screen;
use crate::game::{Game, Site};

/// The frames that are played again after a rollback or a load.
const REPLAYED: u32 = 30;

/// Plays a stealth game on every backend, and draws its last frame.
#[derive(Parser)]
struct Options {
    /// A level's folder. Without one, the level is a made-up fort
    folder: Option<PathBuf>,
    /// How many frames to play, at 60 a second
    #[arg(long, default_value_t = 180, value_parser = value_parser!(u32).range(i64::from(REPLAYED)..))]
    frames: u32,
    /// Where to write the GIF
    #[arg(long, default_value = "target/stealth.gif")]
    picture: PathBuf,
}

fn main() -> ExitCode {
    let Err(error) = run(&Options::parse()) else { return ExitCode::SUCCESS };
    eprintln!("stealth: {error:#}");
    ExitCode::FAILURE
}

fn run(Options { folder, frames, picture }: &Options) -> Result<()> {
    let site = folder.as_deref().map_or_else(|| Ok(Site::fort()), Site::read_shapes)?;
    let mut game = Game::new(Kernels::detect(), &site, GUARDS)?;
    println!("{GUARDS} guards on {} triangles", site.triangles.len());
    play(&mut game, frames - REPLAYED)?;
    let save = game.save()?;
    let expected = play(&mut game, REPLAYED)?;

    println!("backend  {:16}  {:16}  {:16}  a step", "played", "rolled back", "loaded");
    for backend in Backend::available() {
        let mut other = Game::new(Kernels::with_backend(backend)?, &site, GUARDS)?;
        let start = Instant::now();
        play(&mut other, frames - REPLAYED)?;
        let snapshot = other.snapshot();
        let (played, pace) = (play(&mut other, REPLAYED)?, start.elapsed() / *frames);
        other.restore(&snapshot)?;
        let rolled_back = play(&mut other, REPLAYED)?;
        other.load(&save)?;
        let loaded = play(&mut other, REPLAYED)?;

        println!(
            "{:7}  {played:016x}  {rolled_back:016x}  {loaded:016x}  {pace:.2?}",
            backend.name()
        );
        ensure!([played, rolled_back, loaded] == [expected; 3], "the hashes differ");
    }
    show(&mut game, picture)
}

/// Returns the hash after so many frames.
fn play(game: &mut Game, frames: u32) -> Result<u64> {
    (0..frames).for_each(|_| game.step());
    game.hash()
}

fn show(game: &mut Game, path: &Path) -> Result<()> {
    let alert = game.world.query_mut::<&Guard>().into_iter().filter_map(|it| it.quarry).count();
    let hits: u32 = game.world.query_mut::<&Thief>().into_iter().map(|it| it.hits).sum();
    println!("{alert} guards have a thief in sight, and {hits} shots have hit one");

    let mut screen = Screen::new(Kernels::detect())?;
    let camera = screen.draw(game)?;
    let (draws, instances) = (screen.lists.draws(0).len(), screen.lists.instances(0).len());
    println!("the camera gets {draws} draws, with {instances} of {} objects", game.scene.len());

    let bytes = picture::paint(game, &screen, &camera)?;
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder
        .and_then(|()| fs::write(path, bytes))
        .with_context(|| format!("cannot write {path:?}"))?;
    println!("wrote {}", path.display());
    Ok(())
}
