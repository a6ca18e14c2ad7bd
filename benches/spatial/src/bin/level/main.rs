//! swathe's meshes and walker on a real level, beside obvhs, parry and rapier.
//!
//! ```text
//! RUSTFLAGS="-C target-cpu=x86-64-v3" cargo run --release --manifest-path benches/spatial/Cargo.toml \
//!     --bin level -- --vertices FILE --indices FILE [--tiled] [BACKEND] [JOB]...
//! ```
//!
//! The flag gives the peers AVX2. The files hold little-endian `f32`s and `u32`s, three to a vertex and
//! to a triangle, in metres with Y up. With no job named, it runs them all.

#[path = "../../../../harness/mod.rs"]
mod harness;
mod level;
mod peers;

use std::hint::black_box;

use clap::arg;
use harness::{Entrant, arguments, entrant, median_times, race};
use level::{Level, QUERIES, Spot};
use peers::{Obvhs, Parry, Rapier};
use swathe::{Affine3, Step, TriMesh, Vec3, Walker, WalkerSettings};

type Job = (&'static str, fn(&Level, &[Spot]));

const JOBS: &[Job] =
    &[("build", build), ("rays", rays), ("casts", casts), ("closest", closest), ("crowd", crowd)];

/// Returns the distance to what it finds.
type Query<'a> = &'a dyn Fn(&Spot) -> Option<f32>;

fn main() {
    let options = [
        arg!(--vertices <FILE> "The level's vertices").required(true),
        arg!(--indices <FILE> "Its triangles").required(true),
        arg!(--tiled "Ten copies of the level, side by side"),
    ];
    let (jobs, options) = arguments::parts_and_options(JOBS, options);
    let path = |name| options.get_one::<String>(name).expect("it is required");
    let level = Level::read(path("vertices"), path("indices"));
    let level = if options.get_flag("tiled") { level.tiled() } else { level };
    println!(
        "On {}, with one thread. {} triangles.",
        arguments::kernels().backend(),
        level.mesh.len()
    );
    let spots = level.spots();
    jobs.iter().for_each(|(_, job)| job(&level, &spots));
}

/// Returns the entrant that makes one query from every spot, and counts those that find something.
fn from_each<'a, T>(
    name: &'static str,
    spots: &'a [Spot],
    query: impl Fn(&Spot) -> Option<T> + 'a,
) -> Entrant<'a> {
    entrant(name, move |_| spots.iter().filter(|spot| black_box(query(spot)).is_some()).count())
}

fn race_queries(title: &str, entrants: Vec<Entrant<'_>>) {
    race(&format!("{title}, ns"), QUERIES as f64, [3, 3], entrants);
}

fn build(level: &Level, _: &[Spot]) {
    fn bytes<T>(build: impl FnOnce() -> T) -> i64 {
        let mut kept = None;
        allocation_counter::measure(|| kept = Some(build())).bytes_current
    }
    let (count, mut mesh) = (level.triangles.len(), level.mesh.clone());
    let ours = || TriMesh::new(arguments::kernels(), &level.vertices, &level.triangles);
    let entrants = vec![
        entrant("parry3d", |_| usize::from(bytes(|| Parry::new(level)) > 0)),
        entrant("swathe", |_| usize::from(bytes(ours) > 0)),
        entrant("swathe, refitting", |_| usize::from(mesh.refit(&level.vertices).is_ok())),
    ];
    race("building, ns a triangle", count as f64, [5, 1], entrants);
    let sizes = [bytes(ours), bytes(|| Parry::new(level)), bytes(|| Obvhs::new(level))];
    let [ours, parry, obvhs] = sizes.map(|bytes| bytes / count as i64);
    println!("bytes a triangle: swathe {ours}, parry3d {parry}, obvhs {obvhs}");
}

