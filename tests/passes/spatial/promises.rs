//! What holds beyond the answers: misuse, memory, the stack, threads and other targets.

use std::sync::atomic::{AtomicUsize, Ordering};

use allocation_counter::measure;
use swathe::{Aabb, AabbTree, Kernels, Mask, PointGrid, Ray, Threads, Vec3};

use super::grid::Offsets;
use super::layouts::{LAYOUTS, Layout, Scene};
use super::scaled;
use crate::support::{all_kernels, panic_of};

#[test]
fn misuse_panics_by_name_and_changes_nothing() {
    let [old, new] = [0.0, 5.0].map(|x| Aabb::from_center_half_size(Vec3::X * x, Vec3::ONE));
    let mut tree = AabbTree::new(Kernels::detect(), &[old; 3]);
    let mut grid = PointGrid::new(Kernels::detect(), 1.0).unwrap();
    grid.rebuild(&[Vec3::ZERO; 3]);
    let messages = [
        ("AabbTree::update:", panic_of(|| tree.update(&[new; 4], &Mask::filled(3, true)))),
        ("AabbTree::update:", panic_of(|| tree.update(&[new; 3], &Mask::filled(4, true)))),
        ("AabbTree::update_all:", panic_of(|| tree.update_all(&[new; 4]))),
        ("AabbTree::update_indices:", panic_of(|| tree.update_indices(&[new; 3], &[0, 4]))),
        ("AabbTree::set_all_layers:", panic_of(|| tree.set_all_layers(&[0_u32; 4]))),
        (
            "AabbTree::any_hit_of_each:",
            panic_of(|| tree.any_hit_of_each(&[Ray::default(); 4], 1.0, &mut Mask::new(3))),
        ),
        (
            "PointGrid::sum_neighbors:",
            panic_of(|| grid.sum_neighbors(1.0, &Offsets, |_| (), &mut [Vec3::ZERO; 4])),
        ),
    ];
    for (name, message) in messages {
        assert!(
            message.starts_with(name) && message.contains('3') && message.contains('4'),
            "{message}"
        );
    }
    assert!(panic_of(|| tree.insert(usize::MAX, new)).starts_with("AabbTree::insert:"));
    assert!(tree.len() == 3 && (0..3).all(|index| tree.get(index) == Some(old)));
    for size in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert!(PointGrid::<Vec3>::new(Kernels::detect(), size).is_err());
    }
}

#[test]
fn no_layout_takes_much_memory_or_stack() {
    let run = || {
        for layout in LAYOUTS {
            let (mut scene, len) = (Scene::new(layout, 3), scaled(20_000));
            let boxes: Vec<_> = (0..len).map(|_| scene.aabb()).collect();
            let points: Vec<_> = boxes.iter().map(|aabb| aabb.min).collect();
            let tree = measure(|| drop(AabbTree::new(Kernels::detect(), &boxes))).bytes_max;
            let grid = measure(|| PointGrid::new(Kernels::detect(), 0.1).unwrap().rebuild(&points))
                .bytes_max;
            assert!(
                tree.max(grid) < 64 * len as u64 + 300_000,
                "{layout:?}: {tree} and {grid} bytes"
            );

            let (mut tree, mut pairs) =
                (AabbTree::new(Kernels::detect(), &boxes[..100]), Vec::new());
            boxes[100..300].iter().for_each(|&aabb| _ = tree.push(aabb));
            tree.overlapping_pairs(&mut pairs);
            tree.in_frustum(&scene.frustum(), &mut Vec::new());
        }
    };
    std::thread::Builder::new().stack_size(256 * 1024).spawn(run).unwrap().join().unwrap();
}

