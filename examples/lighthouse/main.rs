//! Sails a few thousand ships into port past a lighthouse, once on every backend, and films it.
//!
//! `cargo run --release --example lighthouse [-- PICTURE.gif]`

mod canvas;
mod chart;
mod film;
mod fleet;
mod painter;
mod scene;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use swathe::{Backend, Kernels};

use crate::film::Film;
use crate::painter::Painter;
use crate::scene::{DT, SWEEP_STEPS, Scene};

/// The film starts once the port has begun to fill, and lasts for one sweep of the beam.
const UNFILMED_STEPS: u32 = 2 * SWEEP_STEPS;
const STEPS: u32 = UNFILMED_STEPS + SWEEP_STEPS;
const STEPS_A_FRAME: u32 = 4;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> ExitCode {
    let path = std::env::args_os().nth(1).map_or("target/lighthouse.gif".into(), PathBuf::from);
    match compare_backends().and_then(|()| shoot(&path)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("lighthouse: {error}");
            ExitCode::FAILURE
        }
    }
}

fn compare_backends() -> Result<()> {
    let mut hashes = Vec::new();
    for backend in Backend::available() {
        let mut scene = Scene::new(Kernels::with_backend(backend)?)?;
        let start = Instant::now();
        for _ in 0..STEPS {
            scene.step()?;
        }
        let (pace, hash) = (start.elapsed() / STEPS, scene.hash());
        println!("{:>8}: final state {hash:016x}, {pace:.0?} a step", backend.to_string());
        hashes.push(hash);
    }
    if hashes.iter().any(|&hash| hash != hashes[0]) {
        return Err("the backends disagree".into());
    }
    Ok(())
}

fn shoot(path: &Path) -> Result<()> {
    let kernels = Kernels::detect();
    let (mut scene, painter, mut film) =
        (Scene::new(kernels)?, Painter::new(kernels)?, Film::new()?);
    for step in 0..STEPS {
        scene.step()?;
        if step >= UNFILMED_STEPS && step % STEPS_A_FRAME == 0 {
            film.add(painter.paint(&scene), STEPS_A_FRAME as f32 * DT)?;
        }
    }

    let reports = &scene.beam.reports;
    let (ships, moored) = (scene.fleet.positions.len(), scene.fleet.moored);
    println!(
        "{moored} of {ships} ships made port. The beam made {} reports, ending:",
        reports.len()
    );
    for (time, ship) in &reports[reports.len().saturating_sub(3)..] {
        println!("{time:>8.2} s: ship {ship} entered");
    }

    let bytes = film.finish()?;
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder
        .and_then(|()| fs::write(path, &bytes))
        .map_err(|error| format!("{}: {error}", path.display()))?;
    println!("wrote {} ({} kB)", path.display(), bytes.len() / 1000);
    Ok(())
}
