//! An engine's frame beside the best glam loops, then what a hierarchy costs when little of it
//! changes, and as it grows.
//!
//! `cargo bench --bench frame -- [whole] [changed] [scaling]`

mod ours;
mod plain;
mod scene;

use std::hint::black_box;
use std::time::Duration;

use scene::{Scene, TREE};
use swathe::{Affine3, Backend, Batch, Hierarchy, Kernels, Mask, Output, Transform, Vec3};
use swathe_catalogue::time_in_turns;

/// A name, and something to time.
type Job<'a> = (String, Box<dyn FnMut() + 'a>);

fn main() {
    let chosen: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    println!("Nanoseconds an entity at best, on {}.", Kernels::detect().backend());
    for (name, part) in [("whole", whole as fn()), ("changed", changed), ("scaling", scaling)] {
        if chosen.is_empty() || chosen.iter().any(|word| word == name) {
            part();
        }
    }
}

fn job<'a>(name: impl ToString, run: impl FnMut() + 'a) -> Job<'a> {
    (name.to_string(), Box::new(run))
}

/// Prints each job's time, and what `compare` says of the first job's time and that one.
fn race(title: &str, len: usize, mut jobs: Vec<Job<'_>>, compare: fn(f64, f64) -> String) {
    let timings = time_in_turns(jobs.len(), Duration::from_secs(1), |index, calls| {
        (0..calls).for_each(|_| jobs[index].1());
    });
    println!("\n{title}, {len} entities");
    for ((name, _), timing) in jobs.iter().zip(&timings) {
        let time = timing.best / len as f64;
        println!("{name:>36} {time:>7.2} {:>7}", compare(timings[0].best, timing.best));
    }
}

fn speed_up(first: f64, time: f64) -> String {
    format!("{:.1}x", first / time)
}

fn whole() {
    let scene = &Scene::new(131_072);
    let mut frames = plain::frames(scene);
    let peers = frames.len();
    for backend in Backend::available() {
        let kernels = Kernels::with_backend(backend).expect("it is available");
        frames.push((format!("{backend} columns"), ours::frame::<ours::Columns>(kernels, scene)));
        frames.push((format!("{backend} slices"), ours::frame::<ours::Slices>(kernels, scene)));
    }

    // The peers test a looser box, so they keep a few more.
    let kept: Vec<usize> = frames.iter_mut().map(|(_, frame)| frame()).collect();
    let ours = kept[peers];
    assert!(kept.iter().all(|&count| count.abs_diff(ours) < ours / 50), "they differ: {kept:?}");

    let jobs =
        frames.into_iter().map(|(name, mut frame)| job(name, move || _ = black_box(frame())));
    let title = format!("Damp, propagate, cull for five views, list the {ours} visible");
    race(&title, scene.len(), jobs.collect(), speed_up);
}

fn changed() {
    for len in [16_384, 131_072] {
        let scene = Scene::new(len);
        let rows = scene.locals.clone();
        changed_in("slices", &scene, rows, vec![Affine3::IDENTITY; len]);
        changed_in("columns", &scene, Batch::from(&scene.locals[..]), Batch::<Affine3>::zeros(len));
    }
}

fn changed_in(
    layout: &str,
    scene: &Scene,
    locals: impl swathe::Input<Transform>,
    mut world: impl Output<Affine3> + Clone,
) {
    let (kernels, len, locals) = (Kernels::detect(), scene.len(), &locals);
    let hierarchy = &Hierarchy::from_indices(&scene.parents).expect("the scene is made of trees");
    kernels.propagate(hierarchy, locals, &mut world);

    let mut everything = world.clone();
    let mut jobs =
        vec![job("full pass", move || kernels.propagate(hierarchy, locals, &mut everything))];
    // Each case says which nodes change: so many nodes apart, and at which place in that stretch.
    let cases = [
        ("roots of 1% of the trees", 100 * TREE, 0..1),
        ("all nodes of 1% of the trees", 100 * TREE, 0..TREE),
        ("1% of the nodes", 100, 0..1),
        ("roots of half the trees", 2 * TREE, 0..1),
        ("every node", 1, 0..1),
    ];
    for (name, period, places) in cases {
        let changed: Mask = (0..len).map(|node| places.contains(&(node % period))).collect();
        let (mut world, mut written) = (world.clone(), Mask::new(len));
        jobs.push(job(name, move || {
            kernels.propagate_changed(hierarchy, locals, &changed, &mut world, &mut written);
        }));
    }
    let share = |full: f64, time: f64| format!("{:.1}%", 100.0 * time / full);
    race(&format!("Propagating changes in {layout}"), len, jobs, share);
}

fn scaling() {
    const LARGEST: usize = 4_000_000;
    for len in [LARGEST / 10, LARGEST] {
        let scene = Scene::new(len);
        let trees = Hierarchy::from_indices(&scene.parents).expect("the scene is made of trees");
        let chain =
            Hierarchy::new((0..len).map(|node| node.checked_sub(1))).expect("it is a chain");
        let star =
            Hierarchy::new((0..len).map(|node| (node > 0).then_some(0))).expect("it is a star");
        // With scale, the far end of a chain would overflow or be subnormal.
        let locals: &Vec<_> =
            &scene.locals.iter().map(|local| local.with_scale(Vec3::ONE)).collect();

        let mut jobs = vec![job("glam, 64-node trees", plain::propagation(&scene))];
        for (name, hierarchy) in
            [("64-node trees", &trees), ("one chain", &chain), ("one star", &star)]
        {
            let mut world = vec![Affine3::IDENTITY; len];
            jobs.push(job(name, move || {
                Kernels::detect().propagate(hierarchy, locals, &mut world)
            }));
        }
        race("Propagating", len, jobs, speed_up);

        // An allocator keeps small blocks for the next build, and gets large ones anew from the
        // system. So that each size pays for its pages alike, each fills as much memory.
        let build = || Hierarchy::from_indices(&scene.parents);
        let fill = || drop(black_box(Vec::from_iter((0..LARGEST / len).map(|_| build()))));
        let bytes = allocation_counter::measure(|| drop(black_box(build()))).bytes_max;
        let name = format!("{len} at a time, {:.1} bytes each", bytes as f64 / len as f64);
        race("Building", LARGEST, vec![job(name, fill)], |_, _| String::new());
    }
}
