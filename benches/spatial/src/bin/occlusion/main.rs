//! Occlusion culling on a real level, in units of one of obvhs's rays on the same level.
//!
//! ```text
//! RUSTFLAGS="-C target-cpu=x86-64-v3" cargo run --release --manifest-path benches/spatial/Cargo.toml \
//!     --bin occlusion -- --folder FOLDER [BACKEND] [JOB]...
//! ```
//!
//! The flag gives obvhs AVX2. `examples/occlusion/site.rs` lists the folder's files.

#[path = "../../../../harness/mod.rs"]
mod harness;
#[allow(dead_code, reason = "the other program uses the rest")]
#[path = "../level/level.rs"]
mod level;
#[allow(dead_code, reason = "the other program uses the rest")]
#[path = "../level/peers.rs"]
mod peers;
#[path = "../../../../../examples/occlusion/site.rs"]
mod site;

use std::hint::black_box;
use std::path::Path;

use anyhow::Result;
use harness::{arguments, median_times, time};
use level::{Level, QUERIES, Spot};
use site::{HEIGHT, Site, View, WIDTH};
use swathe::{Aabb, AabbTree, Affine3, Camera, Frustum, Mask, Occluder, OcclusionBuffer, Vec3};

struct Bench {
    site: Site,
    level: Level,
    spots: Vec<Spot>,
    /// The folder's cameras, and some at head height on open ground.
    cameras: [(&'static str, Vec<Camera>); 2],
}

type Job = (&'static str, fn(&Bench) -> Result<()>);

const JOBS: &[Job] = &[("views", views), ("tiled", tiled)];

fn main() -> Result<()> {
    let folder = clap::arg!(--folder <FOLDER> "The level's files").required(true);
    let (jobs, options) = arguments::parts_and_options(JOBS, [folder]);
    let site = Site::read(Path::new(options.get_one::<String>("folder").expect("it is required")))?;
    let level = Level::new(site.vertices.clone(), site.triangles.clone());
    let spots = level.spots();
    let from_ground =
        spots[..24].iter().map(|it| Ok(View::new(it.sight.origin, it.heading)?.camera));
    let cameras = [
        ("the folder's views", site.views.iter().map(|view| view.camera).collect()),
        ("views from the ground", from_ground.collect::<Result<_>>()?),
    ];
    println!("On {}, with one thread, at {WIDTH} by {HEIGHT}.", arguments::kernels().backend());
    let bench = Bench { site, level, spots, cameras };
    jobs.iter().try_for_each(|(_, job)| job(&bench))
}

fn drawn(camera: &Camera, walls: &Occluder, places: &[Affine3]) -> Result<OcclusionBuffer> {
    let mut buffer = OcclusionBuffer::new(arguments::kernels(), WIDTH, HEIGHT)?;
    buffer.draw(camera, places.iter().map(|&place| (walls, place)));
    Ok(buffer)
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

fn worst(times: &[f64]) -> f64 {
    times.iter().copied().fold(0.0, f64::max)
}

fn views(Bench { site, level, spots, cameras }: &Bench) -> Result<()> {
    let (obvhs, mut visible) = (peers::Obvhs::new(level), Mask::new(site.boxes.len()));
    for (name, new) in
        [("one-sided", Occluder::new as fn(&_, &_) -> _), ("two-sided", Occluder::two_sided)]
    {
        let ((nanoseconds, walls), count) =
            (time(|| new(&site.vertices, &site.triangles)), site.triangles.len());
        let (walls, mut copy): (Occluder, _) = (walls?, None);
        let bytes = allocation_counter::measure(|| copy = Some(walls.clone())).bytes_current;
        println!(
            "\n{name}: {:.0} ns and {} bytes a triangle",
            nanoseconds / count as f64,
            bytes as usize / count
        );

        let [mut lost, mut hidden, mut known] = [0; 3];
        for view in &site.views {
            drawn(&view.camera, &walls, &[Affine3::IDENTITY])?
                .visible_aabbs(&site.boxes, &mut visible);
            let count = |list: &[usize]| list.iter().filter(|&&it| !visible.contains(it)).count();
            (lost, hidden) = (lost + count(&view.visible), hidden + count(&view.hidden));
            known += view.hidden.len();
        }
        println!("it hides {hidden} of {known} hidden boxes, and {lost} visible ones");

        for (name, cameras) in cameras {
            // The views take turns, so none finds the branch predictor trained on it.
            let mut buffer = drawn(&cameras[0], &walls, &[])?;
            let times = median_times(1 + 2 * cameras.len(), [15, 1], |job, _| match job {
                0 => spots.iter().for_each(|spot| _ = black_box(obvhs.cast_ray(&spot.sight))),
                _ if job % 2 == 1 => buffer.draw(&cameras[job / 2], [(&walls, Affine3::IDENTITY)]),
                _ => buffer.visible_aabbs(&site.boxes, &mut visible),
            });
            let ray = times[0] / QUERIES as f64;
            let [draws, tests] =
                [1, 2].map(|first| Vec::from_iter(times[first..].iter().copied().step_by(2)));
            println!("{name}, where a ray takes {ray:.0} ns");
            for (name, of) in [("mean", mean as fn(&[f64]) -> f64), ("worst", worst)] {
                let (draw, test) = (of(&draws), of(&tests) / site.boxes.len() as f64);
                print!("{name:>8}: drawing {:.0} µs, or {:.0} rays; ", draw / 1e3, draw / ray);
                println!("a box {test:.1} ns, or 1/{:.0} of a ray", ray / test);
            }
        }
    }
    Ok(())
}

/// Ten by ten copies of the level, with the cameras in one of the middle four.
fn tiled(Bench { site, cameras, .. }: &Bench) -> Result<()> {
    let walls = Occluder::new(&site.vertices, &site.triangles)?;
    let offset = |tile: i32| {
        walls.bounds().size() * Vec3::new((tile % 10 - 5) as f32, 0.0, (tile / 10 - 5) as f32)
    };
    let places = Vec::from_iter((0..100).map(|tile| Affine3::from_translation(offset(tile))));
    let moved = |by: Vec3| site.boxes.iter().map(move |it| Aabb::new(it.min + by, it.max + by));
    let boxes = Vec::from_iter((0..100).map(offset).flat_map(moved));
    let tree = AabbTree::new(arguments::kernels(), &boxes);
    let (mut visible, mut found) = (Mask::new(boxes.len()), Vec::new());

    for (name, cameras) in cameras {
        let mut buffer = drawn(&cameras[0], &walls, &[])?;
        let times =
            median_times(5 * cameras.len(), [7, 1], |job, _| match (&cameras[job / 5], job % 5) {
                (camera, 0) => buffer.draw(camera, [(&walls, Affine3::IDENTITY)]),
                (camera, 1) => buffer.draw(camera, places.iter().map(|&place| (&walls, place))),
                (_, 2) => buffer.visible_aabbs(&boxes, &mut visible),
                (_, 3) => tree.in_view(&buffer, &mut found),
                (camera, _) => tree.in_frustum(&Frustum::from_camera(camera), &mut found),
            });
        println!("\n{name}, with {} boxes: µs for the mean view, and the worst", boxes.len());
        let jobs = ["drawing one level", "drawing 100", "visible_aabbs", "in_view", "in_frustum"];
        for (job, name) in jobs.into_iter().enumerate() {
            let times = Vec::from_iter(times[job..].iter().step_by(5).map(|time| time / 1e3));
            println!("{name:>40} {:>8.0} {:>8.0}", mean(&times), worst(&times));
        }
    }
    Ok(())
}
