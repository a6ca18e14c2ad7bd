//! The tree against itself: after long use, at other sizes, and beside brute force in small worlds.

use fastrand::Rng;
use swathe::{AabbTree, Batch, Mask, PointGrid, Vec3};

use crate::harness::{Entrant, entrant, median, race, time};
use crate::scene::{Scene, shifted, step};

/// Every box goes its own way for 10,000 frames, and turns back at the world's edge.
pub fn wander() {
    let (kernels, random) = (crate::arguments::kernels(), &mut Rng::with_seed(6));
    let mut scene = Scene::crowded(20_000);
    let mut steps: Vec<_> = scene.boxes.iter().map(|_| step(random, 0.1)).collect();
    let (mut tree, mut times) = (AabbTree::new(kernels, &scene.boxes), Vec::new());
    for _ in 0..10_000 {
        for (aabb, step) in scene.boxes.iter_mut().zip(&mut steps) {
            let next = aabb.center() + *step;
            for axis in (0..3).filter(|&axis| !(0.0..scene.space.max[axis]).contains(&next[axis])) {
                step[axis] = -step[axis];
            }
            *aabb = shifted(*aabb, *step);
        }
        times.push(time(|| tree.update_all(&scene.boxes)).0 / 1e3);
    }
    times.sort_by(f64::total_cmp);
    let [usual, rare, worst] = [5000, 9990, 9999].map(|rank| times[rank]);
    println!("\n20,000 boxes wander for 10,000 frames");
    println!(
        "an update takes {usual:.0} µs; one in a thousand {rare:.0} µs; the slowest {worst:.0} µs"
    );

    let (fresh, rays) = (AabbTree::new(kernels, &scene.boxes), &scene.rays(5000));
    let views: &Vec<_> = &(0..100).map(|round| scene.views(3 * round)[..2].to_vec()).collect();
    let both = |title, job: &dyn Fn(&AabbTree) -> usize| {
        race(
            title,
            1e3,
            [10, 3],
            vec![entrant("fresh", |_| job(&fresh)), entrant("used", |_| job(&tree))],
        );
    };
    both("5,000 rays, µs", &|tree| {
        rays.iter().filter_map(|ray| tree.nearest_hit(ray, 100.0)).count()
    });
    both("200 views, µs", &|tree| {
        let mut lists = [Vec::new(), Vec::new()];
        views.iter().for_each(|views| tree.in_frusta(views, &mut lists));
        lists[1].len()
    });
    both("All pairs, µs", &|tree| {
        let mut pairs = Vec::with_capacity(30_000);
        tree.overlapping_pairs(&mut pairs);
        pairs.len()
    });
}

pub fn scaling() {
    const LARGEST: usize = 4_000_000;
    println!("\nBuilding, for each entity");
    for len in [LARGEST / 10, LARGEST] {
        let boxes = Scene::even(len).boxes;
        let points: Vec<_> = boxes.iter().map(|aabb| aabb.center()).collect();
        scale("tree", len, LARGEST / len, || AabbTree::new(crate::arguments::kernels(), &boxes));
        scale("grid", len, LARGEST / len, || {
            let mut grid = PointGrid::new(crate::arguments::kernels(), 10.0).unwrap();
            grid.rebuild(&points);
            grid
        });
    }
}

/// It builds `copies` at a time, so that each size gets as much new memory from the system.
fn scale<T>(name: &str, len: usize, copies: usize, build: impl Fn() -> T) {
    let times = (0..3).map(|_| time(|| Vec::from_iter((0..copies).map(|_| build()))).0);
    let time = median(times.collect()) / (copies * len) as f64;
    let bytes = allocation_counter::measure(|| drop(build())).bytes_max as f64 / len as f64;
    println!("{name:>30} {len:>9} {time:>12.1} ns {bytes:>5.1} bytes");
}

/// Where an index starts to pay.
pub fn small() {
    const QUERIES: usize = 200;
    let kernels = crate::arguments::kernels();
    println!("\nSmall worlds, ns: brute force, and then the index");
    println!(
        "{:>6} {:>15} {:>15} {:>15} {:>15} {:>7}",
        "boxes", "ray", "80 m view", "box pairs", "point pairs", "build"
    );
    for len in [8, 16, 32, 64, 128, 256, 512, 1024, 2048] {
        let scene = Scene::even(len);
        let (rays, boxes) = (&scene.rays(QUERIES), &Batch::from(&scene.boxes[..]));
        let views: &Vec<_> = &(0..QUERIES).map(|round| scene.views(round).remove(1)).collect();
        let points: &Batch<Vec3> = &scene.boxes.iter().map(|aabb| aabb.center()).collect();
        let (tree, mut grid) =
            (AabbTree::new(kernels, boxes), PointGrid::new(kernels, 10.0).unwrap());
        let [mut seen, mut touching, mut near] = [(); 3].map(|()| Mask::new(len));
        let (mut list, mut found, mut pairs, mut neighbours) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut jobs: Vec<Entrant<'_>> = vec![
            entrant("", |it| kernels.nearest_hit(&rays[it], 100.0, boxes).iter().count()),
            entrant("", |it| tree.nearest_hit(&rays[it], 100.0).iter().count()),
            entrant("", |it| {
                kernels.aabbs_in_frustum(&views[it], boxes, &mut seen);
                seen.indices_into(&mut list);
                list.len()
            }),
            entrant("", |it| {
                tree.in_frustum(&views[it], &mut found);
                found.len()
            }),
            entrant("", |_| {
                let overlaps = boxes.iter().map(|aabb| {
                    kernels.shapes_in_aabb(&aabb, boxes, &mut touching);
                    touching.iter_ones().count()
                });
                overlaps.sum()
            }),
            entrant("", |_| {
                tree.overlapping_pairs(&mut pairs);
                pairs.len()
            }),
            entrant("", |_| {
                let counts = points.iter().map(|point| {
                    kernels.points_in_range(points, point, 10.0, &mut near);
                    near.iter_ones().count()
                });
                counts.sum()
            }),
            entrant("", |_| {
                grid.rebuild(points);
                grid.pairs_within(10.0, &mut neighbours);
                neighbours.len()
            }),
            entrant("", |_| AabbTree::new(kernels, boxes).len()),
        ];
        print!("{len:>6}");
        for (position, (_, job)) in jobs.iter_mut().enumerate() {
            let calls = if position < 4 { QUERIES } else { 5 };
            let times =
                (0..7).map(|_| time(|| (0..calls).map(&mut *job).sum::<usize>()).0 / calls as f64);
            print!(" {:>7.0}", median(times.collect()));
        }
        println!();
    }
}
