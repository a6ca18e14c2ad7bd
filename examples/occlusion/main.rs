//! Culls a level's objects behind its walls, and draws the buffer with the kept and the hidden boxes.
//!
//! `cargo run --release --example occlusion -- [FOLDER] [--view NUMBER] [--picture FILE.gif]`
//!
//! `site.rs` lists the folder's files. With no folder, the level is a made-up town.

mod picture;
mod site;
mod town;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use swathe::{Affine3, Frustum, Kernels, Mask, Occluder, OcclusionBuffer};

use crate::picture::{HIDDEN, KEPT, Picture};
use crate::site::{HEIGHT, Site, WIDTH};

/// Draws a level's occlusion buffer, with the kept boxes in green and the hidden ones in red.
#[derive(Parser)]
struct Options {
    /// A level's folder. Without one, the level is a made-up town
    folder: Option<PathBuf>,
    /// Which of the level's views to draw, from 0
    #[arg(long, default_value_t = 0)]
    view: usize,
    /// Where to write the GIF
    #[arg(long, default_value = "target/occlusion.gif")]
    picture: PathBuf,
}

fn main() -> ExitCode {
    let Err(error) = run(&Options::parse()) else { return ExitCode::SUCCESS };
    eprintln!("occlusion: {error:#}");
    ExitCode::FAILURE
}

fn run(Options { folder, view: chosen, picture: path }: &Options) -> Result<()> {
    let site = folder.as_deref().map_or_else(town::town, Site::read)?;
    ensure!(*chosen < site.views.len(), "there is no view {chosen} among {}", site.views.len());
    let (kernels, walls) = (Kernels::detect(), Occluder::new(&site.vertices, &site.triangles)?);
    let mut buffer = OcclusionBuffer::new(kernels, WIDTH, HEIGHT)?;
    let [mut visible, mut in_frustum] = [(); 2].map(|()| Mask::new(site.boxes.len()));

    for (number, view) in site.views.iter().enumerate() {
        buffer.draw(&view.camera, [(&walls, Affine3::IDENTITY)]);
        buffer.visible_aabbs(&site.boxes, &mut visible);

        kernels.aabbs_in_frustum(&Frustum::from_camera(&view.camera), &site.boxes, &mut in_frustum);
        let (kept, all) = (visible.count_ones(), in_frustum.count_ones());
        println!("view {number}: the frustum keeps {all} boxes, and the buffer {kept}");
        for &index in &view.visible {
            ensure!(visible.contains(index), "box {index} is listed as visible, but was hidden");
        }

        if number == *chosen {
            let mut picture = Picture::new(&buffer);
            in_frustum
                .iter_ones()
                .for_each(|it| picture.outline(&view.camera, site.boxes[it], HIDDEN));
            visible.iter_ones().for_each(|it| picture.outline(&view.camera, site.boxes[it], KEPT));
            let (bytes, folder) =
                (picture.into_gif()?, path.parent().map_or(Ok(()), fs::create_dir_all));
            folder
                .and_then(|()| fs::write(path, bytes))
                .with_context(|| format!("cannot write {path:?}"))?;
        }
    }
    println!("wrote {}", path.display());
    Ok(())
}
