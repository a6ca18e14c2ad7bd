//! Checks a glTF model against its own answers, then animates a crowd of it and culls that.
//!
//! `cargo run --release --example gltf_crowd -- MODEL.gltf`, or a `.glb`. It uses every node of the
//! file and its first animation, and leaves out morph targets.

mod accessor;
mod animation;
mod checked;
mod crowd;
mod file;
mod model;
#[cfg(test)]
mod tests;

use std::f32::consts::TAU;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use swathe::{Aabb, Cone, Frustum, Handedness, Kernels, Quat, Vec3};

use crate::crowd::Crowd;
use crate::file::File;
use crate::model::Model;

const FRAMES: u32 = 120;
const DT: f32 = 1.0 / 60.0;
/// A skin that strains less than this is in the pose that it was bound in.
const BIND_POSE_STRAIN: f32 = 1e-4;

/// An error is a sentence for the user.
type Result<T> = std::result::Result<T, String>;

trait Context<T> {
    /// Puts where an error happened in front of it.
    fn context<C: Display>(self, place: impl FnOnce() -> C) -> Result<T>;
}

impl<T, E: Display> Context<T> for std::result::Result<T, E> {
    fn context<C: Display>(self, place: impl FnOnce() -> C) -> Result<T> {
        self.map_err(|error| format!("{}: {error}", place()))
    }
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [path] = &arguments[..] else {
        eprintln!("usage: gltf_crowd MODEL.gltf|MODEL.glb");
        return ExitCode::from(2);
    };
    // Output that nobody reads any more, as after `| head`, is no reason to stop.
    let mut say = |line: String| _ = writeln!(io::stdout(), "{line}");
    match File::open(Path::new(path)).and_then(|file| run(&file, &mut say)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("gltf_crowd: {path:?}: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(file: &File, say: &mut impl FnMut(String)) -> Result<()> {
    let kernels = Kernels::detect();
    let model = Model::read(kernels, file)?;
    let size = describe(kernels, &model, say)?.size().length();
    // A model that is only a point still needs some room.
    let mut crowd = Crowd::new(kernels, &model, if size > 1e-20 { size } else { 1.0 })?;
    play(&mut crowd, say)
}

/// Reports on the model at rest, and returns its bounds.
fn describe(kernels: Kernels, model: &Model, say: &mut impl FnMut(String)) -> Result<Aabb> {
    let Model { hierarchy, animation, vertices, .. } = model;
    let vertex_count = vertices.len();
    let world = model.rest_pose(kernels);
    let boxes = world.iter().zip(&model.boxes).map(|(map, &local)| map.transform_aabb(local));
    let bounds = boxes.fold(Aabb::EMPTY, Aabb::union);
    if !world.iter().all(|map| map.is_finite()) || bounds.size().max_element() > 1e30 {
        return Err("its nodes or vertices reach beyond the range of f32".into());
    }

    let Aabb { min, max } = bounds;
    say(format!("nodes: {}, at rest within {min:.3} to {max:.3}", hierarchy.len()));
    say(match (vertex_count, model.misstated_bounds) {
        (0, _) => "vertices: none".into(),
        (_, 0) => format!("vertices: {vertex_count}, with the bounds that the file states"),
        (_, count) => {
            format!("vertices: {vertex_count}; primitives with misstated bounds: {count}")
        }
    });
    for (index, skin) in model.skins.iter().enumerate() {
        // glTF lets the two poses differ, so that is no error.
        let (joints, strain) = (skin.0.len(), skin.strain(&world));
        let verdict = if strain < BIND_POSE_STRAIN {
            "agree with their joints to"
        } else {
            "differ from their joints by"
        };
        say(format!(
            "skin {index}: at rest, {joints} inverse bind matrices {verdict} {strain:.1e}"
        ));
    }
    say(match animation.tracks.len() {
        0 => "animation: none".into(),
        tracks => format!("animation: {:.2} s, tracks: {tracks}", animation.duration),
    });
    Ok(bounds)
}

/// Walks the crowd from a grid to a ring, while a camera in the middle turns once around.
fn play(crowd: &mut Crowd<'_>, say: &mut impl FnMut(String)) -> Result<()> {
    let (near, far) = (crowd.radius / 1000.0, crowd.radius * 2.0);
    let (mut posing, mut drawing) = (Duration::ZERO, Duration::ZERO);
    for frame in 1..=FRAMES {
        let turn = Quat::from_rotation_y(TAU * frame as f32 / FRAMES as f32);
        let view = Frustum::perspective(Vec3::ZERO, turn, 1.0, 1.5, near, far, Handedness::Right);
        let view = view.context(|| "no camera can take it in")?;

        let start = Instant::now();
        crowd.animate(DT);
        let posed = Instant::now();
        let bytes = crowd.draw(&view).len();
        (posing, drawing) = (posing + (posed - start), drawing + posed.elapsed());

        if frame % 20 == 0 {
            crowd.check(&view)?;
            let (seen, all) = (crowd.visible.count_ones(), crowd.visible.len());
            say(format!("frame {frame:>3}: {seen:>3} of {all} in view, {bytes} bytes of matrices"));
            let cone = Cone::new(Vec3::ZERO, turn * Vec3::NEG_Z, 0.5, far)
                .context(|| "no cone can take it in")?;
            say(format!("           {} vertices in the view cone", crowd.vertices_in(&cone)));
        }
    }
    let (posing, drawing) = (posing / FRAMES, drawing / FRAMES);
    say(format!(
        "a frame of {} nodes on {}: {posing:.0?} to pose, {drawing:.0?} to propagate, cull and pack",
        crowd.hierarchy.len(),
        Kernels::detect().backend(),
    ));
    Ok(())
}
