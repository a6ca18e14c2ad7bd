//! The indexes on two threads beside one, with everything moving.

use fastrand::Rng;
use rayon_core::ThreadPoolBuilder;
use swathe::{Aabb, AabbTree, Kernels, PointGrid, Vec3};

use crate::harness::{Entrant, entrant, race};

const FRAMES: [usize; 2] = [6, 5];

pub fn report(kernels: Kernels) {
    let pool = ThreadPoolBuilder::new().num_threads(2).build().expect("two threads can start");
    pool.install(|| [100_000, 1_000_000].into_iter().for_each(|len| crowd(kernels, len)));
}

/// Each entity is 2 m wide, has about two neighbours, and goes its own way at up to 6 m/s along each axis.
fn crowd(kernels: Kernels, len: usize) {
    let mut random = Rng::with_seed(4);
    let mut vector = || Vec3::new(random.f32(), random.f32(), random.f32()) - 0.5;
    let side = (32.0 * len as f32).cbrt();
    let paths: Vec<_> = (0..len).map(|_| (vector() * side, vector() * 0.2)).collect();
    let at = |round: usize| paths.iter().map(move |&(start, step)| start + step * round as f32);
    let boxes = |round| Vec::from_iter(at(round).map(|it| Aabb::new(it - 1.0, it + 1.0)));
    let frames: &Vec<_> = &(0..=FRAMES[0] * FRAMES[1]).map(boxes).collect();
    let points = &Vec::from_iter(at(0));

    let grid = |kernels| {
        let mut grid = PointGrid::new(kernels, 2.5).expect("the size is above zero");
        grid.rebuild(points);
        grid
    };
    race_threads(&format!("updating a tree, {len} entities, µs"), kernels, |name, kernels| {
        let mut tree = AabbTree::new(kernels, &frames[0]);
        entrant(name, move |round| {
            tree.update_all(&frames[round + 1]);
            tree.len()
        })
    });
    race_threads(
        &format!("a tree's sorted pairs, {len} entities, µs"),
        kernels,
        |name, kernels| {
            let (tree, mut pairs) = (AabbTree::new(kernels, &frames[0]), Vec::new());
            entrant(name, move |_| {
                tree.overlapping_pairs(&mut pairs);
                pairs.len()
            })
        },
    );
    race_threads(&format!("filling a grid, {len} entities, µs"), kernels, |name, kernels| {
        let mut grid = grid(kernels);
        entrant(name, move |_| {
            grid.rebuild(points);
            grid.len()
        })
    });
    race_threads(
        &format!("a grid's sorted pairs, {len} entities, µs"),
        kernels,
        |name, kernels| {
            let (grid, mut pairs) = (grid(kernels), Vec::new());
            entrant(name, move |_| {
                grid.pairs_within(2.5, &mut pairs);
                pairs.len()
            })
        },
    );
}

fn race_threads<'a>(
    title: &str,
    kernels: Kernels,
    make: impl Fn(&'static str, Kernels) -> Entrant<'a>,
) {
    race(title, 1e3, FRAMES, vec![make("one thread", kernels), make("two", kernels.parallel())]);
}
