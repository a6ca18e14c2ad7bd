//! Scenes that are hard on an index, each beside the usual one. None should take three times as long.

use allocation_counter::measure;
use fastrand::Rng;
use swathe::{Aabb, AabbTree, PointGrid, Vec3};

use crate::arguments::kernels;
use crate::harness::{entrant, race};
use crate::scene::{Scene, in_cube, shifted, step};

const LEN: usize = 100_000;

pub fn all() {
    uneven_crowds();
    marching();
    shrunk();
    jumping();
}

fn uneven_crowds() {
    let random = &mut Rng::with_seed(7);
    let flat: Vec<_> = (0..LEN).map(|_| in_cube(random) * Vec3::new(316.0, 0.0, 316.0)).collect();
    let crowd = |name, shift: fn(usize, Vec3) -> Vec3| {
        let points: Vec<_> = (0..LEN).map(|it| flat[it] + shift(it, flat[it])).collect();
        let mut grid = PointGrid::new(kernels(), 1.0).unwrap();
        entrant(name, move |_| {
            grid.rebuild(&points);
            grid.len()
        })
    };
    let entrants = vec![
        crowd("flat", |_, _| Vec3::ZERO),
        crowd("one point 10 cells below", |it, _| Vec3::Y * if it == 0 { -10.0 } else { 0.0 }),
        crowd("one point 100 km below", |it, _| Vec3::Y * if it == 0 { -1e5 } else { 0.0 }),
        crowd("hills", |_, at| Vec3::Y * 20.0 * (at.x / 30.0).sin() * (at.z / 40.0).cos()),
        crowd("two towns 10 km apart", |it, _| Vec3::new(7e3, 50.0, 7e3) * (it % 2) as f32),
    ];
    race("Filling a grid, ns a point", LEN as f64, [5, 5], entrants);
}

/// Each box trembles, and is carried along by the wind.
fn marching() {
    const FRAMES: [usize; 2] = [2, 15];
    let (boxes, random) = (Scene::crowded(LEN).boxes, &mut Rng::with_seed(8));
    let march = |(name, wind): (&'static str, Vec3)| {
        let frame = |round: usize| -> Vec<Aabb> {
            boxes.iter().map(|&it| shifted(it, wind * round as f32 + step(random, 0.05))).collect()
        };
        let frames: Vec<_> = (1..=FRAMES[0] * FRAMES[1]).map(frame).collect();
        let mut tree = AabbTree::new(kernels(), &boxes);
        entrant(name, move |round| {
            tree.update_all(&frames[round]);
            tree.len()
        })
    };
    let winds = [("no wind", 0.0), ("half a box a frame", 1.5), ("1 km a frame", 1e3)];
    let entrants = winds.map(|(name, speed)| (name, Vec3::X * speed)).map(march);
    race("All boxes move as one, ns a box", LEN as f64, FRAMES, entrants.into());
}

fn shrunk() {
    const LEFT: usize = 1000;
    let boxes = Scene::even(1 << 20).boxes;
    let shrink = |len: usize, step: usize| {
        let mut tree = AabbTree::empty(kernels());
        let bytes = measure(|| {
            tree.rebuild(&boxes[..len]);
            (LEFT..len).step_by(step).rev().for_each(|len| tree.resize(len));
        });
        println!("{len} boxes cut to {LEFT}, {step} at a time, keep {} bytes", bytes.bytes_current);
        tree
    };
    println!();
    let cases = [("fresh", LEFT, 1), ("cut at once", 1 << 20, 1 << 20), ("one by one", 1 << 20, 1)];
    let entrants = cases.map(|(name, len, step)| {
        let (mut tree, mut pairs, boxes) = (shrink(len, step), Vec::new(), &boxes[..LEFT]);
        entrant(name, move |_| {
            tree.update_all(boxes);
            tree.overlapping_pairs(&mut pairs);
            pairs.len()
        })
    });
    race("What is left: update and list pairs, µs", 1e3, [10, 10], entrants.into());
}

fn jumping() {
    let before = Scene::even(LEN).boxes;
    let after: Vec<_> = before.iter().rev().copied().collect();
    let mut tree = AabbTree::empty(kernels());
    let bytes = measure(|| {
        tree = AabbTree::new(kernels(), &before);
        tree.update_all(&after);
    });
    let (kept, most) = (bytes.bytes_current / LEN as i64, bytes.bytes_max / LEN as u64);
    println!("\nOnce all have jumped, a tree keeps {kept} bytes a box. It took {most} at most.");
}