fn rays(level: &Level, spots: &[Spot]) {
    let (mesh, obvhs, parry) = (&level.mesh, Obvhs::new(level), Parry::new(level));
    let placed = mesh.placed(Affine3::IDENTITY);
    race_queries(
        "the nearest hit",
        vec![
            from_each("obvhs", spots, |it| obvhs.cast_ray(&it.sight)),
            from_each("swathe", spots, |it| mesh.cast_ray(&it.sight, f32::INFINITY)),
            from_each("swathe, placed", spots, |it| placed.cast_ray(&it.sight, f32::INFINITY)),
            from_each("parry3d", spots, |it| parry.cast_ray(&it.sight, f32::MAX)),
        ],
    );
    race_queries(
        "any hit within up to 30 m",
        vec![
            from_each("obvhs", spots, |it| {
                obvhs.any_hit(&it.sight, it.fraction * 30.0).then_some(())
            }),
            from_each("swathe", spots, |it| {
                mesh.any_hit(&it.sight, it.fraction * 30.0).then_some(())
            }),
        ],
    );
}

fn casts(level: &Level, spots: &[Spot]) {
    let parry = Parry::new(level);
    for (name, height) in [("sphere", 0.8), ("capsule", 1.8)] {
        for max in [0.2, 10.0] {
            // parry's hits are a little out, so the two may differ on a graze.
            let queries: [Query<'_>; 2] =
                [&|it| parry.cast(it.body(height), it.heading, max), &|it| {
                    black_box(level.mesh.cast_capsule(it.body(height), it.heading, max))
                        .map(|hit| hit.distance)
                }];
            let agree = |spot: &&Spot| queries[0](spot).is_some() == queries[1](spot).is_some();
            assert!(spots.iter().filter(agree).count() > QUERIES - QUERIES / 200);
            let timed =
                |name, query: usize| from_each(name, spots, move |it| Some(queries[query](it)));
            race_queries(
                &format!("a {name} along the ground for {max} m"),
                vec![timed("parry3d", 0), timed("swathe", 1)],
            );
        }
    }
}

fn closest(level: &Level, spots: &[Spot]) {
    let (mesh, parry) = (&level.mesh, Parry::new(level));
    race_queries(
        "the closest point",
        vec![
            from_each("parry3d", spots, |it| Some(parry.closest_point(it.sight.origin))),
            from_each("swathe", spots, |it| mesh.closest_point(it.sight.origin, f32::INFINITY)),
        ],
    );
    let pairs: Vec<_> = (spots.iter().enumerate())
        .filter_map(|(index, spot)| {
            Some((mesh.triangle(index % mesh.len())?, spot.sight.direction))
        })
        .map(|(triangle, way)| (triangle, triangle.a + way * triangle.a.distance(triangle.b)))
        .collect();
    race_queries(
        "the closest point of one triangle",
        vec![
            entrant("parry3d", |_| {
                pairs
                    .iter()
                    .filter(|it| black_box(Parry::closest_on_triangle(it.0, it.1)).is_finite())
                    .count()
            }),
            entrant("swathe", |_| {
                pairs.iter().filter(|it| black_box(it.0.closest_point(it.1)).is_finite()).count()
            }),
        ],
    );
}

/// 1,000 characters run at 3 m/s under gravity, and turn round every four seconds.
fn crowd(level: &Level, spots: &[Spot]) {
    let settings = WalkerSettings::default();
    let walker = Walker::new(arguments::kernels(), settings).expect("the defaults make sense");
    let (rapier, spots) = (Rapier::new(level, settings), &spots[..1000]);
    let motions = [0.05, -0.05].map(|speed| {
        spots.iter().map(|it| it.heading * speed - Vec3::Y * 0.02).collect::<Vec<_>>()
    });
    let mut crowds =
        [(); 2].map(|()| spots.iter().map(|it| it.feet + Vec3::Y * 0.05).collect::<Vec<_>>());
    let mut steps = vec![Step::default(); spots.len()];
    let times = median_times(2, [12, 25], |job, frame| match (job, &motions[frame / 240 % 2]) {
        (0, motions) => rapier.walk_each(&mut crowds[0], motions),
        (_, motions) => walker.walk_each(&level.mesh, &mut crowds[1], motions, &mut steps),
    });
    println!("\n1,000 characters for a step, µs");
    for ((name, time), crowd) in ["rapier3d", "swathe"].into_iter().zip(&times).zip(crowds) {
        let away =
            crowd.iter().zip(spots).map(|(at, spot)| at.distance(spot.feet)).sum::<f32>() / 1000.0;
        println!(
            "{name:>40} {:>12.3} {:>8.2}x as fast, and {away:.1} m from the start",
            time / 1e3,
            times[0] / time
        );
    }
}
