//! What the picture and the answers do not depend on, and what a frame costs in memory.

use fastrand::Rng;
use swathe::*;

use super::scenes::{Dice, Mesh, Scene, seeds};
use crate::support::{Spawn, all_kernels};

fn picture(buffer: &OcclusionBuffer) -> Vec<u32> {
    buffer.distances().map(f32::to_bits).collect()
}

/// Adds a mesh that is large enough for threads, and has a tree of chunks.
fn crowded(seed: u64, hills: &Occluder) -> Scene {
    let mut scene = Scene::new(seed);
    scene.meshes.push(scene.meshes[0].clone());
    scene.occluders.push(hills.clone());
    scene
}

fn hills() -> Occluder {
    let height = |x: f32, y: f32| math::sin(x * 9.0) * math::cos(y * 7.0) * 0.4;
    Mesh { is_two_sided: true, ..Mesh::sheet(40, |x, y| Vec3::new(x, y, height(x, y))) }.occluder()
}

#[test]
fn every_backend_and_any_threads_give_the_same_answers() {
    let hills = hills();
    for seed in seeds(24) {
        let scene = crowded(seed, &hills);
        let (first, spheres) = (scene.drawn(Kernels::detect()), scene.spheres());
        let threads = [&Spawn(2), &Spawn(5)].map(|host| Kernels::detect().with_threads(host));
        for kernels in all_kernels().chain(threads) {
            let (buffer, mut visible) = (scene.drawn(kernels), Mask::new(spheres.len()));
            assert!(picture(&buffer) == picture(&first), "seed {seed} on {kernels:?}");
            buffer.visible_aabbs(&scene.boxes, &mut visible);
            assert!(visible.iter().eq(scene.boxes.iter().map(|&it| first.is_aabb_visible(it))));
            buffer.visible_spheres(&spheres, &mut visible);
            assert!(visible.iter().eq(spheres.iter().map(|&it| first.is_sphere_visible(it))));
        }
    }
}

#[test]
fn a_picture_is_the_nearest_of_its_occluders_whatever_came_before() {
    let (hills, mut buffer) = (hills(), OcclusionBuffer::new(Kernels::detect(), 70, 41).unwrap());
    for seed in seeds(24) {
        let scene = Scene { size: [70, 41], ..crowded(seed, &hills) };
        let mut nearest = vec![f32::INFINITY; 70 * 41];
        for placed in scene.placed() {
            buffer.draw(&scene.camera, [placed]);
            nearest.iter_mut().zip(buffer.distances()).for_each(|(all, one)| *all = all.min(one));
        }
        assert!(scene.drawn(Kernels::detect()).distances().eq(nearest), "seed {seed}");
    }
}

#[test]
fn thousands_of_occluders_are_all_drawn() {
    let (hand, range) = (Handedness::Right, DepthRange::ZeroToOne);
    let lens = Mat4::orthographic(0.0, 50.0, 0.0, 50.0, 0.0, 99.0, hand, range).unwrap();
    let camera = super::scenes::camera(Vec3::ZERO, Quat::IDENTITY, lens, hand, range);
    let pane = Mesh::default().wall([-0.1, 1.1], [-0.1, 1.1], -1.0).occluder();
    let place = |it: u32| Vec3::new((it % 50) as f32, (it / 50) as f32, -((it % 7) as f32));
    let mut buffer = OcclusionBuffer::new(Kernels::detect(), 50, 50).unwrap();
    buffer.draw(&camera, (0..2500).map(|it| (&pane, Affine3::from_translation(place(it)))));
    assert!(buffer.distances().all(f32::is_finite));
}