#[test]
fn a_frame_like_the_last_allocates_nothing() {
    let mut scene = Scene::new(Layout::Even, 4);
    let worlds = [(); 2].map(|()| Vec::from_iter((0..scaled(3000)).map(|_| scene.aabb())));
    let points: Vec<_> = worlds[0].iter().map(|aabb| aabb.min).collect();
    let (frustum, ray) = (scene.frustum(), scene.ray());
    let mut tree = AabbTree::new(Kernels::detect(), &worlds[0]);
    let mut grid = PointGrid::new(Kernels::detect(), 2.0).unwrap();
    let (mut pairs, mut found, mut hits) = (Vec::new(), Vec::new(), Vec::new());
    let mut frame = || {
        // Everything jumps, so the tree builds itself again.
        worlds.iter().for_each(|boxes| tree.update_all(boxes));
        tree.overlapping_pairs(&mut pairs);
        tree.in_frustum(&frustum, &mut found);
        tree.all_hits(&ray, 99.0, &mut hits);
        grid.rebuild(&points);
        grid.pairs_within(2.0, &mut pairs);
        grid.k_nearest(Vec3::ZERO, 99.0, 5, &mut hits);
    };
    (0..3).for_each(|_| frame());
    assert_eq!(measure(frame).count_total, 0);
}

/// Plays some frames, and returns a hash of every list in its order, and of every sum's bits.
fn hash_of_a_game(kernels: Kernels, len: usize) -> u64 {
    let (mut scene, mut hash) = (Scene::new(Layout::Even, 6), 0_u64);
    let mut mix = |words: &[u32]| {
        words
            .iter()
            .for_each(|&word| hash = (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01b3));
    };
    let half = (len as f32).sqrt();
    let mut points: Vec<_> =
        (0..len).map(|_| scene.in_cube(1.0) * Vec3::new(half, 2.0, half)).collect();
    let around = |points: &[Vec3]| Vec::from_iter(points.iter().map(|&it| Aabb::new(it, it + 1.0)));
    let (mut tree, mut pairs) = (AabbTree::new(kernels, &around(&points)), Vec::new());
    for _ in 0..4 {
        points.iter_mut().for_each(|point| *point += scene.in_cube(0.5));
        tree.update_all(&around(&points));
    }
    tree.overlapping_pairs(&mut pairs);
    mix(pairs.as_flattened());
    let rays: Vec<_> = points[..500]
        .iter()
        .map(|&origin| Ray { origin: origin - 1.0, direction: Vec3::X })
        .collect();
    let mut hits = vec![None; rays.len()];
    tree.nearest_hit_of_each(&rays, 50.0, &mut hits);
    hits.iter().flatten().for_each(|hit| mix(&[hit.index as u32, hit.distance.to_bits()]));

    let (mut grid, mut sums) =
        (PointGrid::new(kernels, 2.0).unwrap(), vec![Vec3::ZERO; len.min(5000)]);
    grid.rebuild(&points);
    grid.pairs_within(2.0, &mut pairs);
    mix(pairs.as_flattened());
    grid.rebuild(&points[..sums.len()]);
    grid.sum_neighbors(4.0, &Offsets, |_| (), &mut sums);
    mix(bytemuck::cast_slice(&sums));
    hash
}

#[test]
fn every_target_gives_the_committed_order_and_bits() {
    all_kernels().for_each(|kernels| assert_eq!(hash_of_a_game(kernels, 1000), 0xf7484c903d24c620));
}

/// Lends three threads, and counts the jobs.
struct Host(AtomicUsize);

impl Threads for Host {
    fn count(&self) -> usize {
        3
    }

    fn run(&self, count: usize, job: &(dyn Fn() + Sync)) {
        self.0.fetch_add(1, Ordering::Relaxed);
        std::thread::scope(|scope| (0..count).for_each(|_| _ = scope.spawn(job)));
    }
}

#[test]
fn a_hosts_threads_build_cast_and_sum_and_change_nothing() {
    static HOST: Host = Host(AtomicUsize::new(0));
    let (kernels, len) = (Kernels::detect(), scaled(70_000));
    assert_eq!(hash_of_a_game(kernels.with_threads(&HOST), len), hash_of_a_game(kernels, len));
    // An emulator's tree is too small to be built by threads.
    assert!(HOST.0.load(Ordering::Relaxed) >= 2 + usize::from(len == 70_000));
}
