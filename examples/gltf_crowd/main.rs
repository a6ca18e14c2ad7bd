//! Animates, bounds, culls and skins a crowd of a glTF model, or writes the model in one pose.
//!
//! `cargo run --release --example gltf_crowd -- MODEL [--scene INDEX] [--clip INDEX] [--time SECONDS --obj FILE]`

mod crowd;
mod obj;

use std::f32::consts::TAU;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use swathe::{Affine3, Clip, Frustum, Handedness, Kernels, Quat, Skin, Vec3, Wrap};
use swathe_gltf::{Loader, Model, Scene};

use crate::crowd::Herd;

const FRAMES: u32 = 120;
const DT: f32 = 1.0 / 60.0;
/// Instances share their mesh in a model, but here each is skinned into memory of its own.
const MOST_VERTICES: u64 = 1 << 26;

/// Animates, bounds, culls and skins a crowd of a glTF model.
#[derive(Parser)]
#[command(name = "gltf_crowd")]
struct Arguments {
    /// A .gltf or .glb file
    model: PathBuf,
    /// Which scene to draw [default: the file's own default]
    #[arg(long, value_name = "INDEX")]
    scene: Option<usize>,
    /// Which animation to play [default: the first, if there is one]
    #[arg(long, value_name = "INDEX")]
    clip: Option<usize>,
    /// The time in that animation for --obj, held within its keys [default: 0]
    #[arg(long, value_name = "SECONDS", requires = "obj", allow_negative_numbers = true)]
    time: Option<f32>,
    /// Writes the posed model in world space as a Wavefront file, and runs no crowd
    #[arg(long, value_name = "FILE")]
    obj: Option<PathBuf>,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("gltf_crowd: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Output that nobody reads any more, as after `| head`, is no reason to stop.
fn say(line: String) {
    _ = writeln!(io::stdout(), "{line}");
}

fn run(arguments: &Arguments) -> Result<()> {
    let loader = Loader::new().scene(arguments.scene.map_or(Scene::Default, Scene::Index));
    let model = loader.open(&arguments.model).context("cannot load the model")?;
    let (index, count) = (arguments.clip.unwrap_or(0), model.animations.len());
    let clip = match model.animations.get(index) {
        Some(animation) => animation.clip.clone(),
        None => {
            ensure!(arguments.clip.is_none(), "there is no clip {index}: the model has {count}");
            Clip::new(&model.skeleton, [])?
        }
    };
    describe(&model);
    let vertices = vertex_count(&model);
    ensure!(
        vertices <= MOST_VERTICES,
        "the model draws {vertices} vertices, and this program takes {MOST_VERTICES}"
    );

    let Some(path) = &arguments.obj else { return play(&model, &clip.with_wrap(Wrap::Loop)) };
    let time = arguments.time.unwrap_or(0.0);
    ensure!(!time.is_nan(), "the time must be a number");
    let is_the_model =
        path.canonicalize().is_ok_and(|it| Some(it) == arguments.model.canonicalize().ok());
    ensure!(!is_the_model, "{path:?} is the model itself");
    obj::write(&model, &clip, time, path).with_context(|| format!("cannot write {path:?}"))
}

fn vertex_count(model: &Model) -> u64 {
    model.primitives.iter().map(|primitive| primitive.mesh.len() as u64).sum()
}

/// Fills the palette of `skin` from all of a character's joints. A model may have thousands of skins,
/// so this is quicker than to pose the skeleton again for each `PoseOutput::palettes`.
fn fill_palette(skin: &Skin, joints: &[Affine3], palette: &mut Vec<Affine3>) {
    palette.clear();
    palette.extend(skin.joints().map(|(joint, inverse_bind)| joints[joint] * inverse_bind));
}

fn describe(model: &Model) {
    for flaw in &model.mended {
        _ = writeln!(io::stderr(), "gltf_crowd: mended: {flaw}");
    }
    say(format!("nodes: {}, vertices: {}", model.skeleton.len(), vertex_count(model)));
    for (index, animation) in model.animations.iter().enumerate() {
        let name = animation.name.as_deref().unwrap_or_default();
        say(format!("clip {index}: {name:?}, {:.2} s", animation.clip.duration()));
    }
}

/// Plays the clip on a field of characters, while a camera in the middle turns once around.
fn play(model: &Model, clip: &Clip) -> Result<()> {
    let kernels = Kernels::detect();
    let mut herd = Herd::new(kernels, model, clip)?;
    let (near, far) = (herd.width / 1000.0, herd.width);
    let (mut culling, mut skinning) = (Duration::ZERO, Duration::ZERO);
    for frame in 1..=FRAMES {
        let turn = Quat::from_rotation_y(TAU * frame as f32 / FRAMES as f32);
        let view = Frustum::perspective(Vec3::ZERO, turn, 1.0, 1.5, near, far, Handedness::Right)?;

        let start = Instant::now();
        herd.advance_and_cull(DT, &view);
        let culled = Instant::now();
        let vertices = herd.skin_the_visible();
        (culling, skinning) = (culling + (culled - start), skinning + culled.elapsed());

        if frame % 20 == 0 {
            herd.check()?;
            let (seen, all) = (herd.visible.len(), herd.bounds.len());
            say(format!(
                "frame {frame:>3}: {seen:>3} of {all} in view, {vertices} vertices skinned"
            ));
        }
    }
    let (backend, culling, skinning) = (kernels.backend(), culling / FRAMES, skinning / FRAMES);
    say(format!(
        "a frame on {backend}: {culling:.0?} to pose, bound and cull, {skinning:.0?} to skin"
    ));
    Ok(())
}