#[test]
fn lists_and_layouts_agree_with_single_tests() {
    for seed in seeds(8) {
        let scene = Scene::new(seed);
        let (buffer, spheres) = (scene.drawn(Kernels::detect()), scene.spheres());
        let all: Vec<_> = (0..2500).map(|it| it * 31 % spheres.len() as u32).collect();
        let kept = |keeps: &dyn Fn(usize) -> bool| {
            Vec::from_iter(all.iter().copied().filter(|&it| keeps(it as usize)))
        };

        let mut list = all.clone();
        buffer.retain_visible_aabbs(&Batch::from_iter(scene.boxes.iter().copied()), &mut list);
        assert_eq!(list, kept(&|it| buffer.is_aabb_visible(scene.boxes[it])));
        list.clone_from(&all);
        buffer.retain_visible_spheres(Field::new(&spheres, |it| *it), &mut list);
        assert_eq!(list, kept(&|it| buffer.is_sphere_visible(spheres[it])));
    }
}

/// Returns boxes that differ by a few roundings, at the very place between two where the answer changes.
fn borderline(
    buffer: &OcclusionBuffer,
    mut one: Aabb,
    mut other: Aabb,
    dice: &mut Dice,
) -> Vec<Aabb> {
    for _ in 0..30 {
        let middle = Aabb::new((one.min + other.min) * 0.5, (one.max + other.max) * 0.5);
        let is_like_one = buffer.is_aabb_visible(middle) == buffer.is_aabb_visible(one);
        *if is_like_one { &mut one } else { &mut other } = middle;
    }
    let mut nudged = |corner: Vec3| corner + corner * dice.vector() * 1.5e-7;
    (0..40).map(|_| Aabb::new(nudged(one.min), nudged(one.max))).collect()
}

#[test]
fn a_tree_finds_what_testing_each_box_does() {
    let mut found = Vec::new();
    for seed in seeds(40) {
        let (scene, dice) = (Scene::new(seed), &mut Dice(Rng::with_seed(seed)));
        let (buffer, mut boxes) = (scene.drawn(Kernels::detect()), scene.boxes.clone());
        for pair in scene.boxes.chunks_exact(2) {
            if buffer.is_aabb_visible(pair[0]) != buffer.is_aabb_visible(pair[1]) {
                boxes.extend(borderline(&buffer, pair[0], pair[1], dice));
            }
        }
        let ends = [Vec3::NAN, Vec3::INFINITY, Vec3::splat(f32::MAX), Vec3::splat(-1e30)];
        boxes.extend(ends.into_iter().flat_map(|end| [-end, end].map(|min| Aabb::new(min, end))));
        let mut tree = AabbTree::new(Kernels::detect(), &boxes);
        for _ in 0..2 {
            let mut expected = Vec::from_iter(0..boxes.len() as u32);
            buffer.retain_visible_aabbs(&boxes, &mut expected);
            tree.in_view(&buffer, &mut found);
            assert_eq!(found, expected, "seed {seed}");
            tree.filtered(|index| index % 2 == 0).in_view(&buffer, &mut found);
            assert!(found.iter().eq(expected.iter().filter(|&index| index % 2 == 0)));
            dice.0.shuffle(&mut boxes[20..]);
            tree.update_all(&boxes);
        }
    }
}

#[test]
#[should_panic(expected = "retain_visible_aabbs")]
fn a_list_that_is_out_of_range_panics() {
    let buffer = OcclusionBuffer::new(Kernels::detect(), 8, 8).unwrap();
    buffer.retain_visible_aabbs(&[Aabb::EMPTY], &mut vec![0, 1]);
}

#[test]
fn not_even_the_first_frame_allocates() {
    let scene = crowded(1, &hills());
    let mut buffer = OcclusionBuffer::new(Kernels::detect(), 128, 72).unwrap();
    let (mut visible, mut list) = (Mask::new(scene.boxes.len()), vec![3, 1, 2]);
    let counts = allocation_counter::measure(|| {
        buffer.draw(&scene.camera, (0..200).flat_map(|_| scene.placed()));
        buffer.visible_aabbs(&scene.boxes, &mut visible);
        buffer.retain_visible_aabbs(&scene.boxes, &mut list);
    });
    assert_eq!(counts.count_total, 0);
}
