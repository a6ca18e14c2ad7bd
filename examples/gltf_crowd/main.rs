//! Walks a crowd of copies of a glTF model to new places, and counts the vertices in a moving view cone.
//!
//! `cargo run --release --example gltf_crowd -- MODEL.gltf`

mod model;

use std::error::Error;
use std::f32::consts::TAU;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Instant;

use swathe::{Cone, Kernels, Mask, Mat4, Quat, Vec3, Vec3Batch, math};

const CROWD: usize = 400;
const FRAMES: u32 = 120;
const DT: f32 = 1.0 / 60.0;

fn main() -> ExitCode {
    let Some(path) = std::env::args_os().nth(1).map(PathBuf::from) else {
        eprintln!("usage: gltf_crowd MODEL.gltf");
        return ExitCode::from(2);
    };
    match run(&path) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("gltf_crowd: {path:?}: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(path: &Path) -> Result<(), Box<dyn Error>> {
    let kernels = Kernels::detect();
    let mut vertices = Vec3Batch::new();
    for part in model::read_parts(path)? {
        let found = kernels.bounds(&part.vertices);
        if found != Some(part.stated_bounds) {
            return Err(format!(
                "it states the bounds {:?}, but has {found:?}",
                part.stated_bounds
            )
            .into());
        }
        vertices.extend(part.vertices.into_iter().map(Vec3::from));
    }
    let bounds = kernels.bounds(&vertices).ok_or("it has no vertices")?;
    println!(
        "{} vertices from {} to {}, as the file states",
        vertices.len(),
        bounds.min,
        bounds.max
    );
    walk(kernels, &vertices, bounds.size().length())
}

/// Moves the crowd from a grid to a ring, while an eye in the middle turns once around.
fn walk(kernels: Kernels, vertices: &Vec3Batch, spacing: f32) -> Result<(), Box<dyn Error>> {
    let side = CROWD.isqrt();
    let on_grid =
        |index: usize| Vec3::new((index % side) as f32, 0.0, (index / side) as f32) * spacing;
    let on_ring = |index: usize| heading(index as f32 / CROWD as f32) * (spacing * side as f32);
    let mut places: Vec3Batch = (0..CROWD).map(on_grid).collect();
    let goals: Vec3Batch = (0..CROWD).map(on_ring).collect();

    let mut world = Vec3Batch::zeros(vertices.len());
    let mut seen = Mask::new(vertices.len());
    let start = Instant::now();
    for frame in 1..=FRAMES {
        kernels.damp_half_life(&mut places, &goals, 0.25, DT);
        let view =
            Cone::new(Vec3::ZERO, heading(frame as f32 / FRAMES as f32), 0.6, f32::INFINITY)?;
        let mut count = 0;
        for place in &places {
            let model = Mat4::from_scale_rotation_translation(Vec3::ONE, Quat::IDENTITY, place);
            kernels.transform_points(&model, vertices, &mut world);
            kernels.points_in_cone(&view, &world, &mut seen);
            count += seen.count_ones();
        }
        if !seen.iter().eq(world.iter().map(|vertex| view.contains(vertex))) {
            return Err("the pass and the single-value test disagree".into());
        }
        if frame % 20 == 0 {
            println!("frame {frame:>3}: {count:>7} of {} vertices in view", CROWD * vertices.len());
        }
    }
    println!("{:.2?} a frame on {}", start.elapsed() / FRAMES, kernels.backend());
    Ok(())
}

/// Returns the direction on the ground at this fraction of a turn from +Z.
fn heading(turns: f32) -> Vec3 {
    let (sin, cos) = math::sin_cos(turns * TAU);
    Vec3::new(sin, 0.0, cos)
}
